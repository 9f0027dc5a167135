#include "platform/descriptor.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/fail.h"

namespace pixwind::io {

bool Descriptor::close() noexcept {
  const int number = std::exchange(number_, -1);
  return number < 0 || ::close(number) == 0 || errno == EINTR;
}

bool exists(const std::string& path) {
  struct stat status;
  return lstat(path.c_str(), &status) == 0;
}

std::string printable(std::string_view path) {
  std::string text(path);
  for (char& c : text) {
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') c = '?';
  }
  return text.empty() ? "''" : text;
}

void fail_with_errno(std::string_view name, std::string_view verb) {
  const int number = errno;
  throw Error(ErrorCode::Io,
              fmt::format("{}: cannot {}: {}", name, verb, std::generic_category().message(number)),
              number);
}

}  // namespace pixwind::io
