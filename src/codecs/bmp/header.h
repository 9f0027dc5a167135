#pragma once

#include <cstdint>

/// What the BMP reader and writer share.
namespace pixwind::codecs::bmp {

constexpr int kFileHeaderBytes = 14;

/// The kinds of header, which are known by their sizes.
constexpr int kCoreHeader = 12;
constexpr int kInfoHeader = 40;
constexpr int kVersion5Header = 124;

enum Coding { kRaw = 0, kRle8 = 1, kRle4 = 2, kMasks = 3, kMasksWithAlpha = 6 };

constexpr std::uint32_t kSrgb = 0x73524742;
constexpr std::uint32_t kEmbeddedProfile = 0x4d424544;

constexpr std::int64_t row_bytes(std::int64_t width, int bits) {
  return (width * bits + 31) / 32 * 4;
}

}  // namespace pixwind::codecs::bmp
