#include "codecs/heif/nclx.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <new>

#include "codecs/common/owner.h"

namespace pixwind::codecs {
namespace {

constexpr cmsCIExyY kD65{0.3127, 0.3290, 1};
constexpr int kSrgbPrimaries = 1;
constexpr int kUnspecified = 2;

struct NamedPrimaries {
  int code;
  cmsCIExyYTRIPLE colours;
  cmsCIExyY white = kD65;
};

constexpr NamedPrimaries kPrimaries[] = {
    {kSrgbPrimaries, {{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}}},
    {9, {{0.708, 0.292, 1}, {0.170, 0.797, 1}, {0.131, 0.046, 1}}},                 // BT.2020
    {11, {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}}, {0.314, 0.351, 1}},  // DCI-P3
    {12, {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}}},                     // Display P3
};

/// Viewers show television's curves, which are 1, 6, 14 and 15, as sRGB's, which is 13.
bool is_srgb_curve(int transfer) {
  return std::ranges::count(std::array{1, kUnspecified, 6, 13, 14, 15}, transfer) > 0;
}

}  // namespace

Bytes profile_for_code_points(int primaries, int transfer) {
  if (primaries == kUnspecified) primaries = kSrgbPrimaries;
  const auto* named = std::ranges::find(kPrimaries, primaries, &NamedPrimaries::code);
  const double gamma = transfer == 4 ? 2.2 : transfer == 5 ? 2.8 : transfer == 8 ? 1 : 0;
  if (named == std::end(kPrimaries) ||
      (is_srgb_curve(transfer) ? primaries == kSrgbPrimaries : gamma == 0))
    return {};

  constexpr std::array kSrgbCurve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const Owner<cmsToneCurve, cmsFreeToneCurve> curve(
      gamma != 0 ? cmsBuildGamma(nullptr, gamma)
                 : cmsBuildParametricToneCurve(nullptr, 4, kSrgbCurve.data()));
  if (!curve) throw std::bad_alloc();
  const std::array curves{curve.get(), curve.get(), curve.get()};
  const Owner<void, cmsCloseProfile> profile(
      cmsCreateRGBProfile(&named->white, &named->colours, curves.data()));
  cmsUInt32Number size = 0;
  if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) throw std::bad_alloc();
  Bytes bytes(size);
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  constexpr std::size_t kDate = 24;  // it would make each run's file another
  constexpr std::array<std::uint8_t, 12> kFirstOf2000{7, 208, 0, 1, 0, 1};
  std::ranges::copy(kFirstOf2000, &bytes[kDate]);
  return bytes;
}

}  // namespace pixwind::codecs
