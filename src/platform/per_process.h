#pragma once

#include <atomic>

#include "platform/system.h"

namespace pixwind {

/// The process's one T. A forked child has none of its parent's threads, and may find their locks
/// taken, so it gets a new one. They are never destroyed: threads and drivers may outlive main().
template <class T>
T& per_process() {
  struct Instance {
    int process = system::process_id();
    T value;
  };
  static std::atomic<Instance*> current{nullptr};
  Instance* known = current.load();
  while (known == nullptr || known->process != system::process_id()) {
    auto* fresh = new Instance;
    if (current.compare_exchange_strong(known, fresh)) return fresh->value;
    delete fresh;
  }
  return known->value;
}

}  // namespace pixwind
