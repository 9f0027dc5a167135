#pragma once

#include <functional>
#include <string>

#include "platform/descriptor.h"

namespace pixwind::io {

struct TemporarySlot;

/// A hidden file beside `target`, which is removed unless it takes the target's place. Where the
/// file system allows, it has no name while it is open, so even a killed process leaves nothing.
class Temporary {
 public:
  /// Creates the file, with the permission bits `mode` less the umask, and opens it as `opened`.
  /// `name` is the subject of messages.
  Temporary(std::string target, std::string name, unsigned mode, Descriptor& opened);
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  /// Called before `opened` is closed, if the file is to outlast that.
  void keep(const Descriptor& opened);

  void replace_target();

  /// Removes the file of every live Temporary. Async-signal-safe.
  static void remove_all() noexcept;

 private:
  /// Calls `create` with one fresh name after another, until it no longer finds the name taken.
  void claim_name(const std::function<bool()>& create);

  std::string target_;
  std::string name_;
  std::string path_;               // empty while it has no name
  TemporarySlot* slot_ = nullptr;  // null once the file has been renamed
};

}  // namespace pixwind::io
