// The escapes that are computed from all of a picture's pixels.

#include <fmt/core.h>

#include "ops/describe/properties.h"
#include "ops/describe/statistics.h"
#include "ops/tone/moments.h"

namespace pixwind::ops {
namespace {

using Measure = std::optional<std::string>;

Moments statistics_of_selected(const Subject& subject) {
  plan::Evaluator& evaluator = subject.job.evaluator();
  subject.picture.node = evaluator.hold(subject.picture.node);
  const std::vector<Moments> all = moments_of(subject.picture.node, evaluator);
  std::vector<Moments> selected;
  for (int c = 0; c < std::ssize(all); ++c) {
    if (subject.picture.selection()[c]) selected.push_back(all[c]);
  }
  return overall(selected.empty() ? all : selected);
}

// Those that are levels are printed out of 65535.
template <double Moments::*kMember, int kScale = 65535>
Measure statistic_text(const Subject& subject) {
  return fmt::format("{:.{}g}", statistics_of_selected(subject).*kMember * kScale,
                     subject.settings.precision);
}

Measure colour_count_text(const Subject& subject) {
  return std::to_string(count_colours(subject.picture, subject.job.evaluator())->size());
}

constexpr Property kMeasures[] = {
    {0, "mean", "the mean of the samples, out of 65535", statistic_text<&Moments::mean>},
    {0, "median", "their median", statistic_text<&Moments::median>},
    {0, "min", "the least", statistic_text<&Moments::minimum>},
    {0, "minima", "the same", statistic_text<&Moments::minimum>},
    {0, "max", "the greatest", statistic_text<&Moments::maximum>},
    {0, "maxima", "the same", statistic_text<&Moments::maximum>},
    {0, "standard-deviation", "their standard deviation",
     statistic_text<&Moments::standard_deviation>},
    {0, "standard_deviation", "the same", statistic_text<&Moments::standard_deviation>},
    {0, "skewness", "their skewness", statistic_text<&Moments::skewness, 1>},
    {0, "kurtosis", "their kurtosis", statistic_text<&Moments::kurtosis, 1>},
    {0, "entropy", "their entropy, from 0 to 1", statistic_text<&Moments::entropy, 1>},
    {0, "bit-depth", "the fewest bits that hold them",
     [](const Subject& s) -> Measure { return std::to_string(statistics_of_selected(s).depth); }},
    {'k', "colors", "the number of colours", colour_count_text},
    {0, "type", "the plainest type that holds the pixels",
     [](const Subject& s) -> Measure { return apparent_type(s.picture, s.job.evaluator()); }},
    {'#', "signature", "a hash of the pixels",
     [](const Subject& s) -> Measure { return pixel_signature(s.picture, s.job.evaluator()); }},
};

}  // namespace

std::span<const Property> measured_properties() {
  return kMeasures;
}

}  // namespace pixwind::ops
