#pragma once

#include <functional>
#include <string>

#include "platform/descriptor.h"

namespace pixwind::io {

struct TemporarySlot;

/// A file that is removed unless it takes the place of another. Where the file system allows, it
/// has no name until then, so that even a killed process leaves nothing. Elsewhere it has a hidden
/// one.
class Temporary {
 public:
  /// Creates the file in `folder`, with the permission bits `mode` less the umask. `name` is the
  /// subject of messages.
  Temporary(std::string folder, std::string name, unsigned mode);
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  /// Open for reading and writing.
  const Descriptor& file() const { return file_; }

  /// Throws ErrorCode::Io if remove_all() has been called since it was made.
  void check_not_removed() const;

  /// Gives it the path `target`, in place of any file there. False, with errno set, if the system
  /// refuses; it can then still be read.
  bool move_to(const std::string& target);

  /// Removes the file of every live Temporary. Async-signal-safe.
  static void remove_all() noexcept;

 private:
  /// Calls `create` with one fresh name after another, until it no longer finds the name taken.
  bool claim_name(const std::function<bool()>& create);

  std::string folder_;
  std::string name_;
  std::string path_;               // empty while it has no name
  TemporarySlot* slot_ = nullptr;  // null once the file has been moved
  Descriptor file_;
};

/// The folder that a path lies in: "." for a bare name.
std::string folder_of(const std::string& path);

}  // namespace pixwind::io
