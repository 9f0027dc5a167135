#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "platform/descriptor.h"

/// Unix sockets between processes of one user. Failures are ErrorCode::Io.
namespace pixwind::io {

/// Called about every 10 ms while a socket waits for its peer. It throws to give up.
using Patience = std::function<void()>;

/// One end of a connection, whose other end belongs to the same user.
class Socket {
 public:
  /// Nothing if no process of this user listens there, or it has no room for another connection.
  static std::optional<Socket> connect(const std::string& path);

  /// A descriptor may go along with the first byte.
  void send(std::span<const std::byte> bytes, const Descriptor* along, const Patience& patience);

  /// Fills `bytes`, and returns the descriptor that came with them, if one did.
  Descriptor receive(std::span<std::byte> bytes, const Patience& patience);

 private:
  friend class Listener;
  explicit Socket(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}

  void wait_for(short event, const Patience& patience) const;

  Descriptor descriptor_;
};

/// A socket's file, which only this user may connect to. It is removed at the end.
class Listener {
 public:
  /// Replaces the file of a listener that has gone. Fails if the path is anything else.
  explicit Listener(std::string path);
  ~Listener();
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  /// Sleeps until a process of this user connects; others are turned away. Nothing after
  /// shut_down().
  std::optional<Socket> accept();

  /// Any thread may call it.
  void shut_down();

  /// Removes the file of the process's latest listener. Async-signal-safe.
  static void remove_file() noexcept;

 private:
  const std::string path_;
  Descriptor descriptor_;
};

/// XDG_RUNTIME_DIR, or else /run/user/UID.
std::string runtime_folder();

}  // namespace pixwind::io
