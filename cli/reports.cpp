#include "reports.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace pixwind::cli {
namespace {

using Json = nlohmann::ordered_json;

// Drivers' names and a file's own texts need not be valid UTF-8.
std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string devices_as_json(const std::vector<DeviceInfo>& devices) {
  Json list = Json::array();
  for (const DeviceInfo& device : devices) {
    list.push_back({{"id", device.id},
                    {"name", device.name},
                    {"driver", device.driver},
                    {"gpu", device.is_gpu},
                    {"compute_units", device.compute_units},
                    {"memory_bytes", device.memory_bytes},
                    {"usable", device.unusable_because.empty()}});
  }
  return json_line(list);
}

std::string report_as_json(const Report& report) {
  Json passes = Json::array();
  for (const PassReport& pass : report.passes) {
    passes.push_back({{"steps", pass.steps},
                      {"strategy", pass.strategy},
                      {"bands", pass.bands},
                      {"prepare_ms", pass.prepare_ms},
                      {"decode_ms", pass.decode_ms},
                      {"compute_ms", pass.compute_ms},
                      {"encode_ms", pass.encode_ms}});
  }
  return json_line({{"device", report.device},
                    {"reason", report.reason},
                    {"open_device_ms", report.open_device_ms},
                    {"total_ms", report.total_ms},
                    {"passes", passes},
                    {"host_steps", report.host_steps},
                    {"findings", report.findings}});
}

Json resolution_as_json(const Resolution& resolution) {
  constexpr const char* kUnits[] = {"Undefined", "PixelsPerInch", "PixelsPerCentimeter"};
  return {{"x", resolution.x},
          {"y", resolution.y},
          {"units", kUnits[static_cast<int>(resolution.unit)]}};
}

}  // namespace

std::string descriptions_as_json(const std::vector<Description>& descriptions) {
  Json list = Json::array();
  for (const Description& picture : descriptions) {
    const Canvas& page = picture.page;
    list.push_back(
        {{"file", picture.file},
         {"bytes", picture.file_bytes},
         {"index", picture.index},
         {"format", picture.format},
         {"width", picture.width},
         {"height", picture.height},
         {"depth", picture.depth},
         {"colorspace", picture.colour_space},
         {"alpha", picture.has_alpha},
         {"page", {{"width", page.width}, {"height", page.height}, {"x", page.x}, {"y", page.y}}},
         {"resolution", picture.resolution ? resolution_as_json(*picture.resolution) : Json()},
         {"orientation", picture.orientation != 0 ? Json(picture.orientation) : Json()},
         {"quality", picture.quality ? Json(*picture.quality) : Json()},
         {"profiles", picture.profiles},
         {"comment", picture.comment},
         {"exif", picture.exif}});
  }
  return json_line(list);
}

std::string format_devices(const std::vector<DeviceInfo>& devices, Style style) {
  if (style == Style::Json) return devices_as_json(devices);
  std::string text;
  for (const DeviceInfo& device : devices) {
    text += fmt::format(
        "{:<9} {}: {} {}, {:.1f} GiB, {}{}\n", device.id, device.name, device.compute_units,
        device.is_gpu ? "GPU compute units" : "CPU cores",
        static_cast<double>(device.memory_bytes) / (1 << 30), device.driver,
        device.unusable_because.empty() ? "" : "; not usable: " + device.unusable_because);
  }
  return text;
}

std::string format_report(const Report& report, Style style) {
  if (style == Style::Json) return report_as_json(report);
  std::string text = fmt::format("device: {}; {}; opened in {:.1f} ms\n", report.device,
                                 report.reason, report.open_device_ms);
  int number = 0;
  for (const PassReport& pass : report.passes) {
    text += fmt::format("pass {}, {} band{}: {}\n", ++number, pass.bands,
                        pass.bands == 1 ? "" : "s", pass.strategy);
    for (const std::string& step : pass.steps) text += fmt::format("  {}\n", step);
    text += fmt::format(
        "  prepare {:.1f} ms, compute {:.1f} ms; on the host, decode {:.1f} ms, encode {:.1f} ms\n",
        pass.prepare_ms, pass.compute_ms, pass.decode_ms, pass.encode_ms);
  }
  for (const std::string& step : report.host_steps) text += fmt::format("on the host: {}\n", step);
  for (const std::string& finding : report.findings) text += finding + "\n";
  return text + fmt::format("total: {:.1f} ms\n", report.total_ms);
}

}  // namespace pixwind::cli
