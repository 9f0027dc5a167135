#pragma once

#include "backends/jpeg_program.h"
#include "backends/opencl/compiled_segment.h"
#include "backends/opencl/jpeg/decoder.h"
#include "backends/opencl/jpeg/encoder.h"

namespace pixwind::opencl {

/// A JpegPass with all that a Lane needs to do it.
struct JpegJob {
  const JpegPass& pass;
  const CompiledSegment& steps;
  DecodeKernels* decode_kernels;        ///< Null if it has no frame.
  const EncodeKernels* encode_kernels;  ///< Null if it has no encoding.
  JpegPassData& data;

  bool succeeded = false;  ///< As JpegProgram::run() returns it.
};

/// A queue with its pinned memory, which takes one group of jobs at a time from their files' bytes
/// to their results. Several lanes keep the host, the bus and the device busy at once.
class Lane {
 public:
  explicit Lane(Device& device);

  /// The jobs share the launches of their codecs. Timed ones come alone. With `is_crowded`, other
  /// threads need the cores, so this one sleeps while it waits.
  void run(std::span<JpegJob* const> jobs, bool is_crowded);

 private:
  /// Pinned memory that a scan may keep, with the queue that it is mapped on.
  struct LentStaging {
    std::shared_ptr<Queue> queue;
    PinnedMemory memory;
  };

  void enqueue_steps(const JpegJob& job, std::span<const Band> inputs, const Band& output);
  void keep_bytes(jpeg::CodedScan& scan, bool is_crowded);

  Device& device_;
  std::shared_ptr<Queue> queue_;
  PinnedMemory decoder_staging_;
  std::shared_ptr<LentStaging> encoder_staging_;
};

}  // namespace pixwind::opencl
