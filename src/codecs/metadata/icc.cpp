#include "codecs/metadata/icc.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <new>

#include "base/fail.h"
#include "codecs/common/bytes.h"
#include "codecs/common/owner.h"
#include "codecs/metadata/lcms.h"
#include "core/rows.h"

namespace pixwind::codecs {

struct IccTransform {
  Owner<void, cmsDeleteTransform> handle;
};

namespace {

constexpr std::size_t kIccHeaderBytes = 128;

cmsUInt32Number lcms_format(int space, int colours, bool alpha, SampleType type) {
  return COLORSPACE_SH(space) | CHANNELS_SH(colours) | EXTRA_SH(alpha ? 1 : 0) |
         BYTES_SH(sample_bytes(type)) | FLOAT_SH(type == SampleType::F32 ? 1 : 0);
}

cmsUInt32Number lcms_format(int colours, const Layout& layout) {
  if (colours == 4) return lcms_format(PT_CMYK, 4, false, layout.type) | FLAVOR_SH(1);
  return lcms_format(colours == 1 ? PT_GRAY : PT_RGB, colours, layout.has_alpha(), layout.type);
}

/// Null if a profile is damaged, or lacks the tables for its direction.
std::shared_ptr<const IccTransform> make_transform(const OpenProfile& from, cmsUInt32Number input,
                                                   const OpenProfile& to, cmsUInt32Number output,
                                                   const IccOptions& options) {
  if (!from || !to) return nullptr;
  // The cache of the last pixel is all the state that a transform has: without it threads can
  // share.
  cmsUInt32Number flags = cmsFLAGS_NOCACHE | cmsFLAGS_COPY_ALPHA;
  if (options.black_point_compensation) flags |= cmsFLAGS_BLACKPOINTCOMPENSATION;
  auto transform = std::make_shared<IccTransform>();
  transform->handle.reset(cmsCreateTransform(from.get(), input, to.get(), output,
                                             static_cast<cmsUInt32Number>(options.intent), flags));
  return transform->handle ? transform : nullptr;
}

void widen_gray_row(const std::byte* from, const Layout& layout, std::byte* to) {
  const int size = sample_bytes(layout.type);
  for (int x = 0; x < layout.width; ++x, from += layout.pixel_bytes()) {
    for (int copy = 0; copy < 2; ++copy) to = std::copy_n(from, size, to);
    to = std::copy_n(from, layout.pixel_bytes(), to);
  }
}

template <class Sample>
void multiply_inks(const std::byte* from, std::byte* to, int pixels, bool alpha) {
  constexpr std::uint32_t kTop = std::numeric_limits<Sample>::max();
  const auto* inks = reinterpret_cast<const Sample*>(from);
  auto* light = reinterpret_cast<Sample*>(to);
  for (int x = 0; x < pixels; ++x, inks += alpha ? 5 : 4) {
    for (int c = 0; c < 3; ++c) *light++ = ((kTop - inks[c]) * (kTop - inks[3]) + kTop / 2) / kTop;
    if (alpha) *light++ = inks[4];
  }
}

}  // namespace

const std::vector<std::uint8_t>& srgb_profile() {
  static const Bytes bytes = [] {
    return bytes_of_profile(OpenProfile(cmsCreate_sRGBProfile()));
  }();
  return bytes;
}

int icc_channels(IccProfile profile) {
  if (profile.size() < kIccHeaderBytes || text_of(profile).substr(36, 4) != "acsp") return 0;
  const std::string_view space = text_of(profile).substr(16, 4);
  return space == "GRAY" ? 1 : space == "RGB " ? 3 : space == "CMYK" ? 4 : 0;
}

bool same_profile(IccProfile a, IccProfile b) {
  if (icc_channels(a) == 0 || icc_channels(b) == 0) return false;
  // The version, the class and the two colour spaces, and then the tags.
  return text_of(a).substr(8, 16) == text_of(b).substr(8, 16) &&
         text_of(a).substr(kIccHeaderBytes) == text_of(b).substr(kIccHeaderBytes);
}

IccConverter::IccConverter(IccProfile from, IccProfile to, const Layout& input,
                           const IccOptions& options)
    : input_(input), output_(input) {
  if (from.empty()) from = srgb_profile();
  const int from_colours = icc_channels(from);
  const int to_colours = icc_channels(to);
  if (to_colours == 0) fail(ErrorCode::Format, "not a gray, RGB or CMYK ICC profile");
  const bool inks = from_colours == 4 && input.channels == 4;
  if (from_colours != 3 && from_colours != input.colour_channels() && !inks) {
    fail(ErrorCode::Format, "the picture's own ICC profile does not suit its channels");
  }
  const bool alpha = input.has_alpha() && !inks;
  if (to_colours == 4 && (alpha || input.type == SampleType::F32))
    fail(ErrorCode::Format, "CMYK can have neither alpha nor floats");
  widens_gray_ = from_colours == 3 && input.colour_channels() == 1;
  output_.channels = to_colours + (alpha ? 1 : 0);
  if (same_profile(from, to)) return;
  transform_ = make_transform(open_profile(from), lcms_format(from_colours, input),
                              open_profile(to), lcms_format(to_colours, output_), options);
  if (!transform_) fail(ErrorCode::Format, "an ICC profile is damaged, or lacks the needed tables");
}

void IccConverter::convert(const ImageView& from, const MutableImageView& to) const {
  if (is_identity()) return copy_rows(from, to);
  std::vector<std::byte> wide(widens_gray_ && transform_ ? 3 * from.layout.row_bytes() : 0);
  for (int y = 0; y < from.layout.height; ++y) {
    if (widens_gray_)
      widen_gray_row(from.row(y), from.layout, transform_ ? wide.data() : to.row(y));
    if (transform_) {
      cmsDoTransform(transform_->handle.get(), widens_gray_ ? wide.data() : from.row(y), to.row(y),
                     from.layout.width);
    }
  }
}

SrgbConverter SrgbConverter::from_cmyk(IccProfile profile, SampleType type, bool alpha) {
  SrgbConverter converter(type, alpha);
  if (icc_channels(profile) == 4) {
    converter.transform_ =
        make_transform(open_profile(profile), lcms_format(PT_CMYK, 4, alpha, type),
                       open_profile(srgb_profile()), lcms_format(PT_RGB, 3, alpha, type), {});
  }
  return converter;
}

SrgbConverter SrgbConverter::from_lab(SampleType type, bool alpha) {
  SrgbConverter converter(type, alpha);
  converter.transform_ = make_transform(
      OpenProfile(cmsCreateLab4Profile(nullptr)), lcms_format(PT_Lab, 3, alpha, type),
      open_profile(srgb_profile()), lcms_format(PT_RGB, 3, alpha, type), {});
  if (!converter.transform_) throw std::bad_alloc();
  return converter;
}

void SrgbConverter::convert(const std::byte* from, std::byte* to, int pixels) const {
  if (transform_) {
    cmsDoTransform(transform_->handle.get(), from, to, pixels);
  } else if (type_ == SampleType::U8) {
    multiply_inks<std::uint8_t>(from, to, pixels, alpha_);
  } else {
    multiply_inks<std::uint16_t>(from, to, pixels, alpha_);
  }
}

}  // namespace pixwind::codecs
