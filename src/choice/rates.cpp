#include "choice/rates.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <nlohmann/json.hpp>

#include "backends/cpu/cpu.h"
#include "base/fail.h"
#include "core/cache.h"
#include "platform/system.h"

namespace pixwind::exec {
namespace {

using Json = nlohmann::json;

constexpr int kProfileVersion = 1;
constexpr const char* kProfileName = "profile.json";

constexpr std::pair<const char*, double DeviceRates::*> kRateFields[] = {
    {"photo_ps", &DeviceRates::photo_ps},
    {"page_ps", &DeviceRates::page_ps},
    {"transfer_gb_per_s", &DeviceRates::transfer_gb_per_s},
    {"bus_gb_per_s", &DeviceRates::bus_gb_per_s},
    {"start_ms", &DeviceRates::start_ms},
    {"compile_ms", &DeviceRates::compile_ms}};

// A mid-range card's kernels, with the fixed costs of NVIDIA's driver.
DeviceRates default_gpu_rates() {
  return {.is_gpu = true,
          .photo_ps = 0.5,
          .page_ps = 1,
          .transfer_gb_per_s = 4,
          .bus_gb_per_s = 20,
          .start_ms = 420,
          .compile_ms = 250};
}

constexpr const char* kLoaderVariables[] = {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
                                            "OPENCL_VENDOR_PATH"};

std::vector<std::string> gpu_device_files() {
  std::vector<std::string> files;
  for (const char* pattern :
       {"/dev/nvidia[0-9]*", "/dev/dri/renderD*", "/dev/kfd", "/dev/dxg", "/dev/mali*"}) {
    std::ranges::move(system::matching_paths(pattern), std::back_inserter(files));
  }
  return files;
}

// Loading the drivers to ask would cost a machine with only a CPU runtime 100 MB.
bool may_have_gpu() {
  return !gpu_device_files().empty() || std::ranges::any_of(kLoaderVariables, [](const char* name) {
    return system::environment(name).has_value();
  });
}

// What can be seen of the hardware and its drivers without loading them.
std::string hardware_fingerprint() {
  std::string seen = cpu_identity();
  for (const std::string& file : gpu_device_files()) seen += file;
  for (const char* name : kLoaderVariables) seen += system::environment(name).value_or("");
  for (const char* pattern : {"/etc/OpenCL/vendors/*", "/proc/driver/nvidia/version",
                              "/sys/class/drm/renderD*/device/device"}) {
    for (const std::string& path : system::matching_paths(pattern))
      seen += system::read_file(path).value_or("");
  }
  return fmt::format("{:016x}", cache::hash(seen));
}

// Returns why the profile is not used, or nothing.
std::string read_profile(const std::string& text, Profile& profile) try {
  const Json saved = Json::parse(text);
  if (saved.at("version") != kProfileVersion) return "it is from a newer pixwind";
  if (saved.at("hardware") != hardware_fingerprint()) return "the hardware or a driver has changed";
  std::vector<DeviceRates> all;
  for (const Json& device : saved.at("devices")) {
    DeviceRates& rates = all.emplace_back(DeviceRates{device.at("identity"), device.at("gpu")});
    for (const auto& [key, field] : kRateFields) {
      rates.*field = device.at(key);
      if (!(rates.*field >= 0 && rates.*field < 1e12)) return "it is damaged";
    }
  }
  if (all.empty()) return "it is damaged";
  profile.cpu = all[0];
  std::ranges::copy_if(all, std::back_inserter(profile.gpus), &DeviceRates::is_gpu);
  return {};
} catch (const Json::exception&) {
  return "it is damaged";
}

}  // namespace

std::string cpu_identity() {
  return fmt::format("{}; {}", system::processor_name(), cpu::instruction_sets()[0]);
}

Profile Profile::load() {
  Profile profile;
  const std::string path = cache::folder() + "/" + kProfileName;
  const std::optional<std::string> text =
      cache::folder().empty() ? std::nullopt : system::read_file(path);
  const std::string fault = text ? read_profile(*text, profile) : "";
  if (text && fault.empty()) {
    profile.status = fmt::format("the rates in {}", path);
    return profile;
  }
  profile.status =
      text ? fmt::format("default rates, since {} is stale: {}", path, fault) : "default rates";
  if (may_have_gpu()) profile.gpus.push_back(default_gpu_rates());
  return profile;
}

void Profile::save(const std::vector<DeviceRates>& cpu_and_others) {
  Json devices = Json::array();
  for (const DeviceRates& rates : cpu_and_others) {
    Json& device = devices.emplace_back(Json{{"identity", rates.identity}, {"gpu", rates.is_gpu}});
    for (const auto& [key, field] : kRateFields) device[key] = rates.*field;
  }
  const Json saved{
      {"version", kProfileVersion}, {"hardware", hardware_fingerprint()}, {"devices", devices}};
  if (!cache::replace_file(kProfileName,
                           saved.dump(2, ' ', false, Json::error_handler_t::replace) + "\n")) {
    fail(ErrorCode::Io, "{}/{}: cannot save the profile: {}; set PIXWIND_CACHE_DIR",
         cache::folder(), kProfileName, std::generic_category().message(errno));
  }
}

DeviceRates Profile::rates_of(const std::string& identity) const {
  const auto found = std::ranges::find(gpus, identity, &DeviceRates::identity);
  return found != gpus.end() ? *found : default_gpu_rates();
}

Load::Load(const plan::Segment& segment) : kernels(segment.size() - segment.input_count()) {
  const Layout& result = segment.layout();
  const Rect all{{0, result.width}, {0, result.height}};
  page_units = segment.page_cost(all);
  photo_units = segment.cost(all) - page_units;
  const std::vector<Rect> regions = segment.regions(all);
  moved_bytes = 1.0 * result.row_bytes() * result.height;
  for (int i = 0; i < segment.input_count(); ++i) {
    const Layout& layout = segment.steps[i].layout;
    moved_bytes += 1.0 * layout.row_bytes() * regions[i].y.size();
    if (segment.source(i).stream) decoded_bytes += 1.0 * layout.row_bytes() * layout.height;
  }
}

double Load::cpu_ms(const DeviceRates& rates, int threads) const {
  return (photo_units * rates.photo_ps + page_units * rates.page_ps) * 1e-9 / threads;
}

double Load::gpu_ms(const DeviceRates& rates, int threads) const {
  constexpr double kCallMs = 0.15;  // tables, launches and the wait
  const double gb_per_s =
      std::clamp(rates.transfer_gb_per_s * threads, 1e-3, std::max(rates.bus_gb_per_s, 1e-3));
  return cpu_ms(rates, 1) + moved_bytes * 1e-6 / gb_per_s + kCallMs + 0.02 * kernels;
}

}  // namespace pixwind::exec
