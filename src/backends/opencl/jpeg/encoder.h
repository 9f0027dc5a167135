#pragma once

#include <optional>

#include "backends/opencl/jpeg/records.h"
#include "jpeg/encoding.h"

namespace pixwind::opencl {

/// The kernels that encode JPEGs.
struct EncodeKernels {
  explicit EncodeKernels(Device& device);

  cl_kernel from_rgb;
  cl_kernel fdct;
  cl_kernel count_symbols;
  cl_kernel measure_blocks;
  cl_kernel pack_blocks;
  cl_kernel count_stuffed;
  cl_kernel stuff;
};

/// The encoding of several JPEGs in one set of launches. It stops halfway, for the host to fit the
/// Huffman tables. That also tells the host how long each scan is, so no buffer is sized for the
/// worst case. The functions are called in order, and the queue must finish after each that starts
/// work.
class GroupEncoder {
 public:
  /// The encodings and the pinned memory are in use for as long as it lives.
  GroupEncoder(const EncodeKernels& kernels, Queue& queue, PinnedMemory& staging,
               std::span<const jpeg::Encoding* const> encodings);

  /// Where a whole picture is to be put, on the same queue, before start_counting().
  Band pixels(std::size_t index) const { return pixels_.band(index); }

  /// Transforms the pictures, and counts their symbols.
  void start_counting();

  /// The first only works on the host.
  void fit_tables();
  void start_packing();

  /// A scan, or nothing if the host must encode that picture. Unless it has an owner, its bytes lie
  /// in the pinned memory.
  std::vector<std::optional<jpeg::CodedScan>> take_scans();

 private:
  EncodeRecord record_of(const jpeg::Encoding& encoding);
  PackRecord choose_codes(std::size_t index);

  const EncodeKernels& kernels_;
  Queue& queue_;
  PinnedMemory& staging_;
  const std::span<const jpeg::Encoding* const> encodings_;
  std::vector<EncodeRecord> host_records_;
  SharedPictures pixels_;
  Allotter plane_bytes_, blocks_;
  std::size_t most_blocks_ = 0;
  std::size_t most_pixel_runs_ = 0;

  std::shared_ptr<Memory> records_, coefficients_, masks_, scans_;
  std::vector<PackRecord> host_packs_;
  Allotter chunks_;
  std::vector<std::optional<jpeg::CodedScan>> results_;

  // In the pinned memory: first the counts and the overflows, and later the scans and their ends.
  const jpeg::SymbolCounts* counts_ = nullptr;
  const uint* overflows_ = nullptr;
  std::span<const std::uint8_t> fetched_scans_;
  const uint* scan_ends_ = nullptr;
};

}  // namespace pixwind::opencl
