#include "ops/files/editing.h"

#include <algorithm>
#include "base/text.h"
#include "codecs/metadata/reconcile.h"
#include "ops/files/inks.h"
#include "ops/geometry/framing.h"
#include "ops/job/command.h"

namespace pixwind::ops {
namespace {

/// After these, a thumbnail still shows the picture.
constexpr std::string_view kKeepPreviews =
    "-adaptive-resize -depth -profile -resample -resize -sample -scale -sharpen -unsharp -write";

/// These treat all channels alike and apart, and ask for no statistics.
constexpr std::string_view kTreatInksApart =
    "-alpha +append -append -auto-orient -blur -border -brightness-contrast -chop -clamp "
    "-composite -convolve -crop -depth "
    "-despeckle +distort -distort -evaluate -extent -flatten -flip -flop -function -gamma "
    "-gaussian-blur -geometry +level -level +matte "
    "-median -morphology -mosaic -motion-blur -negate -radial-blur -resample -resize -roll -rotate "
    "-rotational-blur -sample "
    "-scale -sharpen -shave -shear +sigmoidal-contrast -sigmoidal-contrast -splice -statistic "
    "-thumbnail -transpose -transverse -unsharp";

/// These change no pixel, or see to the inks themselves.
constexpr std::string_view kLeaveInks =
    "+channel -channel +comment -comment -delay -density -dispose +gamma +geometry -identify "
    "-label -orient +page -page -print "
    "+profile -profile +repage -repage -separate +set -set -strip -type -units -write +write";

std::string_view option_in(std::string_view subject) {
  return subject.substr(0, subject.find(' '));
}

bool is_among(std::string_view options, std::string_view subject) {
  return std::ranges::count(split(options, " "), option_in(subject)) > 0;
}

bool has_separable_inks(const Picture& picture) {
  return inks_of(picture) != nullptr && picture.selection().all();
}

/// The edges are found in the picture as it looks, and then every ink is cut there.
void trim_inks(Picture& picture, const Job::Change& trim, const Settings& settings,
               const Job& job) {
  hold_inks(picture, job);
  Picture trimmed = picture;
  trim(trimmed, settings);
  const Box box{trimmed.layout().width, trimmed.layout().height, trimmed.page.x, trimmed.page.y};
  if (trimmed.layout().has_alpha()) {  // nothing was left
    picture = std::move(trimmed);
    return;
  }
  apply_to_each_ink(
      picture, [&](Picture& ink, const Settings& own) { crop(ink, box, own); }, settings, job);
}

void change_inks(Picture& picture, const Job::Change& change, std::string_view subject,
                 const Settings& settings, const Job& job) {
  // A subject that is no option is the name of an input or an output.
  if (!is_option(option_in(subject)) || is_among(kLeaveInks, subject) ||
      subject == kToCmykSubject) {
    change(picture, settings);
  } else if (is_among(kTreatInksApart, subject)) {
    if (option_in(subject) == "-morphology") hold_inks(picture, job);  // it may compute at once
    apply_to_each_ink(picture, change, settings, job);
  } else if (option_in(subject) == "-trim" && has_separable_inks(picture)) {
    trim_inks(picture, change, settings, job);
  } else {
    leave_cmyk(picture, settings, job);
    change(picture, settings);
  }
}

}  // namespace

void apply_change(Picture& picture, const Job::Change& change, std::string_view subject,
                  const Settings& settings, const Job& job) {
  const std::weak_ptr<const plan::Node> before = picture.node;
  if (picture.inks) {
    change_inks(picture, change, subject, settings, job);
  } else {
    change(picture, settings);
  }
  if (before.lock() != picture.node && !is_among(kKeepPreviews, subject))
    codecs::remove_previews(picture.metadata);
}

Picture apply_merge(std::vector<Picture>& pictures, const Job::Merge& merge,
                    std::string_view subject, const Settings& settings, const Job& job) {
  std::optional<Picture> result;
  const auto is_like_first = [&](const Picture& picture) {
    return has_separable_inks(picture) && picture.inks->profile == pictures[0].inks->profile;
  };
  if (!pictures.empty() && std::ranges::all_of(pictures, is_like_first) &&
      is_among(kTreatInksApart, subject)) {
    for (Picture& picture : pictures) {
      if (pictures.size() > 1) hold_inks(picture, job);  // a merge of several may compute at once
    }
    // These always give alpha, which an opaque background leaves opaque.
    const bool is_opaque = is_among("-flatten -mosaic", subject) &&
                           settings.background.is_opaque() && settings.compose == nullptr;
    result = merge_inks(pictures, settings, [&](std::vector<Picture>& inks, const Settings& own) {
      Picture merged = merge(inks, own);
      if (is_opaque) merged.node = with_channels(merged.node, merged.layout().colour_channels());
      return merged;
    });
  }
  if (!result) {
    for (Picture& picture : pictures) leave_cmyk(picture, settings, job);
    result = merge(pictures, settings);
  }
  codecs::remove_previews(result->metadata);
  return std::move(*result);
}

void apply_to_each_ink(Picture& picture, const Job::Change& change, const Settings& settings,
                       const Job& job) {
  const auto changed = [&](std::vector<Picture>& one, const Settings& own) {
    change(one[0], own);
    return std::move(one[0]);
  };
  if (std::optional<Picture> result =
          has_separable_inks(picture) ? merge_inks({picture}, settings, changed) : std::nullopt) {
    picture = std::move(*result);
  } else {
    leave_cmyk(picture, settings, job);
    change(picture, settings);
  }
}

}  // namespace pixwind::ops
