#include "backends/opencl/kernel_sets.h"

#include <fmt/core.h>

#include <mutex>
#include <unordered_map>

#include "core/cache.h"
#include "platform/per_process.h"

namespace pixwind::opencl {
namespace {

/// What this process has found in the cache or put there, so that a batch asks the disk only once.
struct KnownSets {
  static constexpr std::size_t kMost = 4096;

  std::mutex mutex;
  std::unordered_map<std::string, bool> is_built;

  bool& entry(const std::string& set) {
    if (const auto found = is_built.find(set); found != is_built.end()) return found->second;
    if (is_built.size() == kMost) is_built.clear();
    return is_built[set] = cache::find("compiled", set).has_value();
  }
};

}  // namespace

std::string kernel_set_of(const plan::Segment& segment) {
  std::string set;
  for (const plan::Step& step : segment.steps) {
    const bool shapes_code = std::holds_alternative<plan::Filter>(step.primitive) ||
                             std::holds_alternative<plan::Point>(step.primitive);
    set += fmt::format("{} {} {} {};", step.primitive.index(), step.layout.channels,
                       static_cast<int>(step.layout.type),
                       shapes_code ? plan::describe(step.primitive) : "");
  }
  return set;
}

std::string kernel_set_of(const JpegPass& pass) {
  std::string set = kernel_set_of(pass.segment);
  for (const jpeg::Frame* frame : pass.frames) {
    if (frame != nullptr) set += fmt::format("decode {}/8;", frame->scale_eighths);
  }
  return pass.encoding != nullptr ? set + "encode" : set;
}

void note_built(const std::string& kernel_set) {
  KnownSets& known = per_process<KnownSets>();
  const std::lock_guard lock(known.mutex);
  if (!std::exchange(known.entry(kernel_set), true)) cache::store("compiled", kernel_set, "");
}

bool was_built(const std::string& kernel_set) {
  KnownSets& known = per_process<KnownSets>();
  const std::lock_guard lock(known.mutex);
  return known.entry(kernel_set);
}

}  // namespace pixwind::opencl
