#include "codecs/metadata/resolution.h"

#include <algorithm>
#include <cmath>

namespace pixwind::codecs {

void set_resolution(Metadata& metadata, const Resolution& resolution) {
  const bool placeholder =
      resolution.unit == ResolutionUnit::None && resolution.x == 1 && resolution.y == 1;
  if (resolution.x > 0 && resolution.y > 0 && std::isfinite(resolution.x + resolution.y) &&
      !placeholder) {
    metadata.resolution = resolution;
  }
}

std::pair<std::uint32_t, std::uint32_t> as_fraction(double value) {
  const int denominator = value == std::round(value) || value > 1e5 ? 1 : 10000;
  return {std::llround(value * denominator), denominator};
}

int unit_code(ResolutionUnit unit) {
  return unit == ResolutionUnit::None ? 1 : unit == ResolutionUnit::PerInch ? 2 : 3;
}

Resolution per_metre(const Resolution& resolution) {
  const double scale = resolution.unit == ResolutionUnit::PerInch         ? 100 / 2.54
                       : resolution.unit == ResolutionUnit::PerCentimetre ? 100
                                                                          : 1;
  const auto whole = [&](double value) {
    return std::clamp(std::round(value * scale), 1.0, 2147483647.0);
  };
  return {whole(resolution.x), whole(resolution.y), resolution.unit};
}

ResolutionUnit unit_of_code(std::uint64_t code) {
  return code == 1   ? ResolutionUnit::None
         : code == 3 ? ResolutionUnit::PerCentimetre
                     : ResolutionUnit::PerInch;
}

}  // namespace pixwind::codecs
