#include "base/text.h"
#include "base/unsupported.h"
#include "codecs/names.h"
#include "io/input_file.h"
#include "ops/arguments/arguments.h"
#include "ops/files/named_metadata.h"
#include "ops/files/profiles.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

/// The file that `-profile` names, and the word for its kind.
struct ProfileFile {
  std::string word;
  std::vector<std::uint8_t> bytes;
};

ProfileFile read_profile(const std::string& name) {
  codecs::OutputName parsed = codecs::parse_output_name(name);
  if (parsed.format.ends_with("text"))
    fail_unsupported(ErrorCode::Usage, "pixwind does not read profiles as text; use -set IPTC:2:N");
  if (!is_profile_word(parsed.format)) parsed = {name, "icc"};
  const Limits limits;
  const io::InputFile file(parsed.path, limits);
  limits.check_metadata(file.size(), file.name());
  ProfileFile profile{parsed.format, io::Reader(file).read_vector(file.size())};
  if (codecs::icc_channels(profile.bytes) != 0) {
    profile.word = "icc";
  } else if (profile.word.starts_with("ic")) {
    fail(ErrorCode::Format, "not a gray, RGB or CMYK ICC profile");
  }
  return profile;
}

Action parse_profile(Words words) {
  return [profile = std::make_shared<const ProfileFile>(read_profile(words[0]))](Job& job) {
    job.for_each([profile, &job](Picture& picture, const Settings& settings) {
      if (profile->word == "icc") return apply_profile(picture, profile->bytes, settings, job);
      attach_profile(picture, profile->word, profile->bytes);
    });
  };
}

Action parse_remove_profiles(Words words) {
  return each_picture([names = to_lower(words[0])](Picture& picture, const Settings&) {
    remove_profiles(picture, names);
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
      .summary = "Convert to an ICC profile and embed it, or attach another profile",
      .details = "A picture without a profile is only labelled with it, as in ImageMagick; a "
                 "second -profile then\n"
                 "converts. The conversion runs on the host, through Little CMS, between gray, RGB "
                 "and CMYK.\n"
                 "A FILE with the extension or prefix xmp, iptc, 8bim or exif is attached as that "
                 "profile.\n"
                 "An output with one of those, or icc, is the picture's profile.",
      .differences =
          "An RGB picture without a profile is converted from sRGB to a gray or CMYK one.",
      .parse = parse_profile,
  });
  options.push_back({
      .name = "+profile",
      .arguments = "NAMES",
      .summary = "Drop profiles by name",
      .details = "NAMES is a list of icc, exif, xmp, iptc, 8bim and app3 to app15, or * for "
                 "all.\nA ! keeps one: '!icc,*'.",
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
