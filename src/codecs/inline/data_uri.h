#pragma once

#include "codecs/common/bytes.h"
#include "codecs/names.h"
#include "codecs/stored.h"

/// ImageMagick's `inline:`: a file as the text of a data URI, "data:image/png;base64,iVBOR…".
namespace pixwind::codecs {

/// The file that the text holds. Nothing unless it is in base64, which blanks may break up.
std::optional<Bytes> decode_data_uri(std::string_view text);

std::string encode_data_uri(std::string_view mime_type, ByteSpan file);

/// `source` is a data URI, or the name of a file that holds one.
std::vector<InputPicture> open_inline_pictures(const std::string& source,
                                               const FileSettings& settings);

/// As open_output(), for the name after `inline:`, whose file then holds a data URI.
std::unique_ptr<Output> open_inline_output(const OutputName& name, int count,
                                           const FileSettings& settings);

}  // namespace pixwind::codecs
