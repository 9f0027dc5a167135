#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace pixwind::codecs {

/// A hash table that numbers keys from 0, in the order in which it meets them. It is asked once for
/// each pixel, where std::unordered_map would take several times as long.
class KeyNumbering {
 public:
  /// It must never be given more than `most_keys` different keys.
  explicit KeyNumbering(int most_keys)
      : slots_(std::bit_ceil(3U * most_keys)), shift_(32 - std::countr_zero(slots_.size())) {}

  int number_of(std::uint32_t key) {
    constexpr std::uint32_t kGoldenRatio = 0x9e3779b1;  // Knuth's multiplicative hash
    for (std::size_t at = key * kGoldenRatio >> shift_;; at = (at + 1) & (slots_.size() - 1)) {
      Slot& slot = slots_[at];
      if (slot.number < 0) slot = {key, count_++};
      if (slot.key == key) return slot.number;
    }
  }

 private:
  struct Slot {
    std::uint32_t key = 0;
    int number = -1;
  };

  std::vector<Slot> slots_;
  int shift_;
  int count_ = 0;
};

}  // namespace pixwind::codecs
