#include "codecs/metadata/exif.h"

#include <algorithm>
#include <cmath>
#include "codecs/metadata/ifd_reader.h"

namespace pixwind::codecs {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kEmptyExif = "II*\0\0\0\0\0"sv;

constexpr int kExifOrientation = 0x112;
constexpr int kExifXResolution = 0x11a;
constexpr int kExifYResolution = 0x11b;
constexpr int kExifResolutionUnit = 0x128;
constexpr int kExifThumbnailOffset = 0x201;
constexpr int kExifThumbnailBytes = 0x202;
constexpr int kExifStripOffsets = 0x111;
constexpr int kExifStripBytes = 0x117;
constexpr int kExifPhotoDirectory = 0x8769;
constexpr int kExifPixelWidth = 0xa002;
constexpr int kExifPixelHeight = 0xa003;

bool has_tiff_header(ByteSpan block) {
  return block.size() >= 8 &&
         (text_of(block).starts_with("II*\0"sv) || text_of(block).starts_with("MM\0*"sv));
}

/// The directories of an EXIF block as it is at one moment.
struct ExifDirectories {
  explicit ExifDirectories(ByteSpan block)
      : reader(has_tiff_header(block) ? block : ByteSpan()),
        first(reader.read(reader.first_offset())),
        photo(reader.read(reader.integer(first.find(kExifPhotoDirectory)))) {}

  IfdReader reader;
  Ifd first;
  Ifd photo;
};

/// An editor of the fields of an EXIF block that has a header.
class ExifEditor {
 public:
  explicit ExifEditor(Bytes& bytes) : bytes_(bytes), now_(std::in_place, bytes) {}

  /// A field of the first directory, or of the photograph's; null if it is not there. The pointer
  /// holds until a field is added or removed.
  const IfdEntry* field(int tag) const { return now_->first.find(tag); }
  const IfdEntry* photo_field(int tag) const { return now_->photo.find(tag); }

  void set_integer(const IfdEntry* entry, std::uint32_t value) {
    if (entry == nullptr) return;
    const TiffType type =
        value > 0xffff || entry->type == TiffType::Long ? TiffType::Long : TiffType::Short;
    set_entry(*entry, type, 1, 0);
    store(entry->position + 8, size_of_type(type).value, value);
  }

  void set_rational(const IfdEntry* entry, double value) {
    if (entry == nullptr || entry->type != TiffType::Rational || entry->value_bytes == 0 ||
        entry->value_position < 8 || now_->reader.rational(entry) == value)
      return;
    const auto [numerator, denominator] = as_fraction(value);
    store(entry->value_position, 4, numerator);
    store(entry->value_position + 4, 4, denominator);
  }

  /// Gives the first directory a field that it lacks. Its value is of bytes, or else all zeros.
  void add_field(int tag, TiffType type, ByteSpan value) {
    if (now_->first.entries.size() == 0xffff) return;
    Bytes entry(kEntryBytes);
    store_integer(&entry[0], 2, endian(), tag);
    store_integer(&entry[2], 2, endian(), static_cast<int>(type));
    store_integer(&entry[4], 4, endian(), value.size() / size_of_type(type).value);
    std::map<int, Bytes> entries = first_entries();
    if (value.size() <= 4) {
      std::ranges::copy(value, &entry[8]);
    } else {
      store_integer(&entry[8], 4, endian(), append_aligned(value));
    }
    entries[tag] = entry;
    append_first_directory(entries);
  }

  void remove_field(int tag) {
    const IfdEntry* entry = field(tag);
    if (entry == nullptr) return;
    std::map<int, Bytes> entries = first_entries();
    entries.erase(tag);
    wipe(entry->value_position, entry->value_bytes);
    append_first_directory(entries);
  }

  void remove_thumbnail() {
    IfdReader& reader = now_->reader;
    const Ifd thumbnail = reader.read(now_->first.next);
    if (thumbnail.entries.empty()) return;
    store(now_->first.entries.empty() ? reader.first_offset() + 2
                                      : now_->first.entries.back().position + kEntryBytes,
          4, 0);
    std::uint64_t end = bytes_.size();
    for (const auto& [offsets, sizes] : {std::pair{kExifThumbnailOffset, kExifThumbnailBytes},
                                         {kExifStripOffsets, kExifStripBytes}}) {
      const IfdEntry* starts = thumbnail.find(offsets);
      constexpr std::uint64_t kMostStrips = 256;  // a thumbnail has no more rows
      for (std::uint64_t i = 0; starts != nullptr && i < std::min(starts->count(), kMostStrips);
           ++i) {
        const std::uint64_t start = reader.integer(starts, i);
        const std::uint64_t size = reader.integer(thumbnail.find(sizes), i);
        wipe(start, size);
        constexpr int kPadding = 3;
        if (start > now_->first.next && start < end && start + size + kPadding >= end) end = start;
      }
    }
    bytes_.resize(end);  // it usually is the last thing in the block
    now_.emplace(bytes_);
  }

 private:
  static constexpr int kEntryBytes = 12;

  Endian endian() const { return now_->reader.endian(); }

  void store(std::size_t at, int size, std::uint64_t value) {
    store_integer(bytes_.data() + at, size, endian(), value);
  }

  void set_entry(const IfdEntry& entry, TiffType type, std::uint64_t count, std::uint64_t value) {
    store(entry.position + 2, 2, static_cast<int>(type));
    store(entry.position + 4, 4, count);
    store(entry.position + 8, 4, value);
  }

  void wipe(std::uint64_t start, std::uint64_t size) {
    if (start < 8 || start >= bytes_.size()) return;
    std::fill_n(&bytes_[start], std::min<std::uint64_t>(size, bytes_.size() - start), 0);
  }

  /// Returns where they start, which TIFF wants to be even.
  std::size_t append_aligned(ByteSpan more) {
    bytes_.resize(bytes_.size() + bytes_.size() % 2);
    append(bytes_, more);
    return bytes_.size() - more.size();
  }

  /// The bytes of each entry of the first directory, by tag.
  std::map<int, Bytes> first_entries() const {
    std::map<int, Bytes> entries;
    for (const IfdEntry& entry : now_->first.entries) {
      entries.try_emplace(entry.tag, &bytes_[entry.position],
                          &bytes_[entry.position] + kEntryBytes);
    }
    return entries;
  }

  /// A directory cannot grow where it lies, so a new one goes at the block's end.
  void append_first_directory(const std::map<int, Bytes>& entries) {
    Bytes directory;
    append_integer(directory, 2, endian(), entries.size());
    for (const auto& [tag, entry] : entries) append(directory, entry);
    append_integer(directory, 4, endian(), now_->first.next);
    store(4, 4, append_aligned(directory));
    now_.emplace(bytes_);
  }

  Bytes& bytes_;
  std::optional<ExifDirectories> now_;
};

/// Starts a block if there is none. False if there is one that cannot be edited.
bool start_exif(Bytes& exif) {
  if (exif.empty()) append(exif, bytes_of(kEmptyExif));
  return has_tiff_header(exif);
}

}  // namespace

void adopt_exif(ByteSpan block, Metadata& metadata) {
  if (block.size() >= 6 && text_of(block).starts_with("Exif\0"sv)) block = block.subspan(6);
  if (!has_tiff_header(block)) block = {};
  metadata.exif.assign(block.begin(), block.end());
  ExifDirectories exif(metadata.exif);
  const std::uint64_t orientation = exif.reader.integer(exif.first.find(kExifOrientation));
  if (orientation >= 1 && orientation <= 8) metadata.orientation = static_cast<int>(orientation);
  set_resolution(metadata,
                 {exif.reader.rational(exif.first.find(kExifXResolution)),
                  exif.reader.rational(exif.first.find(kExifYResolution)),
                  unit_of_code(exif.reader.integer(exif.first.find(kExifResolutionUnit)))});
}

void add_resolution_to_exif(Metadata& metadata) {
  if (!metadata.resolution || !start_exif(metadata.exif)) return;
  ExifEditor exif(metadata.exif);
  for (const int tag : {kExifXResolution, kExifYResolution}) {
    if (exif.field(tag) == nullptr) exif.add_field(tag, TiffType::Rational, Bytes(8));
  }
}

void update_exif(Metadata& metadata, const Layout& layout) {
  if (metadata.orientation > 1) start_exif(metadata.exif);
  if (!has_tiff_header(metadata.exif)) return;
  ExifEditor exif(metadata.exif);
  const auto set_short = [&](int tag, int value, int assumed) {
    if (value != assumed && exif.field(tag) == nullptr)
      exif.add_field(tag, TiffType::Short, Bytes(2));
    exif.set_integer(exif.field(tag), value);
  };
  if (metadata.orientation != 0) set_short(kExifOrientation, metadata.orientation, 1);
  if (metadata.resolution && exif.field(kExifXResolution) != nullptr) {
    set_short(kExifResolutionUnit, unit_code(metadata.resolution->unit),
              unit_code(ResolutionUnit::PerInch));
    exif.set_rational(exif.field(kExifXResolution), metadata.resolution->x);
    exif.set_rational(exif.field(kExifYResolution), metadata.resolution->y);
  }
  exif.set_integer(exif.photo_field(kExifPixelWidth), layout.width);
  exif.set_integer(exif.photo_field(kExifPixelHeight), layout.height);
}

bool exif_has_other_shape(ByteSpan exif, const Layout& layout) {
  ExifDirectories directories(exif);
  const auto side = [&](int tag) {
    return static_cast<double>(directories.reader.integer(directories.photo.find(tag)));
  };
  const double width = side(kExifPixelWidth);
  const double height = side(kExifPixelHeight);
  // A resize rounds each side, and so may be off by a pixel.
  return std::abs(width * layout.height - height * layout.width) > std::max(width, height);
}

void remove_exif_thumbnail(Bytes& exif) {
  if (has_tiff_header(exif)) ExifEditor(exif).remove_thumbnail();
}

std::string exif_text(ByteSpan exif, int tag) {
  ExifDirectories directories(exif);
  const Bytes bytes = directories.reader.stored_bytes(directories.first.find(tag));
  return {bytes.begin(), std::ranges::find(bytes, 0)};
}

void set_exif_text(Bytes& exif, int tag, std::string_view text) {
  if (exif_text(exif, tag) == text || !start_exif(exif)) return;
  ExifEditor editor(exif);
  editor.remove_field(tag);
  if (!text.empty()) editor.add_field(tag, TiffType::Ascii, bytes_of(std::string(text) + '\0'));
}

}  // namespace pixwind::codecs
