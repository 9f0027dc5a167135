#pragma once

#include <functional>

namespace pixwind::exec {

/// What the threads of a batch do.
struct BatchWork {
  /// Does one item. It is called on several threads at once, in the order of the numbers from 0,
  /// and does not throw.
  std::function<void(int index)> work;

  /// Told on the calling thread of each item that is done, within 10 ms.
  std::function<void(int index)> report;

  /// Called on the calling thread before any item, and then at least every 10 ms.
  std::function<void()> poll;

  /// Called once if either of those throws, to hurry the items that have begun. No others then
  /// begin, and the exception is passed on when they have ended.
  std::function<void()> stop;
};

/// Works through `count` items, with at most `cores` threads starting new ones at a time.
///
/// A thread that only waits for a device (core/device_wait.h) gives up its core, and another thread
/// begins the next item. So a few cores keep many files on a GPU, and there are no more threads
/// than that takes.
void run_batch(int count, int cores, const BatchWork& work);

}  // namespace pixwind::exec
