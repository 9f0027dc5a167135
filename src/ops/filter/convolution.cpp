#include "ops/filter/convolution.h"

#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "ops/filter/correlate.h"
#include "ops/filter/weighted_sum.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

Numbers parse_scale(std::string_view text) {
  if (text.find_first_not_of("!^% ") == std::string_view::npos) return {.flags = std::string(text)};
  Numbers scale = parse_numbers(text, "convolve:scale to be [FACTOR][!|^][,IDENTITY][%]", 2);
  for (const int place : {0, 1}) in_range(scale.get(place, 0), -1e9, 1e9, "convolve:scale");
  return scale;
}

}  // namespace

double parse_bias(std::string_view text) {
  const Numbers bias =
      parse_numbers(text, "the bias to be a number out of 65535, or a percentage", 1);
  return bias.as_quantum(in_range(bias.get(0, 0), -1e9, 1e9, "the bias")) / plan::kU16PerLevel;
}

Convolution::Convolution(const Picture& picture, const Settings& settings)
    : picture_(picture.node),
      selection_(picture.selection()),
      border_(premultiplied_border(settings.border(), picture.layout())) {
  const Defines& defines = settings.defines();
  if (const auto bias = defines.text("convolve:bias")) bias_ = parse_bias(*bias);
  if (const auto scale = defines.text("convolve:scale")) scale_ = parse_scale(*scale);
  if (!equal_ignoring_case(defines.text("morphology:compose").value_or("none"), "none")) {
    fail_usage("-define morphology:compose is not supported");
  }
}

Kernel Convolution::scaled(Kernel kernel, const Kernel* sums_from) const {
  if (!scale_) return kernel;
  const auto divisor = [](double sum) { return std::fabs(sum) < 1e-12 ? 1 : std::fabs(sum); };
  const Kernel& measured = sums_from != nullptr ? *sums_from : kernel;
  double positive = 1;
  double negative = 1;
  if (scale_->has('^')) {
    positive = divisor(measured.positive_sum());
    negative = divisor(measured.negative_sum());
  } else if (scale_->has('!')) {
    const double sum = measured.sum();
    positive = negative = divisor(std::fabs(sum) < 1e-12 ? measured.positive_sum() : sum);
  }
  const double unit = scale_->has('%') ? 0.01 : 1;
  const double factor = scale_->values[0] ? *scale_->values[0] * unit : 1;
  kernel.scale(factor / positive, factor / negative);
  kernel.at(kernel.origin_x, kernel.origin_y) += scale_->get(1, 0) * unit;
  return kernel;
}

bool Convolution::passes_merge() const {
  return bias_ == 0 && passes_can_merge(picture_->layout, selection_);
}

plan::NodePtr Convolution::run(std::span<const Kernel> kernels) const {
  plan::NodePtr node = picture_;
  while (!kernels.empty()) {
    const std::span<const Kernel> together = kernels.first(passes_merge() ? kernels.size() : 1);
    const Transform sum = [&](plan::NodePtr in) {
      for (const Kernel& kernel : together) in = correlate(in, kernel, border_);
      return in;
    };
    node = WeightedSum{sum, selection_, bias_}.apply(node);
    kernels = kernels.subspan(together.size());
  }
  return node;
}

plan::NodePtr Convolution::run(
    const std::function<plan::NodePtr(const plan::NodePtr&, const Border&)>& sum) const {
  const Transform bordered = [&](const plan::NodePtr& in) { return sum(in, border_); };
  return WeightedSum{bordered, selection_, bias_}.apply(picture_);
}

plan::NodePtr Convolution::blurred(const Gaussian& gaussian) const {
  const std::vector<double> taps = gaussian.blur_taps();
  if (passes_merge() && !scales()) {
    return run([&](const plan::NodePtr& in, const Border& border) {
      return correlate_both_ways(in, taps, border);
    });
  }
  const Kernel row = scaled(Kernel::row(taps));
  return run(std::array{row, row.turned(90)});
}

}  // namespace pixwind::ops
