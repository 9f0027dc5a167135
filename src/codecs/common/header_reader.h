#pragma once

#include <array>
#include <string>

#include "codecs/common/bytes.h"
#include "io/input_file.h"

namespace pixwind::codecs {

/// A reader of a file's integers and text by their positions. Bytes outside the file read as 0, so
/// that a damaged header needs no checks.
class HeaderReader {
 public:
  HeaderReader(const io::InputFile& file, Endian order)
      : endian(order), reader_(file), size_(file.size()) {}

  bool holds(std::uint64_t at) const { return at < size_; }

  std::string text(std::uint64_t at, std::size_t length);

  /// An unsigned integer of `size` bytes, at most 8.
  std::uint64_t integer(std::uint64_t at, int size) {
    return load_integer(bytes_of(text(at, size)).data(), size, endian);
  }

  /// Its low 24 bits, so that sums of a few fit an int.
  int small(std::uint64_t at, int size) { return static_cast<int>(integer(at, size) & 0xffffff); }

  /// An opaque colour, from 0 to 255. Red, green and blue lie `step` bytes apart, and have `size`
  /// bytes and `bits` bits each.
  std::array<double, 4> colour(std::uint64_t at, int step, int size = 1, int bits = 8);

  Endian endian;

 private:
  io::Reader reader_;
  std::uint64_t size_;
};

}  // namespace pixwind::codecs
