#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "pixwind/view.h"

/// Colour conversion between ICC profiles, on the host, through Little CMS.
namespace pixwind::codecs {

using IccProfile = std::span<const std::uint8_t>;

/// The built-in sRGB profile. Its bytes are the same in every run.
const std::vector<std::uint8_t>& srgb_profile();

/// By the profile's header: 1 for gray, 3 for RGB, 4 for CMYK, and 0 for anything else.
int icc_channels(IccProfile profile);

/// Whether the two differ in nothing but their dates, makers and checksums.
bool same_profile(IccProfile a, IccProfile b);

/// In the order of the ICC's numbers.
enum class RenderingIntent { Perceptual, Relative, Saturation, Absolute };

struct IccOptions {
  RenderingIntent intent = RenderingIntent::Perceptual;
  bool black_point_compensation = false;
};

struct IccTransform;

/// A converter of rows from one profile to another. Any number of threads may use it at once. Rows
/// of a CMYK profile have four integer samples, in which 0 is full ink, and no alpha.
class IccConverter {
 public:
  /// An empty `from` means sRGB. Gray pixels may have an RGB profile. Throws ErrorCode::Format,
  /// with the cause alone, if a profile is damaged or does not suit the pixels.
  IccConverter(IccProfile from, IccProfile to, const Layout& input, const IccOptions& options = {});

  /// The input's size, sample type and alpha, with the colour channels of the target profile.
  const Layout& output_layout() const { return output_; }

  /// True if convert() only copies, because the profiles are the same.
  bool is_identity() const { return !transform_ && input_ == output_; }

  /// The views have one size, and must not overlap. Alpha is copied.
  void convert(const ImageView& from, const MutableImageView& to) const;

 private:
  Layout input_;
  Layout output_;
  bool widens_gray_ = false;
  std::shared_ptr<const IccTransform> transform_;
};

/// A converter of CMYK, in which 0 is no ink, or CIE Lab, with a and b offset to be unsigned, to
/// sRGB.
class SrgbConverter {
 public:
  /// For U8 or U16 samples. With `alpha`, each pixel has one more sample, which is copied.
  /// Without a usable profile, red is (1 - cyan) * (1 - black), and so on, as in ImageMagick.
  static SrgbConverter from_cmyk(IccProfile profile, SampleType type, bool alpha);
  static SrgbConverter from_lab(SampleType type, bool alpha);

  bool uses_profile() const { return transform_ != nullptr; }

  void convert(const std::byte* from, std::byte* to, int pixels) const;

 private:
  SrgbConverter(SampleType type, bool alpha) : type_(type), alpha_(alpha) {}

  SampleType type_;
  bool alpha_;
  std::shared_ptr<const IccTransform> transform_;
};

}  // namespace pixwind::codecs
