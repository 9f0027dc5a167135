#include "platform/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <new>
#include <system_error>
#include <thread>

#include "base/fail.h"
#include "platform/control_group.h"
#include "platform/file.h"
#include "platform/temporary.h"

namespace pixwind::system {

int available_cores() {
  static const double quota = control_group_limits().cores;
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : static_cast<int>(std::thread::hardware_concurrency());
  return std::max(1, static_cast<int>(std::min<double>(cores, std::ceil(quota))));
}

std::int64_t physical_memory_bytes() {
  const double all = 1.0 * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return static_cast<std::int64_t>(std::min(all, control_group_limits().memory_bytes));
}

std::optional<std::string> read_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return std::nullopt;
  constexpr std::size_t kLargest = 256 << 20;
  std::string contents;
  std::array<char, 16384> block;
  ssize_t got = 0;
  while (contents.size() < kLargest && (got = read(file, block.data(), block.size())) > 0) {
    contents.append(block.data(), got);
  }
  close(file);
  return got == 0 ? std::optional(std::move(contents)) : std::nullopt;
}

std::vector<std::string> matching_paths(const std::string& pattern) {
  glob_t found{};
  std::vector<std::string> paths;
  if (glob(pattern.c_str(), 0, nullptr, &found) == 0) {
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
  return paths;
}

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

int process_id() {
  return getpid();
}

void* map_pages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  madvise(pages, bytes, MADV_HUGEPAGE);  // only advice: a refusal costs page faults, nothing else
  return pages;
}

void unmap_pages(void* pages, std::size_t bytes) noexcept {
  munmap(pages, bytes);
}

void* map_temporary_file(std::size_t bytes) {
  const std::string folder = io::temporary_folder();
  try {
    const io::Temporary temporary(folder, folder, 0600);
    // A full disk is an error here, and would be a signal later.
    if (io::reserve(temporary.file(), static_cast<std::int64_t>(bytes))) {
      void* const pages =
          mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, temporary.file().get(), 0);
      if (pages != MAP_FAILED) return pages;
    }
    io::fail_with_errno(folder, "write");
  } catch (const Error& error) {
    fail(ErrorCode::Io, "{}: cannot keep {} bytes there that are past the memory limit: {}", folder,
         bytes, std::generic_category().message(error.system_error()));
  }
}

void set_pages_aside(void* pages, std::size_t bytes) noexcept {
  madvise(pages, bytes, MADV_DONTNEED);
}

void around_fork(void (*lock)(), void (*unlock)()) {
  pthread_atfork(lock, unlock, unlock);
}

void* open_library(const char* name) {
  return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

void* find_symbol(void* library, const char* name) {
  return dlsym(library, name);
}

}  // namespace pixwind::system
