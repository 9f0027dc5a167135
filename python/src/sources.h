#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "buffers.h"

namespace pixwind::python {

/// The warnings of an open file, which wait for the call that decodes it.
struct Mailbox {
  std::mutex mutex;
  std::vector<std::string> warnings;

  void post(const std::string& warning) {
    const std::lock_guard lock(mutex);
    warnings.push_back(warning);
  }

  void deliver(const RunOptions& to) {
    const std::lock_guard lock(mutex);
    for (const std::string& warning : std::exchange(warnings, {})) to.on_warning(warning);
  }
};

/// An input, with what keeps it valid.
struct Source {
  Input input;
  std::shared_ptr<const Borrowed> memory;  ///< What it reads of Python's.
  std::shared_ptr<Mailbox> mailbox;        ///< Of the file that it is a page of.
};

using Sources = std::vector<Source>;

}  // namespace pixwind::python
