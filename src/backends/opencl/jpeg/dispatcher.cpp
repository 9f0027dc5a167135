#include "backends/opencl/jpeg/dispatcher.h"

#include "core/device_wait.h"

namespace pixwind::opencl {
namespace {

int knob(const char* name, int value) {
  const char* v = std::getenv(name);
  return v ? std::atoi(v) : value;
}

// All four are from the batches of bench/gpu_files.py on an H100. Huffman decoding leaves most of a
// GPU idle, so several lanes' kernels run side by side.
const std::size_t kMostLanes = knob("K_LANES", 8);
const std::size_t kMostGroupJobs = knob("K_GROUP", 32);
const std::int64_t kMostGroupBytes = std::int64_t{knob("K_GROUPMB", 64)} << 20;

// Each job that is let in has a thread, which waits.
const int kMostAdmittedJobs = knob("K_JOBS", 128);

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
  Ticket ticket{job, bytes};
  std::unique_lock lock(mutex_);
  // A thread that waits here still counts as working, which keeps a batch from starting more files.
  ++held_back_;
  has_room_.wait(lock, [&] {
    return admitted_jobs_ == 0 ||
           (admitted_jobs_ < kMostAdmittedJobs && admitted_bytes_ + bytes <= most_admitted_bytes_);
  });
  --held_back_;
  waiting_.push_back(&ticket);
  ++admitted_jobs_;
  admitted_bytes_ += bytes;
  lock.unlock();

  const DeviceWait waiting;
  lock.lock();
  ticket.called.wait(lock, [&] {
    return ticket.is_over ||
           (busy_lanes_ < most_lanes_ && !waiting_.empty() && waiting_.front() == &ticket);
  });
  if (!ticket.is_over) lead(lock);
  lock.unlock();
  if (ticket.error) std::rethrow_exception(ticket.error);
}

std::vector<JpegDispatcher::Ticket*> JpegDispatcher::take_group() {
  std::vector<Ticket*> group{waiting_.front()};
  std::int64_t bytes = group[0]->bytes;
  while (group.size() < std::min(waiting_.size(), kMostGroupJobs)) {
    Ticket* const next = waiting_[group.size()];
    const bool is_timed = group[0]->job.data.times != nullptr || next->job.data.times != nullptr;
    if (is_timed || (bytes += next->bytes) > kMostGroupBytes) break;
    group.push_back(next);
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(group));
  return group;
}

void JpegDispatcher::lead(std::unique_lock<std::mutex>& lock) {
  const std::vector<Ticket*> group = take_group();
  std::unique_ptr<Lane> lane;
  if (!idle_lanes_.empty()) {
    lane = std::move(idle_lanes_.back());
    idle_lanes_.pop_back();
  }
  if (++busy_lanes_ < most_lanes_ && !waiting_.empty()) waiting_.front()->called.notify_one();
  const bool is_crowded = admitted_jobs_ > 1 && knob("K_SLEEP", 1);
  lock.unlock();

  std::exception_ptr error;
  try {
    std::vector<JpegJob*> jobs;
    jobs.reserve(group.size());
    for (Ticket* ticket : group) jobs.push_back(&ticket->job);
    if (!lane) lane = std::make_unique<Lane>(device_);
    lane->run(jobs, is_crowded);
  } catch (...) {
    error = std::current_exception();
    lane.reset();  // its queue may be of no more use
  }

  lock.lock();
  if (lane) idle_lanes_.push_back(std::move(lane));
  --busy_lanes_;
  if (!waiting_.empty()) waiting_.front()->called.notify_one();
  for (Ticket* ticket : group) {
    --admitted_jobs_;
    admitted_bytes_ -= ticket->bytes;
    ticket->error = error;
    ticket->is_over = true;
    ticket->called.notify_one();
  }
  has_room_.notify_all();
}

}  // namespace pixwind::opencl
