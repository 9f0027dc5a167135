#pragma once

#include <map>

#include "backends/opencl/jpeg/records.h"
#include "jpeg/frame.h"

namespace pixwind::opencl {

/// The kernels that decode JPEGs. All but the IDCTs are built at once. Threads may use it at once.
class DecodeKernels {
 public:
  explicit DecodeKernels(Device& device);

  /// Each size is built when it is first asked for.
  cl_kernel idct(int side);

  cl_kernel count_chunks;
  cl_kernel unstuff;
  cl_kernel settle;
  cl_kernel count_blocks;
  cl_kernel locate_blocks;
  cl_kernel to_rgb;

 private:
  Device& device_;
  std::mutex mutex_;
  std::map<int, cl_kernel> idcts_;
};

/// The decoding of several JPEGs in one set of launches. A flaw in one harms no other.
class GroupDecoder {
 public:
  /// Reads the files into `staging`, which is in use for as long as it lives.
  GroupDecoder(Queue& queue, PinnedMemory& staging, std::span<const jpeg::Frame* const> frames);

  /// Adds the decoding to the queue.
  void start(DecodeKernels& kernels);

  /// A frame's whole picture, for later work on the same queue.
  Band pixels(std::size_t index) const { return pixels_.band(index); }

  /// Adds the download of the flaws to the queue. Once that has finished, is_decoded() tells
  /// whether a frame's pixels are right.
  void fetch_flaws();
  bool is_decoded(std::size_t index) const;

 private:
  /// What the pictures take of each buffer, and the most that one needs of each launch.
  struct Sizes {
    Allotter scan_bytes, chunks, piece_groups, intervals, blocks, plane_bytes;
    std::size_t most_scan_bytes = 0;
    std::size_t most_pixel_runs = 0;
    std::size_t most_block_bytes = 0;  ///< Of a picture's mean block.
    std::map<int, std::size_t> most_blocks_by_side;
  };

  DecodeRecord record_of(const jpeg::Frame& frame);

  Queue& queue_;
  const std::size_t count_;
  Sizes sizes_;
  SharedPictures pixels_;
  std::span<const std::byte> staged_scans_, staged_records_, staged_tables_;
  std::shared_ptr<Memory> flaws_;
  uint* fetched_flaws_ = nullptr;
};

}  // namespace pixwind::opencl
