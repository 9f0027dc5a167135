#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// What pixwind keeps on disk between runs. Any number of processes may share it.
namespace pixwind::cache {

/// PIXWIND_CACHE_DIR, or "pixwind" in the XDG cache folder. Empty if there is no home.
std::string folder();

/// Makes the folder if need be.
bool is_writable();

/// Puts a file in place whole, by renaming. False, with errno set, if that fails.
bool replace_file(const std::string& name, std::string_view contents);

/// An entry holds its whole key and a checksum, so a damaged or foreign one is simply not found.
/// `kind` is a word for the file's name.
std::optional<std::string> find(std::string_view kind, std::string_view key);

/// A failure costs only the time to make the value again, and so is ignored. Now and then, this
/// also prunes the folder to kMostBytes.
void store(std::string_view kind, std::string_view key, std::string_view value);

constexpr std::int64_t kMostBytes = 256 << 20;

/// Deletes the entries that have gone longest without being found, until the rest take at most
/// `most_bytes`. Each counts as at least 64 KiB, which bounds their number. Other files stay.
void prune(std::int64_t most_bytes);

/// FNV-1a: the same in every build.
std::uint64_t hash(std::string_view bytes);

}  // namespace pixwind::cache
