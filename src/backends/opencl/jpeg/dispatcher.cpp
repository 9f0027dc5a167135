#include "backends/opencl/jpeg/dispatcher.h"

#include "core/device_wait.h"

namespace pixwind::opencl {
namespace {

// These gave the fastest batches in bench/gpu_files.py. Huffman decoding leaves most of a GPU idle,
// so the kernels of several lanes run side by side. Only the first two start on a group that is not
// full.
constexpr std::size_t kMostLanes = 8;
constexpr std::size_t kEagerLanes = 2;
constexpr std::size_t kMostGroupJobs = 32;
constexpr std::int64_t kMostGroupBytes = 64 << 20;

// Each job that is let in has a thread, which waits.
constexpr int kMostAdmittedJobs = 128;

}  // namespace

// A job takes about three times its `bytes` while it runs, with the codecs' planes and
// coefficients.
JpegDispatcher::JpegDispatcher(Device& device)
    : device_(device),
      most_lanes_(device.facts().is_gpu ? kMostLanes : 2),
      most_admitted_bytes_(std::min(device.facts().memory_bytes / 8, std::int64_t{2} << 30)) {
  idle_lanes_.reserve(most_lanes_);
}

DecodeKernels& JpegDispatcher::decode_kernels() {
  const std::lock_guard lock(building_mutex_);
  return decode_kernels_ ? *decode_kernels_ : decode_kernels_.emplace(device_);
}

const EncodeKernels& JpegDispatcher::encode_kernels() {
  const std::lock_guard lock(building_mutex_);
  return encode_kernels_ ? *encode_kernels_ : encode_kernels_.emplace(device_);
}

int JpegDispatcher::held_back() {
  const std::lock_guard lock(mutex_);
  return held_back_;
}

void JpegDispatcher::run(JpegJob& job, std::int64_t bytes) {
  const auto ticket = std::make_shared<Ticket>(job, bytes);
  std::unique_lock lock(mutex_);
  // A thread that waits here still counts as working, which keeps a batch from starting more files.
  ++held_back_;
  has_room_.wait(lock, [&] {
    return admitted_jobs_ == 0 ||
           (admitted_jobs_ < kMostAdmittedJobs && admitted_bytes_ + bytes <= most_admitted_bytes_);
  });
  --held_back_;
  waiting_.push_back(ticket);
  ++admitted_jobs_;
  admitted_bytes_ += bytes;
  lock.unlock();

  const DeviceWait waiting;
  lock.lock();
  call_leader();
  ticket->called.wait(
      lock, [&] { return ticket->is_over || (may_start_group() && waiting_.front() == ticket); });
  ticket->is_over ? lock.unlock() : lead(lock);
  if (ticket->error) std::rethrow_exception(ticket->error);
}

// Of the jobs at the head of the queue, of which there is one at least.
std::size_t JpegDispatcher::group_size() const {
  std::size_t size = 1;
  for (std::int64_t bytes = waiting_[0]->bytes; size < std::min(waiting_.size(), kMostGroupJobs);
       ++size) {
    const bool is_timed =
        waiting_[0]->job.data.times != nullptr || waiting_[size]->job.data.times != nullptr;
    if (is_timed || (bytes += waiting_[size]->bytes) > kMostGroupBytes) break;
  }
  return size;
}

// A group costs the driver as much whatever its size. So once the device has work, jobs pile up for
// a full one.
bool JpegDispatcher::may_start_group() const {
  if (waiting_.empty() || busy_lanes_ == most_lanes_) return false;
  return busy_lanes_ < kEagerLanes || waiting_.size() >= kMostGroupJobs ||
         group_size() < waiting_.size();
}

void JpegDispatcher::call_leader() {
  if (may_start_group()) waiting_.front()->called.notify_one();
}

// Returns with the lock released.
void JpegDispatcher::lead(std::unique_lock<std::mutex>& lock) {
  const auto end = waiting_.begin() + static_cast<std::ptrdiff_t>(group_size());
  const std::vector<std::shared_ptr<Ticket>> group(waiting_.begin(), end);
  waiting_.erase(waiting_.begin(), end);
  std::unique_ptr<Lane> lane;
  if (!idle_lanes_.empty()) {
    lane = std::move(idle_lanes_.back());
    idle_lanes_.pop_back();
  }
  ++busy_lanes_;
  call_leader();
  const bool is_crowded = admitted_jobs_ > 1;
  lock.unlock();

  std::exception_ptr error;
  try {
    std::vector<JpegJob*> jobs;
    jobs.reserve(group.size());
    for (const auto& ticket : group) jobs.push_back(&ticket->job);
    if (!lane) lane = std::make_unique<Lane>(device_);
    lane->run(jobs, is_crowded);
  } catch (...) {
    error = std::current_exception();
    lane.reset();  // its queue may be of no more use
  }

  lock.lock();
  if (lane) idle_lanes_.push_back(std::move(lane));
  --busy_lanes_;
  call_leader();
  for (const auto& ticket : group) {
    --admitted_jobs_;
    admitted_bytes_ -= ticket->bytes;
    ticket->error = error;
    ticket->is_over = true;
  }
  // Waking a group takes long, and other threads must be able to queue their jobs meanwhile.
  lock.unlock();
  has_room_.notify_all();
  for (const auto& ticket : group) ticket->called.notify_one();
}

}  // namespace pixwind::opencl
