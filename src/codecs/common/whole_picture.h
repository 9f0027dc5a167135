#pragma once

#include "codecs/format.h"
#include "core/band.h"

/// Pictures that are decoded or encoded all at once, and files that lie inside other files.
namespace pixwind::codecs {

using StartDecoder = decltype(Page::start);

/// The start of a page that `decode` fills all at once. The caller has checked the memory for it.
StartDecoder decoding_whole(std::function<void(const MutableImageView&)> decode);

Band read_whole(const Page& page);

/// The `layout` of a format that takes 8-bit RGB or RGBA.
Layout colour_bytes_layout(const PictureInfo& picture, std::string_view variant,
                           const FileSettings& settings);

/// As ReadContext::check_pages(), for the first `count` pages. Those after the last that is wanted
/// do not count.
void check_wanted_pages(const ReadContext& input, std::size_t count);

/// The file's bytes, if the memory limit has room for them.
Bytes read_contents(const ReadContext& input);

/// The first page of a file of `format` that lies inside `outer`, whose name its errors bear. The
/// page must outlive its decoder.
Page embedded_page(const ReadContext& outer, Bytes contents, const Format& format);

/// The decoder of that page, which must have `layout`.
std::unique_ptr<Decoder> embedded_decoder(const ReadContext& outer, Bytes contents,
                                          const Format& format, const Layout& layout);

/// The bytes of a file, of the format that `word` names, that is to lie inside another. The pixels
/// must have a layout that the format takes.
Bytes embedded_file(std::string_view word, const ImageView& pixels, const Metadata& metadata,
                    const FileSettings& settings);

}  // namespace pixwind::codecs
