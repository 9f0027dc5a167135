#pragma once

#include <vector>

#include "ops/job/picture.h"
#include "plan/evaluator.h"

/// Measures of a picture's pixels. Each function leaves the picture held.
namespace pixwind::ops {

/// The statistics of one channel, in levels.
struct Statistics {
  double least = 0;
  double most = 0;
  double mean = 0;
  double median = 0;
  double deviation = 0;  ///< Of a sample, so with one degree of freedom less.
  double kurtosis = 0;
  double skewness = 0;
  double entropy = 0;  ///< From 0 to 1: as a share of the most that its distinct values allow.
  int depth = 1;       ///< The fewest bits that hold its values.
};

std::vector<Statistics> channel_statistics(Picture& picture, plan::Evaluator& evaluator);

/// The extremes of all channels, and the means of their other measures.
Statistics overall_statistics(std::span<const Statistics> channels);

struct ColourCount {
  Colour colour;
  std::int64_t pixels = 0;
};

/// The colours that differ at 16 bits, sorted by red, green, blue and alpha. Nothing if there are
/// more than `most`.
std::optional<std::vector<ColourCount>> count_colours(Picture& picture, plan::Evaluator& evaluator,
                                                      std::size_t most = SIZE_MAX);

/// ImageMagick's name for the plainest kind of picture that holds these pixels: "Palette", say.
std::string apparent_type(Picture& picture, plan::Evaluator& evaluator);

/// ImageMagick's signature: the SHA-256 of the 16-bit samples as floats from 0 to 1, in
/// hexadecimal.
std::string pixel_signature(Picture& picture, plan::Evaluator& evaluator);

/// A level out of 65535, rounded and clipped.
std::uint16_t to_sixteen_bits(double level);

}  // namespace pixwind::ops
