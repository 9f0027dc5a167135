#include "codecs/metadata/reconcile.h"

#include "codecs/metadata/exif.h"
#include "codecs/metadata/icc.h"
#include "codecs/metadata/photoshop.h"
#include "codecs/metadata/texts.h"
#include "codecs/metadata/xmp.h"

namespace pixwind::codecs {
namespace {

/// A format without texts can still hold a PNG's title, author and copyright in EXIF.
void copy_texts_to_exif(Metadata& metadata) {
  for (const TextTag& known : kTextTags) {
    const std::string* text =
        known.png_keyword.empty() ? nullptr : find_text(metadata, known.png_keyword);
    if (text != nullptr && exif_text(metadata.exif, known.tag).empty())
      set_exif_text(metadata.exif, known.tag, *text);
  }
}

/// ImageMagick repeats EXIF's fields as texts in a PNG.
void update_exif_texts(Metadata& metadata, const Layout& layout) {
  for (const auto& [key, value] : {std::pair{"exif:PixelXDimension", layout.width},
                                   {"exif:PixelYDimension", layout.height},
                                   {"exif:Orientation", metadata.orientation}}) {
    if (metadata.texts.contains(key) && value != 0) metadata.texts[key] = std::to_string(value);
  }
}

}  // namespace

void remove_previews(Metadata& metadata) {
  remove_exif_thumbnail(metadata.exif);
  remove_xmp_previews(metadata.xmp);
  remove_photoshop_thumbnails(metadata);
  // A camera's own JPEG segments hold previews and depth maps, in forms that only it knows.
  std::erase_if(metadata.profiles, [](const auto& profile) {
    constexpr std::size_t kSmallestPreview = 1024;
    return profile.first.starts_with("app") && profile.second.size() >= kSmallestPreview;
  });
}

void reconcile_metadata(PictureInfo& picture, const Format& format, std::string_view variant,
                        const FileSettings& settings) {
  Metadata& metadata = picture.metadata;
  if (icc_channels(metadata.icc) != (picture.cmyk ? 4 : picture.layout.colour_channels()))
    metadata.icc.clear();
  const auto in_range = [](double value) { return value > 0 && value < 1e9; };
  if (metadata.resolution &&
      !(in_range(metadata.resolution->x) && in_range(metadata.resolution->y))) {
    metadata.resolution.reset();
  }
  if (metadata.orientation < 1 || metadata.orientation > 8) metadata.orientation = 0;
  // A caller may have cropped the pixels itself, and passed the metadata on.
  if (exif_has_other_shape(metadata.exif, picture.layout)) remove_exif_thumbnail(metadata.exif);
  if (format.holds.exif && !format.holds.texts) copy_texts_to_exif(metadata);
  if (format.adapt_metadata != nullptr) format.adapt_metadata(metadata, variant, settings);
  update_exif(metadata, picture.layout);
  update_exif_texts(metadata, picture.layout);
  update_xmp(metadata, picture.layout);
}

}  // namespace pixwind::codecs
