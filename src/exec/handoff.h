#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "core/watch.h"

namespace pixwind::exec {

/// A short queue between two threads, which makes the faster one wait.
template <class T>
class Handoff {
 public:
  /// False if the queue is closed.
  bool put(T item) {
    std::unique_lock lock(mutex_);
    wait_watching(changed_, lock, [&] { return closed_ || items_.size() < kDepth; });
    if (closed_) return false;
    items_.push_back(std::move(item));
    changed_.notify_all();
    return true;
  }

  /// Nothing once the queue is closed and empty.
  std::optional<T> take() {
    std::unique_lock lock(mutex_);
    wait_watching(changed_, lock, [&] { return closed_ || !items_.empty(); });
    if (items_.empty()) return std::nullopt;
    T item = std::move(items_.front());
    items_.pop_front();
    changed_.notify_all();
    return item;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  static constexpr std::size_t kDepth = 1;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<T> items_;
  bool closed_ = false;
};

}  // namespace pixwind::exec
