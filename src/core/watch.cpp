#include "core/watch.h"

#include <utility>

namespace pixwind {
namespace {

thread_local Watch* current_watch = nullptr;

}  // namespace

Watch::Scope::Scope(Watch* watch) : outer_(std::exchange(current_watch, watch)) {}

Watch::Scope::~Scope() {
  current_watch = outer_;
}

Watch* Watch::current() {
  return current_watch;
}

void wait_watching(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                   const std::function<bool()>& is_over) {
  Watch* const watch = current_watch;
  if (watch == nullptr) return changed.wait(lock, is_over);
  while (!changed.wait_for(lock, std::chrono::milliseconds(10), is_over)) {
    lock.unlock();
    watch->poll();
    lock.lock();
  }
}

}  // namespace pixwind
