#include "platform/process.h"

#include <fnmatch.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "base/fail.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/system.h"
#include "platform/temporary.h"

namespace pixwind::system {
namespace {

constexpr std::string_view kStandardInput = "standard input";

void copy_standard_input(std::int64_t most_bytes) {
  const io::Temporary copy(io::temporary_folder(), "a copy of the standard input", 0600);
  const io::Descriptor stream = io::duplicate(STDIN_FILENO, kStandardInput);
  std::vector<std::uint8_t> buffer(1 << 16);
  for (std::int64_t size = 0;;) {
    const std::optional<std::size_t> count = io::read_stream(stream, buffer, 1000, kStandardInput);
    if (count == 0) break;
    io::write_all(copy.file(), size, std::span(buffer).first(count.value_or(0)), kStandardInput);
    if ((size += static_cast<std::int64_t>(count.value_or(0))) > most_bytes) {
      fail(ErrorCode::Limit, "{}: is past the memory limit of {} bytes", kStandardInput,
           most_bytes);
    }
  }
  if (dup2(copy.file().get(), STDIN_FILENO) < 0) io::fail_with_errno(kStandardInput, "keep");
}

}  // namespace

void set_environment_default(const char* name, const char* value) {
  setenv(name, value, 0);
}

bool error_stream_is_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

std::vector<std::string> program_folders() {
  const std::string path = environment("PATH").value_or("/usr/bin:/bin");
  const std::vector<std::string_view> folders = split(path, ":");
  return {folders.begin(), folders.end()};
}

bool is_other_program(const std::string& path, std::string_view own_name) {
  const std::optional<io::FileStatus> status = io::status_of(path);
  if (!status || status->kind != io::FileStatus::Kind::Regular) return false;
  const std::optional<io::FileStatus> own = io::status_of("/proc/self/exe");
  const std::string target = io::canonical_path(path);
  return access(path.c_str(), X_OK) == 0 && !(own && own->identity == status->identity) &&
         target.substr(target.rfind('/') + 1) != own_name;
}

std::function<void()> keep_standard_input(std::int64_t most_bytes) {
  off_t start = lseek(STDIN_FILENO, 0, SEEK_CUR);
  if (start < 0) {
    copy_standard_input(most_bytes);
    start = 0;
  }
  return [start] { lseek(STDIN_FILENO, start, SEEK_SET); };
}

void become_program(const std::vector<std::string>& words, const char* variable,
                    const char* value) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  setenv(variable, value, 1);  // NOLINT(concurrency-mt-unsafe): no other thread is at work
  std::fflush(nullptr);
  execv(arguments[0], arguments.data());
  io::fail_with_errno(io::printable(words[0]), "run it");
}

bool matches_pattern(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

}  // namespace pixwind::system
