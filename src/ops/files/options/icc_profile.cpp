#include "base/text.h"
#include "io/input_file.h"
#include "ops/arguments/arguments.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

using Profile = std::vector<std::uint8_t>;

Profile read_profile(const std::string& path) {
  const Limits limits;
  const io::InputFile file(path, limits);
  limits.check_metadata(file.size(), file.name());
  Profile profile = io::Reader(file).read_vector(file.size());
  if (codecs::icc_channels(profile) == 0)
    fail(ErrorCode::Format, "not a gray, RGB or CMYK ICC profile");
  return profile;
}

void convert_to_profile(Picture& picture, const Profile& profile, const Settings& settings,
                        plan::Evaluator& evaluator) {
  // Little CMS is ten times slower on floats, so only a float picture stays in them.
  Layout layout = picture.layout();
  if (layout.type == SampleType::F32 && picture.depth <= 16) layout.type = SampleType::U16;
  if (layout.type == SampleType::Bit) layout.type = SampleType::U8;
  const codecs::IccConverter converter(picture.metadata.icc, profile, layout, settings.icc);
  if (converter.is_identity()) return;
  const auto convert = [converter](const ImageView& in, const MutableImageView& out) {
    converter.convert(in, out);
  };
  picture.set_computed(evaluator.on_host(plan::stored_as(picture.node, layout.type),
                                         {"ICC conversion", converter.output_layout(), convert}));
  picture.linear = false;
}

void apply_profile(Picture& picture, const Profile& profile, const Settings& settings,
                   const Job& job) {
  const int channels = codecs::icc_channels(profile);
  const ColourSpace stored = picture.metadata.origin.colour_space;
  if (channels == 4) {
    if (stored != ColourSpace::Cmyk) fail(ErrorCode::Format, "pixwind does not convert to CMYK");
    settings.files.warn(
        "-profile: a CMYK picture becomes sRGB on reading, so a CMYK profile given later has no "
        "effect");
    return;
  }
  // Without a profile of its own, a picture is only labelled, unless it is known to be sRGB or the
  // label could not fit it.
  const bool converts = !picture.metadata.icc.empty() || stored == ColourSpace::Cmyk ||
                        stored == ColourSpace::Lab || channels < picture.layout().colour_channels();
  if (converts) {
    convert_to_profile(picture, profile, settings, job.evaluator());
  } else {
    [[maybe_unused]] const codecs::IccConverter usable(profile, codecs::srgb_profile(),
                                                       {1, 1, channels});
  }
  picture.metadata.icc = profile;
  picture.in_stored_space = picture.in_stored_space && !converts;
}

Action parse_profile(Words words) {
  return [profile = std::make_shared<const Profile>(read_profile(words[0]))](Job& job) {
    job.for_each([profile, &job](Picture& picture, const Settings& settings) {
      apply_profile(picture, *profile, settings, job);
    });
  };
}

// Whether `names` is a list such as "!icc,*" whose first entry that fits `kind` has no "!".
bool is_named(const std::string& names, std::string_view kind) {
  for (std::string_view name : split(names, ", ")) {
    const bool excepted = name.starts_with('!');
    name.remove_prefix(excepted ? 1 : 0);
    const bool fits = name.ends_with('*') ? kind.starts_with(name.substr(0, name.size() - 1))
                                          : kind == (name == "icm" ? "icc" : name);
    if (fits) return !excepted;
  }
  return false;
}

Action parse_remove_profiles(Words words) {
  return each_picture([names = to_lower(words[0])](Picture& picture, const Settings&) {
    Metadata& metadata = picture.metadata;
    if (is_named(names, "icc")) metadata.icc.clear();
    if (is_named(names, "iptc") && is_named(names, "8bim")) picture.without_other_profiles = true;
    if (is_named(names, "xmp")) metadata.xmp.clear();
    if (is_named(names, "exif")) {
      metadata.exif.clear();
      metadata.orientation = 0;
    }
  });
}

constexpr std::array<std::string_view, 4> kIntentNames{"Perceptual", "Relative", "Saturation",
                                                       "Absolute"};

Action parse_intent(Words words) {
  const auto intent =
      static_cast<codecs::RenderingIntent>(parse_keyword(words[0], kIntentNames, "intent"));
  return set([intent](Settings& s) { s.icc.intent = intent; });
}

}  // namespace

void declare_icc_profile(Options& options) {
  options.push_back({
      .name = "-profile",
      .arguments = "FILE",
      .summary = "Convert to an ICC profile, and embed it",
      .details = "A picture without a profile is only labelled with it, as in ImageMagick; a "
                 "second -profile then\n"
                 "converts. The conversion runs on the host, through Little CMS.",
      .parse = parse_profile,
  });
  options.push_back({
      .name = "+profile",
      .arguments = "NAMES",
      .summary = "Drop the ICC profile, EXIF or XMP",
      .details = "NAMES is a list of icc, exif and xmp, or * for all. A ! keeps one: '!icc,*'.",
      .call_name = "remove_profiles",
      .parse = parse_remove_profiles,
  });
  options.push_back({
      .name = "-intent",
      .arguments = "INTENT",
      .kind = Kind::Setting,
      .summary = "Choose the rendering intent of -profile",
      .details = "INTENT is Perceptual (the default), Relative, Saturation or Absolute.",
      .choices = {kIntentNames.begin(), kIntentNames.end()},
      .parse = parse_intent,
  });
  options.push_back({
      .name = "-black-point-compensation",
      .kind = Kind::Setting,
      .summary = "Make -profile map one profile's black to the other's",
      .parse =
          [](Words) { return set([](Settings& s) { s.icc.black_point_compensation = true; }); },
  });
}

}  // namespace pixwind::ops
