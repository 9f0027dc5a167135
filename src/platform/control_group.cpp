#include "platform/control_group.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "platform/system.h"

namespace pixwind::system {
namespace {

// Word `index` of a file, if it is a positive number: "max" and -1 mean that there is no limit.
std::optional<double> positive_word(const std::string& path, std::size_t index = 0) {
  const std::string text = read_file(path).value_or("");
  const std::vector<std::string_view> words = split(text, " \n");
  const std::optional<double> value = index < words.size() ? to_number(words[index]) : std::nullopt;
  return value > 0 ? value : std::nullopt;
}

}  // namespace

ControlGroupLimits read_control_group_limits(const std::string& root) {
  ControlGroupLimits limits;
  const auto limit_cores = [&](std::optional<double> quota, const std::string& file,
                               std::size_t word) {
    if (quota)
      limits.cores = std::min(limits.cores, *quota / positive_word(file, word).value_or(1e5));
  };
  const auto limit_memory = [&](const std::string& file) {
    limits.memory_bytes =
        std::min(limits.memory_bytes, positive_word(file).value_or(limits.memory_bytes));
  };

  // Each line is "number:controllers:path". A container may see only the end of that path.
  const std::string groups = read_file(root + "/proc/self/cgroup").value_or("");
  for (std::string_view line : split(groups, "\n")) {
    line.remove_prefix(line.find(':') + 1);
    const std::string_view controllers = line.substr(0, line.find(':'));
    const std::vector<std::string_view> names = split(controllers, ",");
    const auto controls = [&](std::string_view name) {
      return std::ranges::count(names, name) > 0;
    };
    for (std::string path(line.substr(line.find(':') + 1));; path.erase(path.rfind('/'))) {
      if (path == "/") path.clear();
      const std::string folder = fmt::format("{}/sys/fs/cgroup/{}{}", root, controllers, path);
      if (controllers.empty()) {
        limit_cores(positive_word(folder + "/cpu.max"), folder + "/cpu.max", 1);
        limit_memory(folder + "/memory.max");
      }
      if (controls("cpu")) {
        limit_cores(positive_word(folder + "/cpu.cfs_quota_us"), folder + "/cpu.cfs_period_us", 0);
      }
      if (controls("memory")) limit_memory(folder + "/memory.limit_in_bytes");
      if (path.find('/') == std::string::npos) break;
    }
  }
  return limits;
}

const ControlGroupLimits& control_group_limits() {
  static const ControlGroupLimits limits = read_control_group_limits("");
  return limits;
}

}  // namespace pixwind::system
