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

std::string link_to(const Descriptor& opened) {
  return fmt::format("/proc/self/fd/{}", opened.get());
}

}  // namespace

std::string folder_of(const std::string& path) {
  return path.substr(0, path.rfind('/') + 1) + ".";
}

Temporary::Temporary(std::string folder, std::string name, unsigned mode)
    : folder_(std::move(folder)),
      name_(std::move(name)),
      file_(open(folder_.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, mode)) {
  if (file_ && exists(link_to(file_))) {
    slot_ = enlist(path_);
    return;
  }
  const bool created = claim_name([&] {
    file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    return static_cast<bool>(file_);
  });
  if (!created) fail_with_errno(name_, "create");
}

Temporary::~Temporary() {
  if (slot_ == nullptr) return;
  file_.close();  // first, since NFS would keep an open file under another name
  if (!path_.empty()) unlink(path_.c_str());
  delist(slot_);
}

void Temporary::check_not_removed() const {
  errno = ENOENT;
  if (slot_ != nullptr && slot_->state == TemporarySlot::Claimed) fail_with_errno(name_, "write");
}

bool Temporary::claim_name(const std::function<bool()>& create) {
  for (;;) {
    const auto ticks = std::chrono::steady_clock::now().time_since_epoch().count();
    path_ = fmt::format("{}/.pixwind-{:x}-{:x}.tmp", folder_, getpid(), ticks);
    TemporarySlot* slot = enlist(path_);  // first, so that the file never exists unlisted
    const bool created = create();
    const int cause = errno;
    if (created) std::swap(slot, slot_);
    if (slot != nullptr) delist(slot);
    if (created) return true;
    path_.clear();
    errno = cause;
    if (cause != EEXIST && cause != EINTR) return false;
  }
}

bool Temporary::move_to(const std::string& target) {
  check_not_removed();
  // A network file system reports a failed write only when a descriptor of the file is closed.
  if (!Descriptor(fcntl(file_.get(), F_DUPFD_CLOEXEC, 0)).close()) fail_with_errno(name_, "write");
  const auto link_as = [link = link_to(file_)](const std::string& path) {
    return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  // A link replaces nothing, so a file that exists needs a hidden name for a moment, and a rename.
  if (!path_.empty() || !link_as(target)) {
    if (path_.empty() && (errno != EEXIST || !claim_name([&] { return link_as(path_); })))
      return false;
    if (std::rename(path_.c_str(), target.c_str()) != 0) return false;
  }
  delist(std::exchange(slot_, nullptr));
  return true;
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
