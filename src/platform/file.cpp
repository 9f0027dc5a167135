#include "platform/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <climits>
#include <csignal>
#include <filesystem>
#include <vector>

#include "base/text.h"
#include "platform/system.h"

namespace pixwind::io {
namespace {

/// While it lives, a closed pipe or the file size limit gives this thread an error and no signal.
class WriteSignalGuard {
 public:
  WriteSignalGuard() {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGPIPE);
    sigaddset(&signals_, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals_, &before_);
  }
  WriteSignalGuard(const WriteSignalGuard&) = delete;
  WriteSignalGuard& operator=(const WriteSignalGuard&) = delete;
  ~WriteSignalGuard() {
    const timespec no_wait{};
    sigtimedwait(&signals_, nullptr, &no_wait);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t signals_;
  sigset_t before_;
};

FileStatus status_from(const struct stat& status) {
  using Kind = FileStatus::Kind;
  return {S_ISREG(status.st_mode)   ? Kind::Regular
          : S_ISDIR(status.st_mode) ? Kind::Folder
                                    : Kind::Other,
          {status.st_dev, status.st_ino},
          status.st_size,
          {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}};
}

Descriptor opened_or_fail(int number, std::string_view name) {
  if (number < 0) fail_with_errno(name, "open");
  return Descriptor(number);
}

/// Whether it is /dev/fd/N or /proc/PID/fd/N.
bool stands_for_descriptor(std::string_view path) {
  const std::string_view folder = path.substr(0, path.rfind('/') + 1);
  return folder == "/dev/fd/" || (folder.starts_with("/proc/") && folder.ends_with("/fd/"));
}

/// False if one that matters could not be copied.
bool copy_extended_attributes(const std::string& path, const Descriptor& to) {
  constexpr std::size_t kLargest = 64 << 10;  // Linux's bound on the list of names, and on a value
  constexpr const char* kAccessList = "system.posix_acl_access";
  fremovexattr(to.get(), kAccessList);  // a new file inherits one from its folder
  if (listxattr(path.c_str(), nullptr, 0) <= 0) return true;
  std::string names(kLargest, '\0');
  names.resize(std::max<ssize_t>(listxattr(path.c_str(), names.data(), names.size()), 0));
  std::string value(kLargest, '\0');
  bool whole = true;
  for (const std::string_view name : split(names, {"\0", 1})) {
    // Capabilities and signatures vouch for the old contents.
    if (name == "security.capability" || name == "security.ima" || name == "security.evm") continue;
    const std::string key(name);
    const ssize_t size = getxattr(path.c_str(), key.c_str(), value.data(), value.size());
    const bool copied = size >= 0 && fsetxattr(to.get(), key.c_str(), value.data(), size, 0) == 0;
    // A security module may insist on labelling a new file itself.
    whole = whole && (copied || name.starts_with("security."));
  }
  return whole;
}

}  // namespace

std::optional<FileStatus> status_of(const std::string& path) {
  struct stat status;
  return stat(path.c_str(), &status) == 0 ? std::optional(status_from(status)) : std::nullopt;
}

FileStatus status_of(const Descriptor& file, std::string_view name) {
  struct stat status;
  if (fstat(file.get(), &status) != 0) fail_with_errno(name, "open");
  return status_from(status);
}

std::string follow_links(std::string path) {
  constexpr int kMostLinks = 40;  // the kernel's own bound
  std::string target(PATH_MAX, '\0');
  for (int hop = 0; hop < kMostLinks; ++hop) {
    if (stands_for_descriptor(path)) return "";
    const ssize_t length = readlink(path.c_str(), target.data(), target.size());
    if (length <= 0) break;
    path.resize(target[0] == '/' ? 0 : path.rfind('/') + 1);
    path.append(target, 0, length);
  }
  return path;
}

std::string canonical_path(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path canonical = fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
  return error || canonical.empty() ? path : canonical.native();
}

std::optional<int> named_descriptor(const std::string& path) {
  if (!path.starts_with("fd:") || exists(path)) return std::nullopt;
  int number = 0;
  const char* const end = path.data() + path.size();
  const auto [last, error] = std::from_chars(path.data() + 3, end, number);
  return error == std::errc{} && last == end ? std::optional(number) : std::nullopt;
}

bool may_write(const std::string& path) {
  return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

bool make_private_folder(const std::string& path) {
  const std::string folder = path + "/";
  if (may_write(folder)) return true;
  for (std::size_t end = 0; (end = folder.find('/', end + 1)) != std::string::npos;) {
    mkdir(folder.substr(0, end).c_str(), 0700);
  }
  return may_write(folder);
}

std::string temporary_folder() {
  return system::environment("MAGICK_TEMPORARY_PATH")
      .value_or(system::environment("TMPDIR").value_or("/tmp"));
}

std::int64_t descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<std::int64_t>(std::min<rlim_t>(limit.rlim_cur, INT_MAX));
}

Descriptor open_to_read(const std::string& path, std::string_view name) {
  return opened_or_fail(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY), name);
}

Descriptor open_to_write(const std::string& path, bool truncate, std::string_view name) {
  return opened_or_fail(
      open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY | (truncate ? O_TRUNC : 0)), name);
}

Descriptor duplicate(int number, std::string_view name) {
  return opened_or_fail(fcntl(number, F_DUPFD_CLOEXEC, 0), name);
}

std::size_t read_at(const Descriptor& file, std::int64_t offset, std::span<std::uint8_t> to,
                    std::string_view name) {
  for (;;) {
    const ssize_t got = pread(file.get(), to.data(), to.size(), offset);
    if (got >= 0) return got;
    if (errno != EINTR) fail_with_errno(name, "read");
  }
}

std::optional<std::size_t> read_stream(const Descriptor& stream, std::span<std::uint8_t> to,
                                       int patience_ms, std::string_view name) {
  pollfd readable{stream.get(), POLLIN, 0};
  const int ready = poll(&readable, 1, patience_ms);
  if (ready == 0 || (ready < 0 && errno == EINTR)) return std::nullopt;
  const ssize_t got = read(stream.get(), to.data(), to.size());
  if (got >= 0) return got;
  if (errno != EINTR && errno != EAGAIN) fail_with_errno(name, "read");
  return std::nullopt;
}

void write_all(const Descriptor& file, std::optional<std::int64_t> offset,
               std::span<const std::uint8_t> bytes, std::string_view name) {
  if (bytes.empty()) return;
  const WriteSignalGuard guard;
  while (!bytes.empty()) {
    const ssize_t sent = offset ? pwrite(file.get(), bytes.data(), bytes.size(), *offset)
                                : write(file.get(), bytes.data(), bytes.size());
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
      if (offset) *offset += sent;
    } else if (errno == EAGAIN) {
      pollfd writable{file.get(), POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      fail_with_errno(name, "write");
    }
  }
}

bool reserve(const Descriptor& file, std::int64_t size) {
  int error = 0;
  if (const WriteSignalGuard guard; size > 0) error = posix_fallocate(file.get(), 0, size);
  errno = error;
  return error == 0;
}

void copy_part(const FilePart& from, const Descriptor& to, std::int64_t offset,
               std::string_view name) {
  constexpr std::int64_t kBlock = 256 << 10;
  std::vector<std::uint8_t> block(std::min(from.size, kBlock));
  for (std::int64_t done = 0; done < from.size;) {
    const std::span room = std::span(block).first(std::min(from.size - done, kBlock));
    const std::size_t got = read_at(from.file, from.offset + done, room, name);
    errno = EIO;
    if (got == 0) fail_with_errno(name, "write");
    write_all(to, offset + done, room.first(got), name);
    done += static_cast<std::int64_t>(got);
  }
  if (ftruncate(to.get(), offset + from.size) != 0) fail_with_errno(name, "write");
}

void synchronize(const Descriptor& file, std::string_view name) {
  // EINVAL is the answer of a file that has no disk behind it.
  if (fsync(file.get()) != 0 && errno != EINVAL) fail_with_errno(name, "write");
}

bool copy_attributes(const std::string& path, const Descriptor& to) {
  struct stat old;
  if (stat(path.c_str(), &old) != 0) return true;
  [[maybe_unused]] const bool owned =
      fchown(to.get(), old.st_uid, old.st_gid) == 0 || fchown(to.get(), -1, old.st_gid) == 0;
  if (!copy_extended_attributes(path, to)) return false;
  fchmod(to.get(), old.st_mode & 0777);
  return true;
}

void set_modified(const Descriptor& file, const std::array<std::int64_t, 2>& time) {
  const timespec times[] = {{0, UTIME_OMIT}, {time[0], time[1]}};
  futimens(file.get(), times);
}

}  // namespace pixwind::io
