#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace pixwind {

/// How serve() runs.
struct ServerOptions {
  /// "opencl" or "opencl:N". Empty and "auto" mean "opencl", the best OpenCL device.
  std::string device;

  /// Empty means PIXWIND_SOCKET, else pixwind.sock in the user's runtime folder.
  std::string socket;

  int threads = 0;  ///< For moving one request's pixels, as in RunOptions.

  /// Called once clients can connect, with the device's name and the socket's path.
  std::function<void(const std::string& device, const std::string& socket)> on_ready;

  /// Told of requests that were refused or failed. Calls come from other threads, one at a time.
  std::function<void(const std::string&)> on_warning;

  std::stop_token stop;
};

/// Holds an OpenCL device open for this user's other processes, so that they need not start a
/// driver. Their runs under "auto" and "opencl" find it by its socket. It is given plans and bytes,
/// and opens no file for them.
///
/// Returns once it is stopped and its requests are done. Throws Error if the device or the socket
/// cannot be had. After a device error it opens the device anew, so the process should keep no
/// DeviceImage on it.
void serve(const ServerOptions& options = {});

}  // namespace pixwind
