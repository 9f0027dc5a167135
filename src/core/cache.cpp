#include "core/cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <filesystem>
#include <vector>

#include "pixwind/error.h"
#include "platform/file.h"
#include "platform/system.h"
#include "platform/temporary.h"

namespace pixwind::cache {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntryMark = "pixwind cache 1 ";
constexpr std::int64_t kLeastEntryBytes = 64 << 10;
constexpr int kStoresBetweenPrunings = 64;

std::string entry_name(std::string_view kind, std::string_view key) {
  return fmt::format("{}-{:016x}", kind, hash(key));
}

// An entry is this line, its key, and its value.
std::string entry_header(std::string_view key, std::string_view value) {
  return fmt::format("{}{:016x} {:016x}\n", kEntryMark, key.size(), hash(value));
}

bool has_entry_name(const fs::path& path) {
  const std::string name = path.filename();
  const std::size_t dash = name.find_last_not_of("0123456789abcdef");
  return dash != std::string::npos && name[dash] == '-' && name.size() - dash == 17;
}

// The time of an entry's last change stands for that of its last use, since many file systems keep
// no access times. It is renewed at most once an hour, so that most runs write nothing.
void note_use(const fs::path& path) {
  std::error_code ignored;
  const auto now = fs::file_time_type::clock::now();
  if (fs::last_write_time(path, ignored) < now - std::chrono::hours(1))
    fs::last_write_time(path, now, ignored);
}

}  // namespace

std::string folder() {
  if (const auto given = system::environment("PIXWIND_CACHE_DIR")) return *given;
  const auto base = system::environment("XDG_CACHE_HOME");
  if (base && base->starts_with('/')) return *base + "/pixwind";
  const auto home = system::environment("HOME");
  return home ? *home + "/.cache/pixwind" : "";
}

bool is_writable() {
  // Private, since a driver runs what is kept here.
  return !folder().empty() && io::make_private_folder(folder());
}

bool replace_file(const std::string& name, std::string_view contents) try {
  if (!is_writable()) return false;
  io::Temporary temporary(folder(), name, 0600);
  io::write_all(temporary.file(), 0,
                {reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size()}, name);
  return temporary.move_to(folder() + "/" + name);
} catch (const Error& error) {
  errno = error.system_error();
  return false;
}

std::optional<std::string> find(std::string_view kind, std::string_view key) {
  if (folder().empty()) return std::nullopt;
  const std::string path = folder() + "/" + entry_name(kind, key);
  const std::string entry = system::read_file(path).value_or("");
  const std::size_t start = entry.find('\n') + 1;
  if (entry.size() < start + key.size() || entry.compare(start, key.size(), key) != 0)
    return std::nullopt;
  std::string value = entry.substr(start + key.size());
  if (entry.compare(0, start, entry_header(key, value)) != 0) return std::nullopt;
  note_use(path);
  return value;
}

void store(std::string_view kind, std::string_view key, std::string_view value) {
  replace_file(entry_name(kind, key), entry_header(key, value).append(key).append(value));
  static std::atomic<unsigned> stores;
  if (stores++ % kStoresBetweenPrunings == 0) prune(kMostBytes);
}

// Other processes may add and delete entries meanwhile, so every error just passes one over.
void prune(std::int64_t most_bytes) {
  struct Entry {
    fs::file_time_type used;
    std::int64_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder(), error), end; file != end; file.increment(error)) {
    if (!has_entry_name(file->path())) continue;
    const auto bytes = static_cast<std::int64_t>(file->file_size(error));
    if (error) continue;
    entries.push_back(
        {file->last_write_time(error), std::max(bytes, kLeastEntryBytes), file->path()});
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  std::int64_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    // The user chooses the folder, so a name alone does not make a file ours.
    if (total > most_bytes && system::read_file(entry.path).value_or("").starts_with(kEntryMark))
      fs::remove(entry.path, error);
  }
}

std::uint64_t hash(std::string_view bytes) {
  std::uint64_t state = 0xcbf29ce484222325;
  for (const char byte : bytes) state = (state ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return state;
}

}  // namespace pixwind::cache
