#include "codecs/jpeg/segments.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <charconv>
#include "codecs/jpeg/common.h"
#include "codecs/metadata/exif.h"
#include "codecs/metadata/photoshop.h"
#include "codecs/metadata/xmp.h"

namespace pixwind::codecs {
namespace {

constexpr std::size_t kLargestJpegSegment = 65533;

class JpegSegmentWriter {
 public:
  explicit JpegSegmentWriter(const WriteContext& to) : to_(to), metadata_(to.picture.metadata) {}

  Bytes write() && {
    if (!to_.picture.cmyk) add_jfif(metadata_.resolution.value_or(Resolution{1, 1}));
    add_exif();
    add_xmp();
    add_icc();
    add_others();
    const Bytes resources = photoshop_resources(metadata_);
    for (const ByteSpan piece : pieces_of(resources, kJpegPhotoshopLabel.size()))
      add(JPEG_APP0 + 13, kJpegPhotoshopLabel, piece);
    for (const ByteSpan piece : pieces_of(bytes_of(metadata_.comment), 0)) add(JPEG_COM, "", piece);
    return std::move(bytes_);
  }

 private:
  /// Cuts `contents` so that each piece fits a segment, after a label of `label_bytes`.
  static std::vector<ByteSpan> pieces_of(ByteSpan contents, std::size_t label_bytes) {
    std::vector<ByteSpan> pieces;
    for (; !contents.empty(); contents = contents.subspan(pieces.back().size())) {
      pieces.push_back(
          contents.first(std::min(contents.size(), kLargestJpegSegment - label_bytes)));
    }
    return pieces;
  }

  void add(int marker, std::string_view label, ByteSpan contents) {
    append_integer(bytes_, 2, Endian::Big, 0xff00 | marker);
    append_integer(bytes_, 2, Endian::Big, 2 + label.size() + contents.size());
    append(bytes_, bytes_of(label));
    append(bytes_, contents);
  }

  void warn_too_large(std::string_view what) const {
    to_.warn(fmt::format("the {} is too large for a JPEG file, and was left out", what));
  }

  void add_whole(int marker, std::string_view label, ByteSpan contents, std::string_view what) {
    if (label.size() + contents.size() > kLargestJpegSegment) return warn_too_large(what);
    if (!contents.empty()) add(marker, label, contents);
  }

  /// JFIF holds whole numbers, so 118.11 a centimetre is better written as 300 an inch.
  void add_jfif(Resolution resolution) {
    auto& [x, y, unit] = resolution;
    if (unit == ResolutionUnit::PerCentimetre && (x != std::round(x) || y != std::round(y))) {
      resolution = {x * 2.54, y * 2.54, ResolutionUnit::PerInch};
    }
    Bytes fields{1, 1,
                 static_cast<std::uint8_t>(unit)};  // version 1.01; the units are in JFIF's order
    for (const double density : {x, y}) {
      append_integer(fields, 2, Endian::Big, std::lround(std::clamp(density, 1.0, 65535.0)));
    }
    append_integer(fields, 2, Endian::Big, 0);  // the sides of a thumbnail
    add(JPEG_APP0, {"JFIF\0", 5}, fields);
  }

  void add_exif() {
    Bytes exif = metadata_.exif;
    if (kJpegExifLabel.size() + exif.size() > kLargestJpegSegment) remove_exif_thumbnail(exif);
    add_whole(JPEG_APP0 + 1, kJpegExifLabel, exif, "EXIF block");
  }

  void add_xmp() {
    const std::size_t room = kLargestJpegSegment - kJpegXmpLabel.size() - 2;  // XMP's own bound
    const std::optional<SplitXmp> split =
        metadata_.xmp.size() > room ? split_xmp(metadata_.xmp, room) : std::nullopt;
    add_whole(JPEG_APP0 + 1, kJpegXmpLabel, split ? split->standard : metadata_.xmp, "XMP packet");
    if (!split) return;
    Bytes label(kJpegExtendedXmpLabel.begin(), kJpegExtendedXmpLabel.end());
    append(label, bytes_of(split->guid));
    append_integer(label, 4, Endian::Big, split->extension.size());
    append_integer(label, 4, Endian::Big, 0);
    for (const ByteSpan piece : pieces_of(split->extension, label.size())) {
      store_integer(&label[label.size() - 4], 4, Endian::Big,
                    piece.data() - split->extension.data());
      add(JPEG_APP0 + 1, text_of(label), piece);
    }
  }

  /// Those that have the profile names "app3" to "app15", perhaps with a suffix for their order.
  void add_others() {
    for (const auto& [name, contents] : metadata_.profiles) {
      if (!name.starts_with("app")) continue;
      int number = 0;
      std::from_chars(name.data() + 3, name.data() + name.size(), number);
      if ((number >= 3 && number <= 12) || number == 15)
        add_whole(JPEG_APP0 + number, "", contents, name + " profile");
    }
  }

  void add_icc() {
    const std::vector<ByteSpan> pieces = pieces_of(metadata_.icc, kJpegIccLabel.size() + 2);
    if (pieces.size() > 255) return warn_too_large("ICC profile");
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      add(JPEG_APP0 + 2,
          std::string(kJpegIccLabel) + static_cast<char>(i + 1) + static_cast<char>(pieces.size()),
          pieces[i]);
    }
  }

  const WriteContext& to_;
  const Metadata& metadata_;
  Bytes bytes_;
};

}  // namespace

Bytes jpeg_metadata_segments(const WriteContext& to) {
  return JpegSegmentWriter(to).write();
}

}  // namespace pixwind::codecs
