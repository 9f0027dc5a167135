#pragma once

#include <span>

#include "ops/job/picture.h"

/// Laying pictures on one another, and on colours.
namespace pixwind::ops {

/// An operator of `-compose`. All its numbers run from 0 to 1.
struct ComposeMode {
  /// How much of a layer shows, given the other's alpha: Porter and Duff's factors.
  enum class Share { None, All, Inside, Outside };
  enum class Rule { Shares, Copy, CopyAlpha, Dissolve, Blend, Modulate };

  std::string_view name;
  Share source = Share::All;
  Share below = Share::Outside;

  /// The colour where both are opaque, if it is not the source's.
  plan::Value (*mix)(plan::Value source, plan::Value below) = nullptr;

  Rule rule = Rule::Shares;
};

std::span<const ComposeMode> compose_modes();

bool composes_over(const Settings& settings);

/// `source` composed onto `below` with its corner at (x, y), by the mode of the settings. The
/// overlap is clipped to black and white. The result has `below`'s size and page.
void composite(Picture& below, const Picture& source, std::int64_t x, std::int64_t y,
               const Settings& settings);

/// The picture over a colour, as `-alpha remove` gives it. An opaque colour leaves no alpha
/// channel. Nothing happens to a picture without one.
void lay_over(Picture& picture, const Colour& colour);

/// Replaces the picture by `box` of it, composed onto a canvas of `colour`. The page stays.
void lay_on_canvas(Picture& picture, const Box& box, const Colour& colour,
                   const Settings& settings);

/// Clips the samples to black and white.
plan::NodePtr clipped(const plan::NodePtr& picture);

}  // namespace pixwind::ops
