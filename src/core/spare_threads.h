#pragma once

#include <functional>

namespace pixwind {

/// Starts `task`, which must not throw, on a thread of its own. That is one which an earlier task
/// has left, if there is any: a batch of small pictures keeps a hundred threads waiting for a GPU,
/// and making them anew would take as long as its work. The threads belong to the process, and
/// sleep when idle. Throws std::system_error if the system gives no thread.
void start_on_spare_thread(std::function<void()> task);

}  // namespace pixwind
