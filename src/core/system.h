#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

/// What the library asks of the operating system, apart from files (src/io).
namespace pixwind::system {

/// The cores that this process may run on.
int available_cores();

std::int64_t physical_memory_bytes();

/// The processor's marketing name, or "CPU".
std::string processor_name();

/// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

int process_id();

/// Page-aligned memory, on huge pages where the size allows. Throws std::bad_alloc.
void* map_pages(std::size_t bytes);
void unmap_pages(void* pages, std::size_t bytes) noexcept;

/// Loads a shared library for the rest of the process. Both return null for "not there".
void* open_library(const char* name);
void* find_symbol(void* library, const char* name);

}  // namespace pixwind::system
