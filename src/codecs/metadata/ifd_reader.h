#pragma once

#include <optional>
#include <set>
#include "codecs/common/bytes.h"
#include "io/input_file.h"

/// The one walker of TIFF directories (IFDs), for TIFF files, EXIF blocks and their kin.
namespace pixwind::codecs {

enum class TiffType : std::uint16_t {
  Byte = 1,
  Ascii,
  Short,
  Long,
  Rational,
  SignedByte,
  Undefined,
  SignedShort,
  SignedLong,
  SignedRational,
  Float,
  Double,
  Ifd,
  Long8 = 16,
  SignedLong8,
  Ifd8,
};

/// The bytes of one value of a type, and of the integers that it is made of. 0 for an unknown type.
struct TiffTypeSize {
  int value = 0;
  int part = 0;
};

TiffTypeSize size_of_type(TiffType type);

/// A field of a directory, by where its parts lie.
struct IfdEntry {
  int tag = 0;
  TiffType type = TiffType::Undefined;
  std::uint64_t position = 0;        ///< Of the entry itself.
  std::uint64_t value_position = 0;  ///< Inside the entry, if the value is short enough.
  std::uint64_t value_bytes = 0;     ///< 0 if the type is unknown, or the value is not in the file.

  std::uint64_t count() const {
    return value_bytes == 0 ? 0 : value_bytes / size_of_type(type).value;
  }
};

struct Ifd {
  std::vector<IfdEntry> entries;
  std::uint64_t next = 0;  ///< The offset of the directory after it, or 0.

  /// The first entry with this tag, or null.
  const IfdEntry* find(int tag) const;
};

/// A reader of the directories in a TIFF or BigTIFF structure. Damage is never an error: what lies
/// outside reads as 0. Its work is bounded by the size, however directories loop or overlap.
class IfdReader {
 public:
  /// The file or the block must outlive the reader.
  explicit IfdReader(const io::InputFile& file);
  explicit IfdReader(ByteSpan block);

  Endian endian() const { return endian_; }
  bool is_big_tiff() const { return word_ == 8; }
  std::uint64_t first_offset() { return load(word_, word_); }

  /// Empty for an offset of 0, and for one that has been read before.
  Ifd read(std::uint64_t offset);

  /// An entry's value or, of a rational, its numerator or denominator. 0 for a null entry.
  std::uint64_t integer(const IfdEntry* entry, std::uint64_t index = 0);

  /// 0 unless the entry is an unsigned rational.
  double rational(const IfdEntry* entry);

  /// An entry's bytes as they are stored. Empty for a null entry.
  Bytes stored_bytes(const IfdEntry* entry);

  /// The same, with each integer little-endian.
  Bytes little_endian_bytes(const IfdEntry& entry);

  /// The unsigned integer at a position.
  std::uint64_t load(std::uint64_t at, int size);

 private:
  void read_header();
  bool holds(std::uint64_t at, std::uint64_t size) const {
    return at <= size_ && size <= size_ - at;
  }
  void fetch(std::uint64_t at, std::span<std::uint8_t> to);

  std::optional<io::Reader> file_;
  ByteSpan block_;
  std::uint64_t size_;
  std::int64_t budget_ = 0;  // the bytes of entries and values that may still be read
  Endian endian_ = Endian::Little;
  int word_ = 4;  // the bytes of an offset
  std::set<std::uint64_t> seen_;
};

}  // namespace pixwind::codecs
