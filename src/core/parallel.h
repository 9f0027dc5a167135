#pragma once

#include <functional>

namespace pixwind {

/// Calls `task(index, slot)` for every index in [0, count), on at most `threads` threads, the
/// caller's among them. `slot` is below `threads`, and no two running calls share one, so it can
/// pick a thread's scratch memory. The first exception stops the remaining tasks and is rethrown.
/// Tasks work under the caller's Watch, which is checked after each.
///
/// The helper threads belong to the process: they start on first need and sleep when idle. Any
/// number of threads, and tasks themselves, may call this at once.
void parallel_for(int count, int threads, const std::function<void(int index, int slot)>& task);

}  // namespace pixwind
