#include "choice/rates.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <nlohmann/json.hpp>

#include "backends/cpu/cpu.h"
#include "base/fail.h"
#include "core/cache.h"
#include "platform/gpu_signs.h"
#include "platform/system.h"

namespace pixwind::choice {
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

std::string hardware_fingerprint() {
  return fmt::format("{:016x}", cache::hash(cpu_identity() + system::describe_gpu_setup()));
}

// Returns why the profile is not used, or nothing.
std::string read_profile(const std::string& text, RateTable& profile) try {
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

RateTable RateTable::load() {
  RateTable profile;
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
  if (system::may_have_gpu()) profile.gpus.push_back(default_gpu_rates());
  return profile;
}

void RateTable::save(const std::vector<DeviceRates>& cpu_and_others) {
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

DeviceRates RateTable::rates_of(const std::string& identity) const {
  const auto found = std::ranges::find(gpus, identity, &DeviceRates::identity);
  return found != gpus.end() ? *found : default_gpu_rates();
}

}  // namespace pixwind::choice
