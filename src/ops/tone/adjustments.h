#pragma once

#include "ops/job/picture.h"
#include "plan/evaluator.h"

/// The tone operators that other operators are made of.
namespace pixwind::ops {

/// Black and white points, in levels.
struct LevelRange {
  double black;
  double white;
  double gamma = 1;
};

/// A sample after `-level`.
plan::Value levelled(plan::Value level, const LevelRange& range);

void auto_level(Picture& picture, plan::Evaluator& evaluator);
void equalize(Picture& picture, plan::Evaluator& evaluator);

/// `-contrast` for a sign of 1, and `+contrast` for −1.
void step_contrast(Picture& picture, double sign);

/// Gives a gray picture three equal channels.
void make_colour(Picture& picture);

/// The square of ImageMagick's distance between colours, which `-fuzz` bounds. Hidden colour does
/// not count. Both pixels have the same channels.
plan::Value squared_distance(const plan::Pixel& a, const plan::Pixel& b);

/// The greatest squared distance between colours that count as one under `-fuzz`. It is never 0, so
/// that rounding does not part them.
double squared_fuzz(double fuzz);

}  // namespace pixwind::ops
