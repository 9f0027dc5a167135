#include "codecs/jpeg/segments.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codecs/jpeg/common.h"

namespace pixwind::codecs {
namespace {

constexpr std::size_t kLargestJpegSegment = 65533;

class JpegSegmentWriter {
 public:
  explicit JpegSegmentWriter(const WriteContext& to) : to_(to), metadata_(to.picture.metadata) {}

  Bytes write() && {
    if (!to_.picture.cmyk) add_jfif(metadata_.resolution.value_or(Resolution{1, 1}));
    add_whole(JPEG_APP0 + 1, kJpegExifLabel, metadata_.exif, "EXIF block");
    add_whole(JPEG_APP0 + 1, kJpegXmpLabel, metadata_.xmp, "XMP packet");
    add_icc();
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
