#pragma once

#include <condition_variable>
#include <deque>

#include "backends/opencl/jpeg/lane.h"

namespace pixwind::opencl {

/// Gathers the JPEG passes of all threads for one device, so that small pictures share launches.
///
/// It has no thread of its own, and never waits for a group to fill. When a lane is free, the
/// thread of the oldest job takes the jobs that have piled up behind it, and does them all.
class JpegDispatcher {
 public:
  explicit JpegDispatcher(Device& device);

  /// Each is built when it is first asked for.
  DecodeKernels& decode_kernels();
  const EncodeKernels& encode_kernels();

  /// Returns when the job is done. `bytes` is about what its pictures take on the device. A device
  /// error fails every job of its group.
  void run(JpegJob& job, std::int64_t bytes);

  /// How many threads wait to be let in, because the device has all the work that it may hold.
  int held_back();

 private:
  struct Ticket {
    Ticket(JpegJob& own, std::int64_t size) : job(own), bytes(size) {}

    JpegJob& job;
    std::int64_t bytes;
    bool is_over = false;
    std::exception_ptr error;
    std::condition_variable called;
  };

  std::size_t group_size() const;
  bool may_start_group() const;
  void call_leader();
  void lead(std::unique_lock<std::mutex>& lock);

  Device& device_;
  const std::size_t most_lanes_;
  const std::int64_t most_admitted_bytes_;

  std::mutex building_mutex_;
  std::optional<DecodeKernels> decode_kernels_;
  std::optional<EncodeKernels> encode_kernels_;

  std::mutex mutex_;
  std::condition_variable has_room_;
  int held_back_ = 0;
  int admitted_jobs_ = 0;
  std::int64_t admitted_bytes_ = 0;
  std::deque<std::shared_ptr<Ticket>> waiting_;
  std::vector<std::unique_ptr<Lane>> idle_lanes_;
  std::size_t busy_lanes_ = 0;
};

}  // namespace pixwind::opencl
