#include "ops/files/inks.h"

#include <algorithm>
#include "ops/files/profiles.h"
#include "ops/tone/colour_models.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;

/// Channels `first` to `last` with 0 and white exchanged. Integers stay integers, which are
/// cheaper.
plan::NodePtr inverted_channels(const plan::NodePtr& stored, int first, int last) {
  const plan::NodePtr inverted = plan::point(stored, [&](const Pixel& in) {
    Pixel out;
    for (int c = first; c <= last; ++c) out.push_back(plan::kWhite - in[c]);
    return out;
  });
  return plan::levels_as(inverted, stored->layout.type);
}

plan::NodePtr joined_inks(const plan::NodePtr& colours, const plan::NodePtr& black) {
  return plan::point({colours, black}, [](std::span<const Pixel> in) {
    return Pixel{plan::kWhite - in[0][0], plan::kWhite - in[0][1], plan::kWhite - in[0][2],
                 plan::kWhite - in[1][0]};
  });
}

void adopt_inks(Picture& picture, Inks inks) {
  picture.node = inks.view = plan::point(inks.stored, [](const Pixel& in) {
    const plan::Value paper = in[3] / plan::kWhite;
    return Pixel{in[0] * paper, in[1] * paper, in[2] * paper};
  });
  picture.inks = std::make_shared<const Inks>(std::move(inks));
}

/// The cyan, magenta and yellow of a colour, or its black.
Colour ink_of(Colour colour, bool black) {
  const double paper = std::max({colour.red, colour.green, colour.blue});
  for (double* level : {&colour.red, &colour.green, &colour.blue}) {
    *level = black ? plan::kWhite - paper : paper == 0 ? 0 : plan::kWhite * (1 - *level / paper);
  }
  colour.channels = black ? 1 : 3;
  return colour;
}

}  // namespace

const Inks* inks_of(const Picture& picture) {
  return picture.inks && picture.inks->view == picture.node ? picture.inks.get() : nullptr;
}

void set_inks(Picture& picture, const plan::NodePtr& stored, std::vector<std::uint8_t> profile) {
  adopt_inks(picture, {stored, inverted_channels(stored, 0, 2), inverted_channels(stored, 3, 3),
                       nullptr, std::move(profile)});
  picture.metadata.origin.colour_space = ColourSpace::Cmyk;
  picture.metadata.palette_class = picture.linear = false;
  picture.in_stored_space = true;
  picture.depth = std::clamp(picture.depth, 8, 16);
}

bool hold_inks(Picture& picture, const Job& job) {
  const Inks* inks = inks_of(picture);
  if (inks != nullptr) set_inks(picture, job.evaluator().hold(inks->stored), inks->profile);
  return inks != nullptr;
}

void leave_cmyk(Picture& picture, const Settings& settings, const Job& job) {
  if (!picture.inks) return;
  if (const Inks* inks = inks_of(picture); inks != nullptr && !inks->profile.empty()) {
    if (is_usable_profile(inks->profile)) {
      convert_to_profile(picture, codecs::srgb_profile(), settings, job);
    } else {
      settings.files.warn(picture.name() + ": its CMYK profile is damaged, and was ignored");
    }
  }
  picture.inks.reset();
  picture.metadata.icc.clear();
  picture.has_named_profile = false;
}

void drop_alpha_for_cmyk(Picture& picture, const Settings& settings) {
  if (!picture.layout().has_alpha()) return;
  settings.files.warn(picture.name() + ": CMYK has no alpha in pixwind, so that was dropped");
  picture.node = with_channels(picture.node, picture.layout().colour_channels());
}

void enter_cmyk(Picture& picture, const Settings& settings) {
  if (inks_of(picture) != nullptr) return;
  set_linear(picture, false);
  drop_alpha_for_cmyk(picture, settings);
  const plan::NodePtr stored = plan::point(with_channels(picture.node, 3), [](const Pixel& rgb) {
    const plan::Value paper = max(max(rgb[0], rgb[1]), rgb[2]);
    Pixel out;
    for (const plan::Value& level : rgb)
      out.push_back(if_less(0, paper, plan::kWhite * level / max(paper, 1e-6), plan::kWhite));
    out.push_back(paper);
    return out;
  });
  picture.metadata.icc.clear();
  set_inks(picture, stored, {});
}

std::optional<Picture> merge_inks(const std::vector<Picture>& pictures, const Settings& settings,
                                  const Job::Merge& merge) {
  const auto merged = [&](bool black) {
    std::vector<Picture> parts = pictures;
    for (Picture& part : parts) {
      part.node = black ? part.inks->black : part.inks->colours;
      part.inks.reset();
    }
    Settings own = settings;
    own.background = ink_of(settings.background, black);
    own.border_colour = ink_of(settings.border_colour, black);
    if (black) own.files.warn = [](const std::string&) {};  // the colours have given the same
    return merge(parts, own);
  };
  Picture result = merged(false);
  if (result.layout().has_alpha()) return std::nullopt;
  const plan::NodePtr colours = with_channels(result.node, 3);
  const plan::NodePtr black = with_channels(merged(true).node, 1);
  Inks inks = *pictures[0].inks;
  if (colours != inks.colours || black != inks.black)
    inks = {joined_inks(colours, black), colours, black, nullptr, inks.profile};
  adopt_inks(result, std::move(inks));
  return result;
}

Action convert_to_cmyk() {
  return [](Job& job) {
    job.subject = kToCmykSubject;
    job.for_each(enter_cmyk);
  };
}

}  // namespace pixwind::ops
