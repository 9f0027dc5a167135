#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// What the library asks of the operating system, apart from files (file.h).
namespace pixwind::system {

/// The cores that this process may run on, within its control group's share of them.
int available_cores();

/// The machine's memory, or its control group's if that is less.
std::int64_t physical_memory_bytes();

/// The whole of a small file, such as those in /proc; nothing if it cannot be read.
std::optional<std::string> read_file(const std::string& path);

/// The paths that match a pattern with `*`, sorted.
std::vector<std::string> matching_paths(const std::string& pattern);

/// The processor's marketing name, or "CPU".
std::string processor_name();

/// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

int process_id();

/// Page-aligned memory, on huge pages where the size allows. Throws std::bad_alloc.
void* map_pages(std::size_t bytes);
void unmap_pages(void* pages, std::size_t bytes) noexcept;

/// The same, in a temporary file that has no name and goes with its mapping. Its room on the disk
/// is taken at once. Throws ErrorCode::Io.
void* map_temporary_file(std::size_t bytes);

/// Takes such a mapping's pages out of the process. They come back when they are used.
void set_pages_aside(void* pages, std::size_t bytes) noexcept;

/// Has `lock` called before each fork, and `unlock` after it on both sides.
void around_fork(void (*lock)(), void (*unlock)());

/// Loads a shared library for the rest of the process. Both return null for "not there".
void* open_library(const char* name);
void* find_symbol(void* library, const char* name);

}  // namespace pixwind::system
