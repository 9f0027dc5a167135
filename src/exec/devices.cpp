#include "exec/devices.h"

#include <cmath>

#include "backends/cpu/cpu.h"
#include "backends/opencl/opencl.h"
#include "backends/reference/reference.h"
#include "core/fail.h"
#include "core/system.h"
#include "core/text.h"
#include "exec/automatic.h"
#include "pixwind/device.h"

namespace pixwind {
namespace exec {
namespace {

constexpr int kMostThreads = 1024;

std::optional<int> whole_number(std::string_view text, int least, int most) {
  const std::optional<double> value = to_number(text);
  if (!value || *value < least || *value > most || *value != std::floor(*value))
    return std::nullopt;
  return static_cast<int>(*value);
}

std::shared_ptr<Backend> open_named(const std::string& name, int threads, std::string_view origin) {
  if (name == "cpu") return cpu::open(cpu::instruction_sets()[0], threads);
  if (name.starts_with("cpu:")) return cpu::open(name.substr(4), threads);
  if (name == "reference") return reference::open();
  if (name == "opencl") return opencl::open(0, threads);
  if (name.starts_with("opencl:")) {
    if (const auto index = whole_number(name.substr(7), 0, 1 << 20))
      return opencl::open(*index, threads);
  }
  fail_usage("unknown device {}{}: expected auto, cpu, opencl, opencl:N or reference",
             quoted_text(name), origin);
}

}  // namespace

int choose_threads(int wanted) {
  if (wanted < 0 || wanted > kMostThreads) {
    fail_usage("the number of threads must be 1 to {}, not {}", kMostThreads, wanted);
  }
  if (wanted > 0) return wanted;
  const std::optional<std::string> text = system::environment("PIXWIND_THREADS");
  if (!text) {
    int threads = std::min(system::available_cores(), kMostThreads);
    // These are other programs' variables, so what they would ignore is no error.
    for (const char* name : {"MAGICK_THREAD_LIMIT", "OMP_NUM_THREADS"}) {
      const std::string list = system::environment(name).value_or("");
      threads = whole_number(trim(list.substr(0, list.find(','))), 1, threads).value_or(threads);
    }
    return threads;
  }
  const std::optional<int> threads = whole_number(*text, 1, kMostThreads);
  if (!threads) {
    fail_usage("PIXWIND_THREADS must be 1 to {}, not {}", kMostThreads, quoted_text(*text));
  }
  return *threads;
}

ChosenDevice choose_device(const DeviceRequest& request) {
  const std::string& name = request.name;
  const std::string chosen =
      to_lower(name.empty() ? system::environment("PIXWIND_DEVICE").value_or("auto") : name);
  if (chosen == "auto") return open_automatic(request);
  const std::string origin = name.empty() ? " in PIXWIND_DEVICE" : "";
  return {open_named(chosen, request.threads, origin), [origin] { return "asked for" + origin; }};
}

}  // namespace exec

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> list{{.id = "cpu",
                                .name = system::processor_name(),
                                .driver = std::string(cpu::instruction_sets()[0]),
                                .compute_units = system::available_cores(),
                                .memory_bytes = system::physical_memory_bytes()}};
  for (const opencl::DeviceFacts& facts : opencl::devices()) {
    list.push_back({.id = fmt::format("opencl:{}", list.size() - 1),
                    .name = facts.name,
                    .driver = fmt::format("{} {}", facts.platform, facts.driver),
                    .is_gpu = facts.is_gpu,
                    .compute_units = facts.compute_units,
                    .memory_bytes = facts.memory_bytes,
                    .unusable_because = facts.exact ? "" : "it does not round division correctly"});
  }
  return list;
}

}  // namespace pixwind
