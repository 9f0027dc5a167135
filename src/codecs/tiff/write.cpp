#include <tiff.h>

#include <list>

#include "base/integers.h"
#include "codecs/common/kept_palette.h"
#include "codecs/tiff/format.h"
#include "codecs/tiff/page_writer.h"
#include "codecs/tiff/pyramid.h"
#include "codecs/tiff/tags.h"

namespace pixwind::codecs {
namespace {

/// The pages of a file so far. Their directories go after all the pixels, when the size is known
/// that decides between TIFF and BigTIFF.
struct WrittenTiffPages final : FileState {
  Bytes directories(std::uint64_t base, bool big) const {
    const TiffType type = big ? TiffType::Long8 : TiffType::Long;
    Bytes bytes;
    for (const WrittenTiffPage& page : pages) {
      TiffDirectory fields = page.fields;
      fields.push_back(tiff_numbers(page.tiled ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS, type,
                                    page.offsets));
      fields.push_back(tiff_numbers(page.tiled ? TIFFTAG_TILEBYTECOUNTS : TIFFTAG_STRIPBYTECOUNTS,
                                    type, page.sizes));
      append(bytes, serialise_directory(fields, base + bytes.size(), big, &page != &pages.back()));
    }
    return bytes;
  }

  std::list<WrittenTiffPage> pages;
};

/// A sink that writes a picture as a page or, for `ptif:`, as a page for each level of its pyramid.
class TiffEncoder final : public RowSink {
 public:
  TiffEncoder(const WriteContext& to, const Layout& layout, std::span<const Rgba> palette)
      : to_(to) {
    if (to.page == 0) {
      if (to.settings.big_endian.value_or(false))
        to.warn("is little-endian, as are all of pixwind's TIFF files, which every reader takes");
      to.state = std::make_unique<WrittenTiffPages>();
      to.file.allow_random_access();
      to.file.write(tiff_header(true, 0));  // room for either kind
    }
    WrittenTiffPage& page = written().pages.emplace_back();
    if (to.pages > 1 && to.pages <= 0xffff) {
      page.fields.push_back(tiff_number(TIFFTAG_SUBFILETYPE, TiffType::Long, FILETYPE_PAGE));
      page.fields.push_back(tiff_numbers(
          TIFFTAG_PAGENUMBER, TiffType::Short,
          {static_cast<std::uint64_t>(to.page), static_cast<std::uint64_t>(to.pages)}));
    }
    add_tiff_metadata(page.fields, to.picture.metadata);
    sink_ = with_levels_below(layout, std::make_unique<TiffPageWriter>(to, layout, palette, page));
  }

  void write(const ImageView& rows) override { sink_->write(rows); }

  void finish() override {
    sink_->finish();
    if (to_.page < to_.pages - 1) return;
    const std::int64_t base = round_up(to_.file.size(), 2);
    Bytes directories = written().directories(base, false);
    const bool big = to_.variant == "tiff64" || base + directories.size() > 0xffffffff;
    if (big) directories = written().directories(base, true);
    to_.file.write_at(base, directories);
    to_.file.write_at(0, tiff_header(big, base));
  }

 private:
  WrittenTiffPages& written() const { return static_cast<WrittenTiffPages&>(*to_.state); }

  std::unique_ptr<RowSink> with_levels_below(const Layout& layout, std::unique_ptr<RowSink> level) {
    constexpr int kSmallestToHalve = 65;  // as in ImageMagick
    if (to_.variant != "ptif" || std::min(layout.width, layout.height) < kSmallestToHalve)
      return level;
    WrittenTiffPage& page = written().pages.emplace_back();
    page.fields.push_back(tiff_number(TIFFTAG_SUBFILETYPE, TiffType::Long, FILETYPE_REDUCEDIMAGE));
    const Metadata& metadata = to_.picture.metadata;
    add_tiff_metadata(page.fields, {.icc = metadata.icc, .orientation = metadata.orientation});
    const Layout half = half_of(layout);
    auto smaller = with_levels_below(
        half, std::make_unique<TiffPageWriter>(to_, half, std::span<const Rgba>(), page));
    return with_smaller_level(layout, layout.has_alpha() && !to_.picture.cmyk, std::move(level),
                              std::move(smaller));
  }

  const WriteContext& to_;
  std::unique_ptr<RowSink> sink_;
};

}  // namespace

std::unique_ptr<RowSink> write_tiff(const WriteContext& to) {
  if (!may_keep_palette(to) || to.picture.layout.has_alpha() ||
      to.settings.compression == Compression::Jpeg || to.variant == "ptif") {
    return std::make_unique<TiffEncoder>(to, to.picture.layout, std::span<const Rgba>());
  }
  return hold_picture(to, 2, [&to](const ImageView& picture) {
    const std::optional<IndexedPicture> indexed =
        index_as_stored(picture, to.picture.metadata.origin);
    const Layout layout{picture.layout.width, picture.layout.height, 1, SampleType::U8};
    const ImageView rows = indexed ? ImageView(indexed->indices.data(), layout) : picture;
    TiffEncoder encoder(to, rows.layout, indexed ? indexed->colours : std::vector<Rgba>());
    encoder.write(rows);
    encoder.finish();
  });
}

}  // namespace pixwind::codecs
