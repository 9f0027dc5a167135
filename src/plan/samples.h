#pragma once

#include <cstdint>
#include <cstring>

#include "pixwind/view.h"

/// How primitives read and write samples. Every back end follows these two rules bit for bit.
///
/// Arithmetic is float32 in *levels*, 0 for black to 255 for white, and is never clamped between
/// primitives. Inside a plan an F32 picture holds levels; graph.h converts callers' 0..1 floats.
namespace pixwind::plan {

constexpr float kWhite = 255.0F;
constexpr float kU16PerLevel = 257.0F;
constexpr float kLevelsPerU16 = 1.0F / 257.0F;  // close enough that 257·n gives exactly n

/// Whether every sample of the type is a whole number of levels.
constexpr bool has_whole_levels(SampleType type) {
  return type == SampleType::U8 || type == SampleType::Bit;
}

/// Packed bits are no samples here: only the primitives that say so take or give them.
inline float load_sample(const std::byte* row, SampleType type, std::ptrdiff_t index) {
  if (type == SampleType::U8) return reinterpret_cast<const std::uint8_t*>(row)[index];
  if (type == SampleType::F32) return reinterpret_cast<const float*>(row)[index];
  return static_cast<float>(reinterpret_cast<const std::uint16_t*>(row)[index]) * kLevelsPerU16;
}

/// Integers are clamped and rounded with ties up, as in ImageMagick; NaN becomes 0.
inline void store_sample(std::byte* row, SampleType type, std::ptrdiff_t index, float levels) {
  const auto to_integer = [](float value, float top) {
    const float raised = value + 0.5F;
    return raised > 0 ? static_cast<int>(raised < top ? raised : top) : 0;
  };
  if (type == SampleType::U8) {
    reinterpret_cast<std::uint8_t*>(row)[index] = to_integer(levels, 255.0F);
  } else if (type == SampleType::U16) {
    reinterpret_cast<std::uint16_t*>(row)[index] = to_integer(levels * kU16PerLevel, 65535.0F);
  } else {
    reinterpret_cast<float*>(row)[index] = levels;
  }
}

}  // namespace pixwind::plan
