#include "platform/temporary.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "platform/system.h"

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

// A child must not find the mutex locked by a thread that it lacks.
[[maybe_unused]] const bool kSlotsSurviveForks =
    (system::around_fork([] { slots_mutex.lock(); }, [] { slots_mutex.unlock(); }), true);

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

/// False if a handler has claimed it.
bool delist(TemporarySlot* slot) noexcept {
  auto live = TemporarySlot::Live;
  if (!slot->state.compare_exchange_strong(live, TemporarySlot::Idle)) return false;
  const std::lock_guard lock(slots_mutex);
  slot->next_idle = std::exchange(idle_slots, slot);
  return true;
}

/// With its slash; empty for the current folder.
std::string folder_of(const std::string& path) {
  return path.substr(0, path.rfind('/') + 1);
}

std::string link_to(const Descriptor& opened) {
  return fmt::format("/proc/self/fd/{}", opened.get());
}

}  // namespace

Temporary::Temporary(std::string target, std::string name, unsigned mode, Descriptor& opened)
    : target_(std::move(target)), name_(std::move(name)) {
  opened =
      Descriptor(open((folder_of(target_) + ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode));
  if (opened && exists(link_to(opened))) {
    slot_ = enlist(path_);
    return;
  }
  claim_name([&] {
    opened = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    return static_cast<bool>(opened);
  });
}

Temporary::~Temporary() {
  if (slot_ == nullptr) return;
  if (!path_.empty()) unlink(path_.c_str());
  delist(slot_);
}

void Temporary::keep(const Descriptor& opened) {
  // One that remove_all() has claimed stays without a name, and so cannot replace its target.
  if (!path_.empty() || !delist(std::exchange(slot_, nullptr))) return;
  const std::string link = link_to(opened);
  claim_name([&] {
    return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) == 0;
  });
}

void Temporary::claim_name(const std::function<bool()>& create) {
  for (;;) {
    const auto ticks = std::chrono::steady_clock::now().time_since_epoch().count();
    path_ = fmt::format("{}.pixwind-{:x}-{:x}.tmp", folder_of(target_), getpid(), ticks);
    slot_ = enlist(path_);  // first, so that the file never exists unlisted
    if (create()) return;
    const int cause = errno;
    delist(std::exchange(slot_, nullptr));
    errno = cause;
    if (cause != EEXIST && cause != EINTR) fail_with_errno(name_, "create");
  }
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
