#include "platform/program.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>

#include "platform/system.h"

namespace pixwind::system {
namespace {

constexpr int kProgramPollMs = 10;
constexpr std::size_t kMostErrorBytes = 4096;

/// A child process, which is killed unless it has been waited for.
class ChildProcess {
 public:
  explicit ChildProcess(pid_t id) : id_(id) {}
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    wait();
  }

  /// Whether it succeeded. A host that ignores SIGCHLD gets no status; its output then decides.
  bool wait() {
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
  }

 private:
  pid_t id_;
};

/// Returns 0 if there is no such program.
pid_t spawn_program(const ProgramCall& call, const std::array<int, 3>& standard) {
  std::vector<char*> words;
  words.reserve(call.words.size() + 1);
  for (const std::string& word : call.words) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, standard[i], i);
  pid_t id = 0;
  const int error = posix_spawnp(&id, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) return 0;
  errno = error;
  if (error != 0) io::fail_with_errno(call.words[0], "run");
  const rlimit most{static_cast<rlim_t>(call.memory_bytes), static_cast<rlim_t>(call.memory_bytes)};
  const rlimit none{};
  // These fail only if it has ended already, or has lower limits.
  prlimit(id, RLIMIT_DATA, &most, nullptr);
  prlimit(id, RLIMIT_FSIZE, &most, nullptr);
  prlimit(id, RLIMIT_CORE, &none, nullptr);
  return id;
}

/// Reads a pipe until its other end is closed, and returns the first bytes.
std::string drain_errors(int pipe, const std::function<void()>& between) {
  std::string text;
  for (;;) {
    between();
    pollfd readable{pipe, POLLIN, 0};
    if (poll(&readable, 1, kProgramPollMs) <= 0) continue;
    std::array<char, kMostErrorBytes> block;
    const ssize_t got = read(pipe, block.data(), block.size());
    if (got == 0 || (got < 0 && errno != EINTR)) return text;
    if (got > 0 && text.size() < kMostErrorBytes) text.append(block.data(), got);
  }
}

}  // namespace

AnonymousFile::AnonymousFile() : descriptor_(memfd_create("pixwind", MFD_CLOEXEC)) {
  if (!descriptor_) io::fail_with_errno("a file in memory", "make");
}

void AnonymousFile::append(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t done = write(descriptor(), bytes.data(), bytes.size());
    if (done < 0 && errno != EINTR) io::fail_with_errno("a file in memory", "write");
    bytes = bytes.subspan(std::max<ssize_t>(done, 0));
  }
}

std::int64_t AnonymousFile::size() const {
  struct stat status {};
  if (fstat(descriptor(), &status) != 0) io::fail_with_errno("a file in memory", "read");
  return status.st_size;
}

std::vector<std::uint8_t> AnonymousFile::contents(std::int64_t most) const {
  std::vector<std::uint8_t> bytes(std::min(size(), most));
  for (std::size_t at = 0; at < bytes.size();) {
    const ssize_t done = pread(descriptor(), &bytes[at], bytes.size() - at, static_cast<off_t>(at));
    if (done == 0 || (done < 0 && errno != EINTR)) io::fail_with_errno("a file in memory", "read");
    at += std::max<ssize_t>(done, 0);
  }
  return bytes;
}

std::string AnonymousFile::path() const {
  return "/proc/self/fd/" + std::to_string(descriptor());
}

ScratchFolder::ScratchFolder() {
  const std::string parent =
      environment("MAGICK_TEMPORARY_PATH").value_or(environment("TMPDIR").value_or("/tmp"));
  path_ = std::filesystem::absolute(parent) / ".pixwind-XXXXXX";
  if (mkdtemp(path_.data()) == nullptr) io::fail_with_errno(parent, "make a folder");
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::optional<ProgramResult> run_program(const ProgramCall& call) {
  const io::Descriptor input(open(call.input.c_str(), O_RDONLY | O_CLOEXEC));
  if (!input) io::fail_with_errno(io::printable(call.input), "open");
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) io::fail_with_errno(call.words[0], "run");
  const io::Descriptor errors(ends[0]);
  io::Descriptor errors_of_child(ends[1]);
  ProgramResult result;
  const pid_t id = spawn_program(call, {input.get(), result.output.descriptor(), ends[1]});
  if (id == 0) return std::nullopt;
  ChildProcess child(id);
  errors_of_child.close();
  result.errors = drain_errors(errors.get(), call.poll);
  result.succeeded = child.wait();
  return result;
}

}  // namespace pixwind::system
