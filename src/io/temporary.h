#pragma once

#include <string>

#include "io/descriptor.h"

namespace pixwind::io {

struct TemporarySlot;

/// A hidden file beside `target`, which is removed unless it takes the target's place.
class Temporary {
 public:
  /// Creates the file, with the permission bits `mode` less the umask, and opens it as `opened`.
  /// `name` is the subject of messages.
  Temporary(std::string target, std::string name, unsigned mode, Descriptor& opened);
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  void replace_target();

  /// Removes the file of every live Temporary. Async-signal-safe.
  static void remove_all() noexcept;

 private:
  std::string target_;
  std::string name_;
  std::string path_;
  TemporarySlot* slot_ = nullptr;  // null once the file has been renamed
};

}  // namespace pixwind::io
