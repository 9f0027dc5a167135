#pragma once

#include "backends/opencl/jpeg/records.h"
#include "jpeg/frame.h"

namespace pixwind::opencl {

/// The look-up tables that the kernels decode Huffman codes with, for all pictures of a launch.
class HuffmanLookups {
 public:
  /// Sets the record's fields for its tables and for flat MCUs. Files that follow each other mostly
  /// have the same tables, and then share them.
  void add(const jpeg::Frame& frame, DecodeRecord& record);

  const std::vector<ushort>& entries() const { return entries_; }

 private:
  /// Returns the table's DecodeRecord::long_lookup.
  uint add_table(const jpeg::HuffmanTable& table, bool is_dc, std::size_t lookup_at);

  std::vector<ushort> entries_;
  const jpeg::Frame* last_frame_ = nullptr;
  uint last_lookup_at_ = 0;
  std::array<uint, kDecodeTables> last_long_lookups_{};
};

}  // namespace pixwind::opencl
