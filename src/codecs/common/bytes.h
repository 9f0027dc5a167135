#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

/// Bytes, and the integers that files spell with them.
namespace pixwind::codecs {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

enum class Endian { Little, Big };

/// An unsigned integer of `size` bytes, at most 8.
inline std::uint64_t load_integer(const std::uint8_t* at, int size, Endian endian) {
  std::uint64_t value = 0;
  for (int i = 0; i < size; ++i) value = value << 8 | at[endian == Endian::Big ? i : size - 1 - i];
  return value;
}

inline void store_integer(std::uint8_t* at, int size, Endian endian, std::uint64_t value) {
  for (int i = 0; i < size; ++i) at[endian == Endian::Big ? size - 1 - i : i] = value >> (8 * i);
}

inline void append_integer(Bytes& to, int size, Endian endian, std::uint64_t value) {
  to.resize(to.size() + size);
  store_integer(to.data() + to.size() - size, size, endian, value);
}

inline ByteSpan bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void append(Bytes& to, ByteSpan bytes);

inline std::uint8_t* as_u8(std::byte* bytes) {
  return reinterpret_cast<std::uint8_t*>(bytes);
}

inline const std::uint8_t* as_u8(const std::byte* bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes);
}

}  // namespace pixwind::codecs
