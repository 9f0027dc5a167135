#include "codecs/metadata/colour_space.h"

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>
#include "codecs/metadata/icc.h"
#include "codecs/metadata/lcms.h"

namespace pixwind::codecs {
namespace {

using Chromaticities = std::array<double, 8>;
using ToneCurve = Owner<cmsToneCurve, cmsFreeToneCurve>;

constexpr Chromaticities kSrgbPrimaries{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};

/// By the code points of H.273. 2 is "unspecified", and 5 and 6 are television's, close to sRGB's.
std::optional<Chromaticities> primaries_of_code(int code) {
  if (code == 1 || code == 2 || code == 5 || code == 6) return kSrgbPrimaries;
  if (code == 9)
    return Chromaticities{0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046};  // BT.2020
  if (code == 12)
    return Chromaticities{0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06};  // Display P3
  return std::nullopt;
}

/// The encoding exponent, or 0 for sRGB's curve, with which viewers also show television's.
std::optional<double> gamma_of_code(int code) {
  if (code == 8) return 1;
  if (code == 5) return 1 / 2.8;
  constexpr int kLikeSrgb[] = {1, 2, 4, 6, 13, 14, 15};
  return std::ranges::count(kLikeSrgb, code) > 0 ? std::optional(0.0) : std::nullopt;
}

/// Null if the primaries span no space.
OpenProfile make_profile(const Chromaticities& xy, cmsToneCurve* curve, int channels) {
  const cmsCIExyY white{xy[0], xy[1], 1};
  const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  cmsToneCurve* const curves[] = {curve, curve, curve};
  return OpenProfile(channels == 1 ? cmsCreateGrayProfile(cmsD50_xyY(), curve)
                                   : cmsCreateRGBProfile(&white, &primaries, curves));
}

}  // namespace

bool is_tagged_linear(const Metadata& metadata) {
  const ColourTags& tags = metadata.colour_tags;
  constexpr double kLeastLinearGamma = 0.75;  // ImageMagick's bound
  return tags.gamma > kLeastLinearGamma && metadata.icc.empty() && !tags.srgb_intent && !tags.cicp;
}

std::optional<Bytes> profile_of_tags(const ColourTags& tags, int channels) {
  if (tags.srgb_intent && !tags.cicp) return Bytes();
  const std::optional<Chromaticities> primaries =
      tags.cicp ? primaries_of_code((*tags.cicp)[0]) : tags.chromaticities.value_or(kSrgbPrimaries);
  const std::optional<double> gamma =
      tags.cicp ? gamma_of_code((*tags.cicp)[1]) : tags.gamma.value_or(0);
  if (!primaries || !gamma) return std::nullopt;
  const auto is_near = [](double a, double b) {
    return std::abs(a - b) < 0.01;
  };  // files round them
  const bool srgb_curve = is_near(*gamma, 0) || is_near(*gamma, 1 / 2.2);
  if (srgb_curve && (channels == 1 || std::ranges::equal(*primaries, kSrgbPrimaries, is_near)))
    return Bytes();
  constexpr double kSrgbCurve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const ToneCurve curve(srgb_curve ? cmsBuildParametricToneCurve(nullptr, 4, kSrgbCurve)
                                   : cmsBuildGamma(nullptr, 1 / *gamma));
  const OpenProfile profile = curve ? make_profile(*primaries, curve.get(), channels) : nullptr;
  return profile ? std::optional(bytes_of_profile(profile)) : std::nullopt;
}

Bytes rgb_twin_of(ByteSpan gray_profile) {
  const OpenProfile gray = open_profile(gray_profile);
  auto* curve =
      gray ? static_cast<cmsToneCurve*>(cmsReadTag(gray.get(), cmsSigGrayTRCTag)) : nullptr;
  return curve != nullptr ? bytes_of_profile(make_profile(kSrgbPrimaries, curve, 3)) : Bytes();
}

bool is_like_srgb(ByteSpan profile) {
  constexpr int kSteps = 6;  // levels of each channel that are tried
  constexpr int kColours = kSteps * kSteps * kSteps;
  const int channels = icc_channels(profile) == 1 ? 1 : 3;
  Bytes colours;
  for (int i = 0; i < kColours; ++i) {
    for (int c = 0, rest = i; c < channels; ++c, rest /= kSteps)
      colours.push_back(rest % kSteps * 255 / (kSteps - 1));
  }
  const Layout layout{kColours, 1, channels, SampleType::U8};
  const IccConverter converter(profile, srgb_profile(), layout);
  Bytes converted(converter.output_layout().row_bytes());
  converter.convert({colours.data(), layout}, {converted.data(), converter.output_layout()});
  for (std::size_t i = 0; i < converted.size(); ++i) {
    if (std::abs(converted[i] - colours[i * channels / 3]) > 2) return false;
  }
  return true;
}

std::optional<std::string> icc_text(ByteSpan profile, std::string_view name) {
  constexpr std::string_view kNames[] = {"description", "manufacturer", "model",
                                         "copyright"};  // as cmsInfoType
  const auto* found = std::ranges::find(kNames, name);
  const OpenProfile open =
      found != std::end(kNames) && !profile.empty() ? open_profile(profile) : nullptr;
  std::array<wchar_t, 1024> text{};
  if (!open || cmsGetProfileInfo(open.get(), static_cast<cmsInfoType>(found - kNames), "en", "US",
                                 text.data(), sizeof text - sizeof(wchar_t)) == 0)
    return std::nullopt;
  return pugi::as_utf8(text.data());
}

}  // namespace pixwind::codecs
