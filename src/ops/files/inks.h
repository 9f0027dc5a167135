#pragma once

#include "ops/job/option.h"

/// Pictures that are CMYK. The command keeps them so for as long as its operators allow.
namespace pixwind::ops {

/// The four inks of a picture. The picture's own node shows them in RGB by a plain formula, for
/// whatever looks at it without knowing of them.
struct Inks {
  plan::NodePtr stored;  ///< All four, as PictureInfo::cmyk has them.

  /// As ImageMagick computes with them, so that 0 is no ink: cyan, magenta and yellow, and black.
  plan::NodePtr colours;
  plan::NodePtr black;

  /// The picture's node. If it has another by now, the inks no longer count. Null once the picture
  /// is on its way into a file, and its node is `stored`.
  plan::NodePtr view;

  /// The ICC profile by which they become RGB. It outlasts `-strip`, so that the colours stay
  /// right.
  std::vector<std::uint8_t> profile;
};

/// Null unless the picture is CMYK.
const Inks* inks_of(const Picture& picture);

/// Makes the picture CMYK, from the four channels of Inks::stored.
void set_inks(Picture& picture, const plan::NodePtr& stored, std::vector<std::uint8_t> profile);

/// Holds the inks of a CMYK picture, so that they can be computed more than once. False for
/// another.
bool hold_inks(Picture& picture, const Job& job);

/// Makes a CMYK picture sRGB, through its profile if it has one. Others stay as they are.
void leave_cmyk(Picture& picture, const Settings& settings, const Job& job);

/// Makes a picture CMYK by ImageMagick's formula, in which black takes all that it can.
void enter_cmyk(Picture& picture, const Settings& settings);

/// Readies a picture for separating into inks, which can have no alpha: warns of that, and drops
/// it.
void drop_alpha_for_cmyk(Picture& picture, const Settings& settings);

/// Merges CMYK pictures, or changes one, by doing so to their colours and then to their blacks.
/// This suits an operator that treats all channels alike and apart. Nothing if it gave them alpha.
std::optional<Picture> merge_inks(const std::vector<Picture>& pictures, const Settings& settings,
                                  const Job::Merge& merge);

/// What `-colorspace CMYK` does.
Action convert_to_cmyk();

/// The subject of that action's changes, by which apply_change() knows to leave the inks to it.
constexpr std::string_view kToCmykSubject = "-colorspace CMYK";

}  // namespace pixwind::ops
