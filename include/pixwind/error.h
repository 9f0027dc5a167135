#pragma once

#include <stdexcept>
#include <string>

namespace pixwind {

enum class ErrorCode {
  Usage,      ///< An unknown option, or an argument that is malformed or out of range.
  Io,         ///< A file could not be opened, read or written.
  Format,     ///< A file is damaged, or of a kind that pixwind does not read or write.
  Limit,      ///< A picture, or the memory that it needs, is past a limit.
  Device,     ///< The device asked for is missing, or failed.
  Cancelled,  ///< The caller stopped the run, through RunOptions.
};

/// The one exception type of the library. `what()` is one line that names the file or option and
/// the cause; only an OpenCL build failure adds more lines, with the compiler's log.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, int system_error = 0)
      : std::runtime_error(message), code_(code), system_error_(system_error) {}

  ErrorCode code() const noexcept { return code_; }

  /// The `errno` behind an Io error, or 0.
  int system_error() const noexcept { return system_error_; }

 private:
  ErrorCode code_;
  int system_error_;
};

}  // namespace pixwind
