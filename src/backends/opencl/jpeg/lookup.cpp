#include "backends/opencl/jpeg/lookup.h"

#include <algorithm>

namespace pixwind::opencl {
namespace {

constexpr std::size_t kLookupEntries = 1 << kLookupBits;
constexpr int kLongBits = jpeg::kLongestCodeBits - kLookupBits;
constexpr ushort kNoCode = kStepOfNoCode << kStepShift | jpeg::kLongestCodeBits;

ushort entry_of(int symbol, int code_length, bool is_dc) {
  const int size = symbol % 16;
  const bool ends_block = !is_dc && size == 0 && symbol != jpeg::kSixteenZeros;
  const int step = ends_block ? int{kStepToEnd} : symbol / 16 + 1;
  return static_cast<ushort>(step << kStepShift | size << kSizeShift | (code_length + size));
}

// In a flat MCU, each block is a DC difference of 0 and the end of the block.
void describe_flat_mcu(const jpeg::Frame& frame, DecodeRecord& record) {
  std::uint64_t pattern = 0;
  int bits = 0;
  for (int component = 0; component < frame.geometry.components; ++component) {
    const jpeg::ComponentTables& tables = frame.tables[component];
    const std::array codes{tables.dc.codes()[0], tables.ac.codes()[jpeg::kEndOfBlock]};
    for (int i = 0; i < 2 * frame.geometry.factors[component].blocks(); ++i) {
      const jpeg::HuffmanCode code = codes[i % 2];
      bits += code.length;
      if (code.length == 0 || bits > 64) return;
      pattern |= std::uint64_t{code.bits} << (64 - bits);
    }
  }
  std::uint64_t run = 0;
  for (int at = 0; at < 64; at += bits) run |= pattern >> at;
  record.flat_bits = bits;
  record.flat_run[0] = static_cast<uint>(run >> 32);
  record.flat_run[1] = static_cast<uint>(run);
}

}  // namespace

void HuffmanLookups::add(const jpeg::Frame& frame, DecodeRecord& record) {
  const int components = frame.geometry.components;
  if (last_frame_ == nullptr || last_frame_->geometry.components != components ||
      last_frame_->tables != frame.tables) {
    last_frame_ = &frame;
    last_lookup_at_ = static_cast<uint>(entries_.size());
    entries_.resize(entries_.size() + 2 * components * kLookupEntries, kNoCode);
    for (int i = 0; i < 2 * components; ++i) {
      const bool is_dc = i % 2 == 0;
      const jpeg::ComponentTables& tables = frame.tables[i / 2];
      last_long_lookups_[i] =
          add_table(is_dc ? tables.dc : tables.ac, is_dc, last_lookup_at_ + i * kLookupEntries);
    }
  }
  record.lookup_at = last_lookup_at_;
  std::ranges::copy(last_long_lookups_, record.long_lookup);
  describe_flat_mcu(frame, record);
}

// Codes rise with their length, so the long ones follow each other. Each first look-up that leads
// to them adds an entry for every way in which the 16 bits can go on.
uint HuffmanLookups::add_table(const jpeg::HuffmanTable& table, bool is_dc, std::size_t lookup_at) {
  uint long_lookup = 0;
  table.for_each_code([&](int symbol, jpeg::HuffmanCode code) {
    const ushort entry = entry_of(symbol, code.length, is_dc);
    const uint span = 1U << (jpeg::kLongestCodeBits - code.length);
    const uint padded = code.bits * span;
    const std::size_t first = lookup_at + (padded >> kLongBits);
    if (code.length <= kLookupBits) {
      std::fill_n(&entries_[first], span >> kLongBits, entry);
      return;
    }
    if (entries_[first] != 0) {
      entries_[first] = 0;
      long_lookup = static_cast<uint>(entries_.size()) - padded;  // the kernel's sum wraps likewise
      entries_.resize(entries_.size() + (1 << kLongBits), kNoCode);
    }
    std::fill_n(&entries_[long_lookup + padded], span, entry);
  });
  return long_lookup;
}

}  // namespace pixwind::opencl
