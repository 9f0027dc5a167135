#include "io/temporary.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <mutex>

namespace pixwind::io {

/// A signal handler may walk the slots at any moment, so they are reused but never freed, and one
/// that a handler has claimed is never touched again.
struct TemporarySlot {
  enum State { Idle, Live, Claimed };

  std::atomic<State> state{Idle};
  std::string path;
  pid_t process = 0;  // a forked child must leave its parent's files alone
  TemporarySlot* next = nullptr;
  TemporarySlot* next_idle = nullptr;
};

namespace {

std::atomic<TemporarySlot*> all_slots{nullptr};
std::mutex slots_mutex;
TemporarySlot* idle_slots = nullptr;

TemporarySlot* enlist(const std::string& path) {
  const std::lock_guard lock(slots_mutex);
  if (idle_slots == nullptr) {
    idle_slots = new TemporarySlot;
    idle_slots->next = all_slots;
    all_slots = idle_slots;
  }
  idle_slots->path = path;
  idle_slots->process = getpid();
  idle_slots->state = TemporarySlot::Live;
  return std::exchange(idle_slots, idle_slots->next_idle);
}

void delist(TemporarySlot* slot) noexcept {
  auto live = TemporarySlot::Live;
  if (!slot->state.compare_exchange_strong(live, TemporarySlot::Idle)) return;
  const std::lock_guard lock(slots_mutex);
  slot->next_idle = std::exchange(idle_slots, slot);
}

}  // namespace

Temporary::Temporary(std::string target, std::string name, unsigned mode, Descriptor& opened)
    : target_(std::move(target)), name_(std::move(name)) {
  const std::string folder = target_.substr(0, target_.rfind('/') + 1);
  for (;;) {
    const auto ticks = std::chrono::steady_clock::now().time_since_epoch().count();
    path_ = fmt::format("{}.pixwind-{:x}-{:x}.tmp", folder, getpid(), ticks);
    slot_ = enlist(path_);  // first, so that the file never exists unlisted
    opened = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (opened) return;
    const int cause = errno;
    delist(slot_);
    errno = cause;
    if (cause != EEXIST && cause != EINTR) fail_with_errno(name_, "create");
  }
}

Temporary::~Temporary() {
  if (slot_ == nullptr) return;
  unlink(path_.c_str());
  delist(slot_);
}

void Temporary::replace_target() {
  if (std::rename(path_.c_str(), target_.c_str()) != 0) fail_with_errno(name_, "write");
  delist(std::exchange(slot_, nullptr));
}

void Temporary::remove_all() noexcept {
  const int saved_errno = errno;
  for (TemporarySlot* slot = all_slots; slot != nullptr; slot = slot->next) {
    // A slot that is claimed already is unlinked again: this handler may have interrupted another.
    auto state = TemporarySlot::Live;
    slot->state.compare_exchange_strong(state, TemporarySlot::Claimed);
    if (state != TemporarySlot::Idle && slot->process == getpid()) unlink(slot->path.c_str());
  }
  errno = saved_errno;
}

}  // namespace pixwind::io
