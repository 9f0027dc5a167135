#include "codecs/heif/format.h"

#include <algorithm>
#include "codecs/metadata/colour_space.h"

namespace pixwind::codecs {
namespace {

bool has_any_brand(std::string_view head, std::initializer_list<std::string_view> brands) {
  return std::ranges::any_of(brands,
                             [&](std::string_view brand) { return has_heif_brand(head, brand); });
}

Layout heif_layout(const PictureInfo& picture, std::string_view /*variant*/,
                   const FileSettings& /*settings*/) {
  return integer_layout(picture, picture.layout.has_alpha() ? 4 : 3);
}

constexpr Capabilities kHeifHolds{.pages = true,
                                  .alpha = true,
                                  .deepest = 12,
                                  .largest_side = 16384,
                                  .icc = true,
                                  .exif = true,
                                  .xmp = true,
                                  .colour_tags = true};
constexpr std::string_view kHeifDefines = "heic:chroma heic:speed";

// Of the colour tags HEIF has only the code points, so a gamma or primaries become a profile.
void adapt_heif_metadata(Metadata& metadata, std::string_view /*variant*/,
                         const FileSettings& /*settings*/) {
  if (!metadata.icc.empty() || metadata.colour_tags.cicp) return;
  metadata.icc = profile_of_tags(metadata.colour_tags, 3).value_or(Bytes());
}

}  // namespace

bool has_heif_brand(std::string_view head, std::string_view brand) {
  if (!has_at(head, 4, "ftyp")) return false;
  head = head.substr(0, load_integer(bytes_of(head).data(), 4, Endian::Big));
  for (std::size_t at = 8; at < head.size(); at += 4) {
    if (has_at(head, at, brand)) return true;
  }
  return false;
}

const Format kAvifFormat{
    .id = FileFormat::Avif,
    .name = "AVIF",
    .words = "avif",
    .mime_type = "image/avif",
    .reads = "8 to 12 bits, alpha, grids; the still picture of an animation",
    .writes = "8, 10 or 12 bits, alpha; lossy or lossless",
    .defines = kHeifDefines,
    .holds = kHeifHolds,
    .recognise =
        [](std::string_view head) {
          return has_any_brand(head, {"avif", "avis"});
        },
    .scan = [](const SharedReadContext& input) { return scan_heif(input, FileFormat::Avif); },
    .layout = heif_layout,
    .adapt_metadata = adapt_heif_metadata,
    .write = write_heif,
};

const Format kHeicFormat{
    .id = FileFormat::Heic,
    .name = "HEIC",
    .words = "heic heif hif",
    .mime_type = "image/heic",
    .reads = "8 to 16 bits, alpha, grids, several pictures",
    .writes = "As AVIF, where libheif has an HEVC encoder",
    .defines = kHeifDefines,
    .holds = kHeifHolds,
    .recognise =
        [](std::string_view head) {
          return has_any_brand(head, {"heic", "heix", "heim", "heis", "hevc", "hevx", "mif1"});
        },
    .scan = [](const SharedReadContext& input) { return scan_heif(input, FileFormat::Heic); },
    .layout = heif_layout,
    .adapt_metadata = adapt_heif_metadata,
    .write = write_heif,
};

}  // namespace pixwind::codecs
