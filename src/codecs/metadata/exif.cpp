#include "codecs/metadata/exif.h"

#include <algorithm>
#include <cmath>

namespace pixwind::codecs {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kEmptyExif = "II*\0\0\0\0\0"sv;

constexpr int kExifOrientation = 0x112;
constexpr int kExifXResolution = 0x11a;
constexpr int kExifYResolution = 0x11b;
constexpr int kExifResolutionUnit = 0x128;
constexpr int kExifPhotoDirectory = 0x8769;
constexpr int kExifPixelWidth = 0xa002;
constexpr int kExifPixelHeight = 0xa003;

/// Finds and changes fields of one value. Positions are offsets into the block; 0 is "not there".
class ExifBlock {
 public:
  explicit ExifBlock(Bytes& bytes)
      : bytes_(bytes), endian_(text_of(bytes).starts_with("MM") ? Endian::Big : Endian::Little) {}

  bool has_header() const {
    return bytes_.size() >= 8 &&
           (text_of(bytes_).starts_with("II*\0"sv) || text_of(bytes_).starts_with("MM\0*"sv));
  }

  std::size_t first_directory() const { return load(4, 4); }

  std::size_t find(std::size_t directory, int tag) const {
    for (std::size_t i = 0, count = field_count(directory); i < count; ++i) {
      const std::size_t field = directory + 2 + i * kFieldBytes;
      if (static_cast<int>(load(field, 2)) == tag) return field;
    }
    return 0;
  }

  std::size_t integer(std::size_t field) const { return load(field + 8, integer_bytes(field)); }

  void set_integer(std::size_t field, std::uint32_t value) {
    if (field == 0) return;
    const int type = value > 0xffff || integer_bytes(field) == 4 ? kLong : kShort;
    store(field + 2, 2, type);
    store(field + 4, 4, 1);
    store(field + 8, 4, 0);
    store(field + 8, integer_bytes(field), value);
  }

  double rational(std::size_t field) const {
    const std::size_t at = rational_position(field);
    if (at == 0 || load(at + 4, 4) == 0) return 0;
    return static_cast<double>(load(at, 4)) / static_cast<double>(load(at + 4, 4));
  }

  void set_rational(std::size_t field, double value) {
    const std::size_t at = rational_position(field);
    if (at == 0 || rational(field) == value) return;
    const auto [numerator, denominator] = as_fraction(value);
    store(at, 4, numerator);
    store(at + 4, 4, denominator);
  }

  /// Adds an empty field to a copy of the first directory at the block's end.
  std::size_t add_field(int tag) {
    const std::size_t old = first_directory();
    const std::size_t count = field_count(old);
    if (count == 0xffff) return 0;
    std::size_t before = 0;
    while (before < count && static_cast<int>(load(old + 2 + before * kFieldBytes, 2)) < tag) {
      ++before;
    }
    const std::size_t link = count > 0 ? load(old + 2 + count * kFieldBytes, 4) : 0;
    const std::size_t directory = bytes_.size() + bytes_.size() % 2;
    bytes_.resize(directory + 2 + (count + 1) * kFieldBytes + 4);
    for (std::size_t i = 0; i < count; ++i) {
      std::copy_n(&bytes_[old + 2 + i * kFieldBytes], kFieldBytes,
                  &bytes_[directory + 2 + (i < before ? i : i + 1) * kFieldBytes]);
    }
    const std::size_t field = directory + 2 + before * kFieldBytes;
    store(4, 4, directory);
    store(directory, 2, count + 1);
    store(field, 2, tag);
    store(bytes_.size() - 4, 4, link);
    return field;
  }

  void add_rational_field(int tag) {
    const std::size_t field = add_field(tag);
    if (field == 0) return;
    store(field + 2, 2, kRational);
    store(field + 4, 4, 1);
    store(field + 8, 4, bytes_.size());
    bytes_.resize(bytes_.size() + 8);
  }

 private:
  static constexpr std::size_t kFieldBytes = 12;
  static constexpr int kShort = 3;
  static constexpr int kLong = 4;
  static constexpr int kRational = 5;

  /// Bytes outside the block read as 0.
  std::size_t load(std::size_t at, int size) const {
    return at + size <= bytes_.size() ? load_integer(bytes_.data() + at, size, endian_) : 0;
  }

  void store(std::size_t at, int size, std::uint64_t value) {
    store_integer(bytes_.data() + at, size, endian_, value);
  }

  /// Of the fields that lie inside the block.
  std::size_t field_count(std::size_t directory) const {
    if (directory < 8 || directory + 2 > bytes_.size()) return 0;
    return std::min(load(directory, 2), (bytes_.size() - directory - 2) / kFieldBytes);
  }

  int integer_bytes(std::size_t field) const {
    const std::size_t type = field != 0 ? load(field + 2, 2) : 0;
    return type == kShort ? 2 : type == kLong ? 4 : 0;
  }

  std::size_t rational_position(std::size_t field) const {
    if (field == 0 || load(field + 2, 2) != kRational) return 0;
    const std::size_t at = load(field + 8, 4);
    return at >= 8 && at + 8 <= bytes_.size() ? at : 0;
  }

  Bytes& bytes_;
  Endian endian_;
};

/// XMP may repeat the orientation, as an attribute or as an element, and some viewers prefer it.
void update_xmp_orientation(Bytes& xmp, int orientation) {
  for (const auto start :
       {"tiff:Orientation=\""sv, "tiff:Orientation='"sv, "<tiff:Orientation>"sv}) {
    const std::size_t found = text_of(xmp).find(start);
    if (found == start.npos || found + start.size() == xmp.size()) continue;
    std::uint8_t& digit = xmp[found + start.size()];
    if (digit >= '0' && digit <= '9') digit = '0' + orientation;
  }
}

}  // namespace

void adopt_exif(ByteSpan block, Metadata& metadata) {
  if (block.size() >= 6 && text_of(block).starts_with("Exif\0"sv)) block = block.subspan(6);
  metadata.exif.assign(block.begin(), block.end());
  const ExifBlock exif(metadata.exif);
  if (!exif.has_header()) {
    metadata.exif.clear();
    return;
  }
  const auto field = [&](int tag) { return exif.find(exif.first_directory(), tag); };
  const std::size_t orientation = exif.integer(field(kExifOrientation));
  if (orientation >= 1 && orientation <= 8) metadata.orientation = static_cast<int>(orientation);

  const std::size_t unit = exif.integer(field(kExifResolutionUnit));
  set_resolution(metadata,
                 {exif.rational(field(kExifXResolution)), exif.rational(field(kExifYResolution)),
                  unit == 1   ? ResolutionUnit::None
                  : unit == 3 ? ResolutionUnit::PerCentimetre
                              : ResolutionUnit::PerInch});
}

void set_resolution(Metadata& metadata, const Resolution& resolution) {
  const bool placeholder =
      resolution.unit == ResolutionUnit::None && resolution.x == 1 && resolution.y == 1;
  if (resolution.x > 0 && resolution.y > 0 && std::isfinite(resolution.x + resolution.y) &&
      !placeholder) {
    metadata.resolution = resolution;
  }
}

std::pair<std::uint32_t, std::uint32_t> as_fraction(double value) {
  const int denominator = value == std::round(value) || value > 1e5 ? 1 : 10000;
  return {std::llround(value * denominator), denominator};
}

int unit_code(ResolutionUnit unit) {
  return unit == ResolutionUnit::None ? 1 : unit == ResolutionUnit::PerInch ? 2 : 3;
}

void add_resolution_to_exif(Metadata& metadata) {
  if (!metadata.resolution) return;
  if (metadata.exif.empty()) append(metadata.exif, bytes_of(kEmptyExif));
  ExifBlock exif(metadata.exif);
  for (const int tag : {kExifXResolution, kExifYResolution}) {
    if (exif.has_header() && exif.find(exif.first_directory(), tag) == 0)
      exif.add_rational_field(tag);
  }
}

void update_exif_and_xmp(Metadata& metadata, const Layout& layout) {
  if (metadata.orientation != 0) update_xmp_orientation(metadata.xmp, metadata.orientation);
  if (metadata.exif.empty() && metadata.orientation > 1)
    append(metadata.exif, bytes_of(kEmptyExif));
  ExifBlock exif(metadata.exif);
  if (!exif.has_header()) return;
  const auto field = [&](int tag) { return exif.find(exif.first_directory(), tag); };

  if (metadata.orientation > 1 && field(kExifOrientation) == 0) exif.add_field(kExifOrientation);
  if (metadata.orientation != 0) exif.set_integer(field(kExifOrientation), metadata.orientation);
  if (metadata.resolution && field(kExifXResolution) != 0) {
    const auto [x, y, unit] = *metadata.resolution;
    if (unit != ResolutionUnit::PerInch && field(kExifResolutionUnit) == 0) {
      exif.add_field(kExifResolutionUnit);
    }
    exif.set_rational(field(kExifXResolution), x);
    exif.set_rational(field(kExifYResolution), y);
    exif.set_integer(field(kExifResolutionUnit), unit_code(unit));
  }
  const std::size_t photo = exif.integer(field(kExifPhotoDirectory));
  exif.set_integer(exif.find(photo, kExifPixelWidth), layout.width);
  exif.set_integer(exif.find(photo, kExifPixelHeight), layout.height);
}

Resolution per_metre(const Resolution& resolution) {
  const double scale = resolution.unit == ResolutionUnit::PerInch         ? 100 / 2.54
                       : resolution.unit == ResolutionUnit::PerCentimetre ? 100
                                                                          : 1;
  const auto whole = [&](double value) {
    return std::clamp(std::round(value * scale), 1.0, 2147483647.0);
  };
  return {whole(resolution.x), whole(resolution.y), resolution.unit};
}

}  // namespace pixwind::codecs
