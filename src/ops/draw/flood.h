#pragma once

#include "ops/draw/draw_settings.h"

namespace pixwind::ops::draw {

/// A request to give some pixels the fill in place of their own colour.
struct Flood {
  /// Which pixels, in the order of kFloodMethods: the seed, all that are like the target, those of
  /// them that are connected to the seed, all up to the border colour, or every one.
  enum class Method { Point, Replace, Floodfill, FillToBorder, Reset };

  Method method = Method::Floodfill;
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::optional<Colour> target;  ///< If there is none, the seed's colour.
  bool inverts = false;          ///< Whether it spreads over the pixels that are unlike the target.
  bool only_alpha = false;
};

constexpr std::array<std::string_view, 5> kFloodMethods{"Point", "Replace", "Floodfill",
                                                        "FillToBorder", "Reset"};

/// Colours are alike within the `-fuzz`. A seed outside the picture gives a warning.
void flood(Picture& picture, Flood request, const Settings& settings, plan::Evaluator& evaluator);

}  // namespace pixwind::ops::draw
