#include "ops/scans/dpi.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pixwind::ops {
namespace {

constexpr double kLeastDpi = 70;
constexpr double kMostDpi = 2400;

bool is_credible_dpi(double dpi) {
  return dpi >= kLeastDpi && dpi <= kMostDpi;
}

// Nothing, unless the resolution has a unit.
std::optional<double> rows_per_inch(const Picture& picture, const Settings& settings) {
  std::optional<Resolution> given = picture.metadata.resolution;
  if (settings.density) {
    const bool metric = settings.units == ResolutionUnit::PerCentimetre;
    // Turning or resampling since then has changed the picture's copy.
    given = given.value_or(*settings.density);
    given->unit = metric ? ResolutionUnit::PerCentimetre : ResolutionUnit::PerInch;
  }
  if (!given || given->unit == ResolutionUnit::None) return std::nullopt;
  return given->y * (given->unit == ResolutionUnit::PerCentimetre ? 2.54 : 1);
}

}  // namespace

int page_dpi(Picture& picture, const Settings& settings) {
  const std::optional<double> known = rows_per_inch(picture, settings);
  const double dpi = std::round(known.value_or(0));
  if (is_credible_dpi(dpi)) return static_cast<int>(dpi);
  const std::string assumption =
      fmt::format("{}, so 300 dpi is assumed; -density overrides that",
                  known ? fmt::format("{} dpi is outside {} to {}", dpi, kLeastDpi, kMostDpi)
                        : "it has no resolution");
  picture.findings.push_back(assumption);
  if (settings.files.warn) settings.files.warn(fmt::format("{}: {}", picture.name(), assumption));
  return 300;
}

int working_dpi(const Picture& picture, const Settings& settings) {
  constexpr double kTallestPage = 14;  // inches
  const double by_size = std::max(picture.layout().width, picture.layout().height) / kTallestPage;
  const double dpi = rows_per_inch(picture, settings).value_or(0);
  const bool is_credible = is_credible_dpi(dpi);
  if (is_credible && (dpi >= 150 || settings.density)) return static_cast<int>(std::lround(dpi));
  return static_cast<int>(std::clamp(1.3 * by_size, is_credible ? dpi : 150, kMostDpi));
}

}  // namespace pixwind::ops
