#include "reports.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "platform/descriptor.h"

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

std::string report_as_json(const Report& report, const std::string& file) {
  Json passes = Json::array();
  for (const PassReport& pass : report.passes) {
    passes.push_back({{"steps", pass.steps},
                      {"strategy", pass.strategy},
                      {"bands", pass.bands},
                      {"prepare_ms", pass.prepare_ms},
                      {"decode_on", pass.decode_on},
                      {"encode_on", pass.encode_on},
                      {"decode_ms", pass.decode_ms},
                      {"compute_ms", pass.compute_ms},
                      {"encode_ms", pass.encode_ms},
                      {"step_ms", pass.step_ms},
                      {"upload_ms", pass.upload_ms},
                      {"download_ms", pass.download_ms}});
  }
  return json_line({{"file", file.empty() ? Json() : Json(file)},
                    {"device", report.device},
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

std::string format_rates(const std::vector<DeviceRates>& devices, Style style) {
  constexpr const char* kRow = "{:>9} {:>9} {:>9} {:>9} {:>9} {:>10}  {}\n";
  std::string text =
      fmt::format(kRow, "photo", "page", "transfer", "bus", "start", "compiling", "device") +
      fmt::format(kRow, "ps/unit", "ps/unit", "GB/s", "GB/s", "ms", "ms/kernel",
                  "(the CPU's times are one thread's)");
  Json list = Json::array();
  for (const DeviceRates& d : devices) {
    const auto cell = [](double value) { return value > 0 ? fmt::format("{:.4g}", value) : "-"; };
    text += fmt::format(kRow, cell(d.photo_ps), cell(d.page_ps), cell(d.transfer_gb_per_s),
                        cell(d.bus_gb_per_s), cell(d.start_ms), cell(d.compile_ms), d.identity);
    list.push_back({{"identity", d.identity},
                    {"gpu", d.is_gpu},
                    {"photo_ps", d.photo_ps},
                    {"page_ps", d.page_ps},
                    {"transfer_gb_per_s", d.transfer_gb_per_s},
                    {"bus_gb_per_s", d.bus_gb_per_s},
                    {"start_ms", d.start_ms},
                    {"compile_ms", d.compile_ms}});
  }
  return style == Style::Json ? json_line(list) : text;
}

std::string findings_as_json(const PageFindings& page) {
  const auto angle = [](const PageAngle& measured) {
    const auto rounded = [](double value) { return std::round(100 * value) / 100; };
    return Json{{"degrees", rounded(measured.degrees)},
                {"confidence", rounded(measured.confidence)}};
  };
  Json repairs = Json::array();
  for (const Repair repair : page.repairs)
    repairs.push_back(kRepairNames[static_cast<int>(repair)]);
  return json_line({{"version", 1},
                    {"page", page.page},
                    {"source", page.source},
                    {"needs_review", page.needs_review()},
                    {"doubts", page.doubts},
                    {"repairs", repairs},
                    {"orientation", angle(page.orientation)},
                    {"skew", angle(page.skew)},
                    {"right_skew", page.right_skew ? angle(*page.right_skew) : Json()},
                    {"scale", page.scale},
                    {"text_height_px", page.text_height_px},
                    {"has_pictures", page.has_pictures},
                    {"tones", kPageTonesNames[static_cast<int>(page.tones)]}});
}

void append_trace_events(std::string& events, const Report& report, const std::string& file,
                         double origin_ms) {
  for (const TraceEvent& event : report.events) {
    if (!events.empty()) events += ',';
    events += json_line({{"name", event.name},
                         {"ph", "X"},
                         {"pid", 1},
                         {"tid", event.thread},
                         {"ts", 1000 * (event.start_ms - origin_ms)},
                         {"dur", 1000 * event.duration_ms},
                         {"args", {{"file", file}, {"device", report.device}}}});
  }
}

std::string outcome_as_json(const FileOutcome& outcome) {
  const bool failed = !outcome.error.empty();
  return json_line({{"input", outcome.input},
                    {"output", outcome.output},
                    {"outputs", outcome.outputs},
                    {"status", failed               ? "failed"
                               : outcome.is_skipped ? "skipped"
                                                    : "done"},
                    {"error", failed ? Json(outcome.error) : Json()},
                    {"warnings", outcome.warnings},
                    {"ms", outcome.ms}});
}

std::string format_hand_over(const std::string& program, const std::vector<std::string>& lacks,
                             Style style) {
  if (style == Style::Json) return json_line({{"handed_to", program}, {"reasons", lacks}});
  std::string text = fmt::format("handed to ImageMagick: {}\n", io::printable(program));
  for (const std::string& lack : lacks) text += fmt::format("  {}\n", lack);
  return text;
}

std::string format_report(const Report& report, const std::string& file, Style style) {
  if (style == Style::Json) return report_as_json(report, file);
  std::string text = file.empty() ? "" : fmt::format("file: {}\n", io::printable(file));
  text += fmt::format("device: {}; {}; opened in {:.1f} ms\n", report.device, report.reason,
                      report.open_device_ms);
  int number = 0;
  for (const PassReport& pass : report.passes) {
    text += fmt::format("pass {}, {} band{}: {}\n", ++number, pass.bands,
                        pass.bands == 1 ? "" : "s", pass.strategy);
    for (std::size_t i = 0; i < pass.steps.size(); ++i) {
      const double ms = i < pass.step_ms.size() ? pass.step_ms[i] : 0;
      text += fmt::format("  {}{}\n", pass.steps[i], ms > 0 ? fmt::format(", {:.2f} ms", ms) : "");
    }
    if (pass.download_ms > 0) {
      text +=
          fmt::format("  upload {:.2f} ms, download {:.2f} ms\n", pass.upload_ms, pass.download_ms);
    }
    text += fmt::format(
        "  prepare {:.1f} ms, compute {:.1f} ms, decode {:.1f} ms on {}, encode {:.1f} ms on {}\n",
        pass.prepare_ms, pass.compute_ms, pass.decode_ms, pass.decode_on, pass.encode_ms,
        pass.encode_on);
  }
  for (const std::string& step : report.host_steps) text += fmt::format("on the host: {}\n", step);
  for (const std::string& finding : report.findings) text += finding + "\n";
  return text + fmt::format("total: {:.1f} ms\n", report.total_ms);
}

}  // namespace pixwind::cli
