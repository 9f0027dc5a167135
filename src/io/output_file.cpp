#include "io/output_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>

namespace pixwind::io {
namespace {

constexpr std::size_t kWriteBlock = 128 << 10;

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

/// Where a chain of symbolic links ends, whether or not a file is there.
std::string follow_links(std::string path) {
  constexpr int kMostLinks = 40;  // the kernel's own bound
  std::string target(PATH_MAX, '\0');
  for (int hop = 0; hop < kMostLinks; ++hop) {
    // These stand for a descriptor that someone holds open: replacing the file would bypass it.
    if (path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/")) return "";
    const ssize_t length = readlink(path.c_str(), target.data(), target.size());
    if (length <= 0) break;
    path.resize(target[0] == '/' ? 0 : path.rfind('/') + 1);
    path.append(target, 0, length);
  }
  return path;
}

}  // namespace

bool is_stream(const std::string& path) {
  struct stat status;
  return path == "-" || follow_links(path).empty() ||
         (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

OutputFile::OutputFile(const std::string& path)
    : name_(path == "-" ? "standard output" : printable(path)) {
  if (is_stream(path)) {
    descriptor_ =
        Descriptor(path == "-" ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC | O_NOCTTY));
    if (!descriptor_) fail_with_errno(name_, "open");
    return;
  }
  struct stat old;
  const bool replacing = stat(path.c_str(), &old) == 0;
  if (!replacing && errno != ENOENT) fail_with_errno(name_, "create");
  if (replacing && S_ISDIR(old.st_mode)) {
    errno = EISDIR;
    fail_with_errno(name_, "write");
  }
  // A rename would succeed on a file that its owner has made read-only.
  if (replacing && faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) {
    fail_with_errno(name_, "write");
  }
  temporary_.emplace(follow_links(path), name_, replacing ? 0600 : 0666, descriptor_);
  if (replacing) {
    // Only root may give a file away, and some file systems have no modes: neither is an error.
    [[maybe_unused]] const bool owned = fchown(descriptor_.get(), old.st_uid, old.st_gid) == 0 ||
                                        fchown(descriptor_.get(), -1, old.st_gid) == 0;
    fchmod(descriptor_.get(), old.st_mode & 0777);
  }
}

OutputFile::OutputFile(std::vector<std::uint8_t>& contents)
    : name_("output"), contents_(&contents), hold_back_(true) {}

void OutputFile::write(std::span<const std::uint8_t> bytes) {
  if (!hold_back_ && pending_.size() + bytes.size() >= kWriteBlock) flush();
  if (hold_back_ || bytes.size() < kWriteBlock) {
    pending_.insert(pending_.end(), bytes.begin(), bytes.end());
  } else {
    send(flushed_, bytes);
    flushed_ += std::ssize(bytes);
  }
}

void OutputFile::write(std::string_view text) {
  write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

void OutputFile::write_at(std::int64_t offset, std::span<const std::uint8_t> bytes) {
  if (offset == size()) {
    write(bytes);
  } else if (hold_back_) {
    pending_.resize(std::max(pending_.size(), offset + bytes.size()));
    std::copy(bytes.begin(), bytes.end(), pending_.begin() + offset);
  } else {
    flush();
    send(offset, bytes);
    flushed_ = std::max(flushed_, offset + std::ssize(bytes));
  }
}

void OutputFile::close() {
  if (!descriptor_) return;
  flush();
  pending_.shrink_to_fit();
  if (temporary_) temporary_->keep(descriptor_);
  if (!descriptor_.close()) fail_with_errno(name_, "write");
}

void OutputFile::commit() {
  if (temporary_) temporary_->replace_target();
  if (contents_ != nullptr) *contents_ = std::move(pending_);
}

void OutputFile::flush() {
  send(flushed_, pending_);
  flushed_ += std::ssize(pending_);
  pending_.clear();
}

void OutputFile::send(std::int64_t offset, std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return;
  const WriteSignalGuard guard;
  const int to = descriptor_.get();
  while (!bytes.empty()) {
    const ssize_t sent = temporary_ ? pwrite(to, bytes.data(), bytes.size(), offset)
                                    : ::write(to, bytes.data(), bytes.size());
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
      offset += sent;
    } else if (errno == EAGAIN) {
      pollfd writable{to, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      fail_with_errno(name_, "write");
    }
  }
}

}  // namespace pixwind::io
