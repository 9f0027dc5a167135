#pragma once

#include <functional>
#include <optional>

#include "backends/backend.h"

namespace pixwind::remote {

/// What a running server has said of itself.
struct ServerInfo {
  std::string path;  ///< Of its socket.
  std::string name;  ///< As Backend::name().
  int device_index;
  std::string gpu_identity;  ///< As in DeviceRates; empty for a CPU runtime.
  std::int64_t largest_band_bytes;
};

/// Nothing if none of this user's, and of this version, answers. The process remembers the answer
/// for a second, and a server that has failed it for ten.
std::optional<ServerInfo> find_server();

/// How a client behaves toward its server.
struct ClientOptions {
  /// Opens the back end that does whatever the server does not, if that comes about.
  std::function<std::shared_ptr<Backend>()> fallback;

  /// Whether to wait while the server builds kernels. If not, they are there for the next run.
  bool waits_for_kernels = true;

  /// Told once if the server fails. It may be empty.
  std::function<void(const std::string&)> warn;
};

/// A back end that sends its work to the server. A server that is killed or stuck costs it a
/// bounded wait, and no result. Its pictures stay in host memory, where it also takes their
/// statistics.
std::shared_ptr<Backend> open(ServerInfo server, ClientOptions options);

}  // namespace pixwind::remote
