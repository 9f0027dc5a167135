#include "ops/files/profiles.h"

#include "base/fail.h"
#include "codecs/metadata/colour_space.h"
#include "ops/files/inks.h"
#include "ops/tone/colour_models.h"

namespace pixwind::ops {
namespace {

/// The channels of a file's rows for the picture, as RGB or as inks.
Layout layout_in_file(const Picture& picture, bool cmyk, const codecs::Format& format,
                      std::string_view variant, const Settings& settings) {
  PictureInfo info{picture.layout(), settings.depth.value_or(picture.depth), {}, cmyk};
  if (cmyk) info.layout.channels = 4;
  return format.layout(info, variant, settings.files);
}

bool carries_profile(const codecs::Format& format, std::string_view variant, int channels) {
  // With the default settings, since a profile that a -define leaves out is meant to be dropped.
  Metadata trial{.icc = {0}};
  if (format.adapt_metadata != nullptr) format.adapt_metadata(trial, variant, {});
  return format.holds.icc && !trial.icc.empty() && (channels != 1 || format.holds.gray_icc);
}

/// Returns whether the picture goes into the file as CMYK.
bool fit_inks(Picture& picture, const codecs::Format& format, std::string_view variant,
              const std::string& name, const Settings& settings, Job& job) {
  const bool may_stay =
      format.holds.cmyk && layout_in_file(picture, true, format, variant, settings).channels == 4;
  if (const Inks* inks = inks_of(picture); inks != nullptr && may_stay) {
    picture.node = inks->stored;
    picture.inks = std::make_shared<const Inks>();
    return true;
  }
  leave_cmyk(picture, settings, job);
  if (may_stay && settings.files.like_magick && picture.in_stored_space &&
      picture.metadata.origin.colour_space == ColourSpace::Cmyk) {
    job.hint(
        fmt::format("{}: is sRGB, and not CMYK like {}: pixwind keeps inks only through geometry "
                    "and filters, and without alpha",
                    name, picture.name()));
  }
  return false;
}

/// Replaces colour tags by an ICC profile of the same meaning.
void fit_colour_tags(Picture& picture, bool carries, const std::string& name,
                     const Settings& settings) {
  Metadata& metadata = picture.metadata;
  const bool is_stale = codecs::is_tagged_linear(metadata) != picture.linear;
  // ImageMagick's samples of a file with a gamma are the stored ones, in any format.
  if (!metadata.icc.empty() || is_stale || (!carries && !metadata.colour_tags.cicp)) return;
  std::optional<codecs::Bytes> profile =
      codecs::profile_of_tags(metadata.colour_tags, picture.layout().colour_channels());
  if (profile) {
    metadata.icc = std::move(*profile);
  } else {
    settings.files.warn(fmt::format(
        "{}: cannot say what colour space {} is in, such as HDR, so it will be taken for sRGB",
        name, picture.name()));
  }
}

void apply_own_profile(Picture& picture, const Settings& settings, const Job& job) {
  std::vector<std::uint8_t>& icc = picture.metadata.icc;
  const int channels = picture.layout().channels;
  if (codecs::icc_channels(icc) == 1 && channels >= 3) icc = codecs::rgb_twin_of(icc);
  if (!is_usable_profile(icc)) {
    settings.files.warn(picture.name() + ": its ICC profile is damaged, and was ignored");
  } else if (!codecs::is_like_srgb(icc)) {
    convert_to_profile(picture, codecs::srgb_profile(), settings, job);
    picture.node = with_channels(picture.node, channels);
  }
  picture.metadata.icc.clear();
}

}  // namespace

bool is_usable_profile(codecs::IccProfile profile) try {
  const int channels = codecs::icc_channels(profile);
  return channels != 0 && codecs::IccConverter(profile, codecs::srgb_profile(), {1, 1, channels})
                                  .output_layout()
                                  .channels == 3;
} catch (const Error&) {
  return false;
}

void convert_to_profile(Picture& picture, const std::vector<std::uint8_t>& profile,
                        const Settings& settings, const Job& job) {
  leave_colour_model(picture);
  const bool to_cmyk = codecs::icc_channels(profile) == 4;
  const Inks* inks = inks_of(picture);
  const bool from_cmyk = inks != nullptr && !inks->profile.empty();
  if (to_cmyk) drop_alpha_for_cmyk(picture, settings);
  const plan::NodePtr source = from_cmyk ? inks->stored : picture.node;
  if (!from_cmyk && codecs::icc_channels(picture.metadata.icc) == 4) picture.metadata.icc.clear();
  // Little CMS is ten times slower on floats, so only a float picture stays in them.
  Layout layout = source->layout;
  if (layout.type == SampleType::F32 && (picture.depth <= 16 || from_cmyk || to_cmyk))
    layout.type = SampleType::U16;
  if (layout.type == SampleType::Bit) layout.type = SampleType::U8;
  const codecs::IccConverter converter(from_cmyk ? inks->profile : picture.metadata.icc, profile,
                                       layout, settings.icc);
  picture.metadata.icc = profile;
  picture.metadata.colour_tags = {};
  if (converter.is_identity()) return;
  const auto convert = [converter](const ImageView& in, const MutableImageView& out) {
    converter.convert(in, out);
  };
  const plan::NodePtr converted = job.evaluator().on_host(
      plan::stored_as(source, layout.type), {"ICC conversion", converter.output_layout(), convert});
  picture.inks.reset();
  picture.set_computed(converted);
  picture.linear = false;
  if (to_cmyk) set_inks(picture, converted, profile);
}

void apply_profile(Picture& picture, const std::vector<std::uint8_t>& profile,
                   const Settings& settings, const Job& job) {
  Metadata& metadata = picture.metadata;
  const int channels = codecs::icc_channels(profile);
  const bool was_cmyk = metadata.origin.colour_space == ColourSpace::Cmyk;
  const Inks* inks = inks_of(picture);
  if (channels == 4 && inks == nullptr && !settings.files.like_magick) {
    if (!was_cmyk) fail(ErrorCode::Format, "only the command converts to CMYK");
    settings.files.warn(
        "-profile: a CMYK picture becomes sRGB on reading, so a CMYK profile given later has no "
        "effect");
    return;
  }
  if (metadata.icc.empty() && metadata.colour_tags.cicp) {
    metadata.icc = codecs::profile_of_tags(metadata.colour_tags, picture.layout().colour_channels())
                       .value_or(codecs::Bytes());
  }
  // Without a profile of its own, a picture is only labelled, unless it is known to be sRGB or the
  // label could not fit it.
  const bool is_srgb =
      inks == nullptr && (was_cmyk || metadata.origin.colour_space == ColourSpace::Lab);
  const bool fits = inks != nullptr
                        ? channels == 4
                        : channels != 4 && channels >= picture.layout().colour_channels();
  if (!metadata.icc.empty() || is_srgb || !fits) {
    convert_to_profile(picture, profile, settings, job);
    if (channels != 4) {
      picture.inks.reset();
      picture.in_stored_space = false;
    }
  } else {
    if (!is_usable_profile(profile))
      fail(ErrorCode::Format, "an ICC profile is damaged, or lacks the needed tables");
    if (inks != nullptr) set_inks(picture, plan::NodePtr(inks->stored), profile);
    metadata.icc = profile;
    metadata.colour_tags = {};
  }
  picture.has_named_profile = true;
}

void fit_colours(Picture& picture, const codecs::Format& format, std::string_view variant,
                 const std::string& name, const Settings& settings, Job& job) {
  if (format.write == nullptr || fit_inks(picture, format, variant, name, settings, job)) return;
  std::vector<std::uint8_t>& icc = picture.metadata.icc;
  if (icc.empty() && picture.metadata.colour_tags == ColourTags{}) return;
  const Layout layout = layout_in_file(picture, false, format, variant, settings);
  const bool carries = carries_profile(format, variant, layout.colour_channels());
  if (!format.holds.colour_tags) fit_colour_tags(picture, carries, name, settings);
  const int channels = codecs::icc_channels(icc);
  const bool is_carried = carries && channels == layout.colour_channels();
  const bool can_apply =
      (channels == 1 || channels == 3) && picture.depth > 1 && layout.type != SampleType::Bit;
  if (!is_carried && can_apply && !picture.has_named_profile)
    apply_own_profile(picture, settings, job);
}

}  // namespace pixwind::ops
