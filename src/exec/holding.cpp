#include "exec/holding.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "base/fail.h"
#include "core/watch.h"
#include "platform/per_process.h"
#include "platform/system.h"

namespace pixwind::exec {
namespace {

std::atomic<std::int64_t> held_bytes;

struct Reserved {
  std::mutex mutex;
  std::condition_variable left;
  std::int64_t bytes = 0;
};

Band spilled(const Layout& layout, std::int64_t bytes) {
  void* const pages = system::map_temporary_file(bytes);
  return {.rows = {0, layout.height},
          .view = {pages, layout, padded_stride_bytes(layout)},
          .owner = {pages, [bytes](void* mapped) { system::unmap_pages(mapped, bytes); }},
          .page_out = [pages, bytes] { system::set_pages_aside(pages, bytes); }};
}

}  // namespace

Band allocate_held(const Layout& layout, const Limits& limits, Backend* backend) {
  const std::int64_t bytes = padded_stride_bytes(layout) * layout.height;
  const bool fits = (held_bytes += bytes) <= limits.memory_bytes;
  // This owns nothing. Its deleter gives the bytes back when the band goes, or if allocating
  // throws.
  std::shared_ptr<void> claim(nullptr, [bytes](void*) { held_bytes -= bytes; });
  if (!fits) {
    if (bytes <= limits.disk_bytes) return spilled(layout, bytes);
    fail(ErrorCode::Limit,
         "a {} picture: needs {} bytes at once, past the memory limit of {} and the disk limit of "
         "{}",
         plan::describe(layout), bytes, limits.memory_bytes, limits.disk_bytes);
  }
  const Span rows{0, layout.height};
  Band band = backend != nullptr ? backend->allocate(layout, rows) : Band::allocate(layout, rows);
  band.owner = std::make_shared<std::pair<std::shared_ptr<void>, std::shared_ptr<void>>>(
      std::move(band.owner), std::move(claim));
  return band;
}

MemoryReservation::MemoryReservation(std::int64_t bytes, const Limits& limits) : bytes_(bytes) {
  Reserved& reserved = per_process<Reserved>();
  std::unique_lock lock(reserved.mutex);
  wait_watching(reserved.left, lock, [&] {
    return reserved.bytes == 0 || reserved.bytes + bytes <= limits.memory_bytes;
  });
  reserved.bytes += bytes;
}

MemoryReservation::~MemoryReservation() {
  Reserved& reserved = per_process<Reserved>();
  const std::lock_guard lock(reserved.mutex);
  reserved.bytes -= bytes_;
  reserved.left.notify_all();
}

}  // namespace pixwind::exec
