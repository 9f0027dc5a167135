#include "choice/devices.h"

#include <cmath>

#include "backends/cpu/cpu.h"
#include "backends/opencl/opencl.h"
#include "backends/reference/reference.h"
#include "base/fail.h"
#include "base/text.h"
#include "choice/accelerator.h"
#include "choice/automatic.h"
#include "pixwind/device.h"
#include "platform/system.h"
#include "remote/client.h"
#include "remote/server.h"

namespace pixwind {
namespace choice {
namespace {

constexpr int kMostThreads = 1024;

std::optional<int> whole_number(std::string_view text, int least, int most) {
  const std::optional<double> value = to_number(text);
  if (!value || *value < least || *value > most || *value != std::floor(*value))
    return std::nullopt;
  return static_cast<int>(*value);
}

/// A device's name, taken apart.
struct Named {
  enum class Kind { Auto, Cpu, Reference, OpenCl };

  Kind kind = Kind::Auto;
  std::string instruction_set;
  int index = 0;
  const char* origin = "";  ///< For messages.
  bool has_index = false;   ///< "opencl" alone takes whichever device a server has.

  std::string home() const {
    return kind == Kind::OpenCl ? fmt::format("opencl:{}", index) : "cpu";
  }
};

Named parse_device(const std::string& given) {
  const std::string name =
      to_lower(given.empty() ? system::environment("PIXWIND_DEVICE").value_or("auto") : given);
  const char* origin = given.empty() ? " in PIXWIND_DEVICE" : "";
  using enum Named::Kind;
  if (name == "auto") return {Auto};
  if (name == "cpu") return {Cpu, std::string(cpu::instruction_sets()[0]), 0, origin};
  if (name.starts_with("cpu:")) return {Cpu, name.substr(4), 0, origin};
  if (name == "reference") return {Reference, "", 0, origin};
  if (name == "opencl") return {OpenCl, "", 0, origin};
  if (name.starts_with("opencl:")) {
    if (const auto index = whole_number(name.substr(7), 0, 1 << 20)) {
      return {OpenCl, "", *index, origin, true};
    }
  }
  fail_usage("unknown device {}{}: expected auto, cpu, opencl, opencl:N or reference",
             quoted_text(name), origin);
}

ChosenDevice open_named(const Named& named, int threads, const char* why) {
  const auto reason = [why, origin = named.origin] { return std::string(why) + origin; };
  if (named.kind == Named::Kind::Reference) return {reference::open(), reason};
  if (named.kind == Named::Kind::OpenCl) return {opencl::open(named.index, threads), reason};
  const std::shared_ptr<Backend> backend = cpu::open(named.instruction_set, threads);
  return {backend, reason, backend};
}

// Nothing unless a server has the device that is named.
std::optional<ChosenDevice> open_served(const Named& named, const DeviceRequest& request) {
  std::optional<remote::ServerInfo> server =
      named.kind == Named::Kind::OpenCl ? remote::find_server() : std::nullopt;
  if (!server || (named.has_index && named.index != server->device_index)) return std::nullopt;
  const auto open_own = [index = server->device_index, threads = request.threads] {
    return opencl::open(index, threads);
  };
  return ChosenDevice{
      remote::open(std::move(*server), {.fallback = open_own, .warn = request.warn}),
      [origin = named.origin] { return std::string("asked for") + origin; }};
}

// PIXWIND_DEVICE is only a default, and gives way to the pictures' own device.
ChosenDevice open_home(const DeviceRequest& request) {
  Named named = parse_device(request.name.empty() ? "auto" : request.name);
  if (named.kind == Named::Kind::Auto) named = parse_device(request.home);
  if (named.home() != request.home) {
    fail_usage("the picture is on {}, and cannot be used on {}; download it first", request.home,
               named.home());
  }
  return open_named(named, request.threads, "the picture stays there");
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

bool leaves_choice(const std::string& name) {
  return parse_device(name).kind == Named::Kind::Auto;
}

ChosenDevice choose_device(const DeviceRequest& request) {
  if (!request.home.empty()) return open_home(request);
  const Named named = parse_device(request.name);
  if (named.kind == Named::Kind::Auto) return open_automatic(request);
  if (std::optional<ChosenDevice> served = open_served(named, request)) return std::move(*served);
  return open_named(named, request.threads, "asked for");
}

std::string choose_home(const DeviceRequest& request) {
  const Named named = parse_device(request.name);
  if (named.kind != Named::Kind::Auto) return named.home();
  Accelerator& accelerator = Accelerator::of_this_process();
  try {
    if (const auto index = accelerator.open_now()) return fmt::format("opencl:{}", *index);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Device) throw;
    accelerator.drop_for(error, request.warn);
  }
  return "cpu";
}

}  // namespace choice

void serve(const ServerOptions& options) {
  using Kind = choice::Named::Kind;
  const choice::Named named =
      choice::parse_device(options.device.empty() ? "auto" : options.device);
  if (named.kind != Kind::Auto && named.kind != Kind::OpenCl) {
    fail_usage("only an OpenCL device can be served, not {}", quoted_text(options.device));
  }
  remote::serve(named.index, choice::choose_threads(options.threads), options);
}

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
                    .unusable_because = facts.unusable_because});
  }
  return list;
}

}  // namespace pixwind
