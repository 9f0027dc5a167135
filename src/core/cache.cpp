#include "core/cache.h"

#include <fmt/core.h>

#include <cerrno>

#include "pixwind/error.h"
#include "platform/file.h"
#include "platform/system.h"
#include "platform/temporary.h"

namespace pixwind::cache {
namespace {

std::string entry_name(std::string_view kind, std::string_view key) {
  return fmt::format("{}-{:016x}", kind, hash(key));
}

// An entry is this line, its key, and its value.
std::string entry_header(std::string_view key, std::string_view value) {
  return fmt::format("pixwind cache 1 {:016x} {:016x}\n", key.size(), hash(value));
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
  const std::string entry = system::read_file(folder() + "/" + entry_name(kind, key)).value_or("");
  const std::size_t start = entry.find('\n') + 1;
  if (entry.size() < start + key.size() || entry.compare(start, key.size(), key) != 0)
    return std::nullopt;
  std::string value = entry.substr(start + key.size());
  if (entry.compare(0, start, entry_header(key, value)) != 0) return std::nullopt;
  return value;
}

void store(std::string_view kind, std::string_view key, std::string_view value) {
  replace_file(entry_name(kind, key), entry_header(key, value).append(key).append(value));
}

std::uint64_t hash(std::string_view bytes) {
  std::uint64_t state = 0xcbf29ce484222325;
  for (const char byte : bytes) state = (state ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return state;
}

}  // namespace pixwind::cache
