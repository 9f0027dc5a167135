#pragma once

#include <functional>
#include <optional>
#include <span>

#include "ops/filter/gaussian.h"
#include "ops/filter/kernel.h"
#include "ops/job/picture.h"

namespace pixwind::ops {

/// `-bias` and the `convolve:*` defines, with the picture's mask and border: everything that
/// ImageMagick applies to any convolution, the blurs' own included.
class Convolution {
 public:
  Convolution(const Picture& picture, const Settings& settings);

  /// Whether `convolve:scale` is set. It needs a kernel's cells, so it rules out shortcuts.
  bool scales() const { return scale_.has_value(); }

  /// Applies `convolve:scale`. `sums_from` is the kernel whose sums normalise it, if not itself.
  Kernel scaled(Kernel kernel, const Kernel* sums_from = nullptr) const;

  /// Correlates the picture with each kernel in turn. They are already scaled.
  plan::NodePtr run(std::span<const Kernel> kernels) const;

  /// One pass, whose plain sum the caller lowers.
  plan::NodePtr run(
      const std::function<plan::NodePtr(const plan::NodePtr&, const Border&)>& sum) const;

  /// The picture after `-blur`.
  plan::NodePtr blurred(const Gaussian& gaussian) const;

 private:
  bool passes_merge() const;

  plan::NodePtr picture_;
  Selection selection_;
  Border border_;
  double bias_ = 0;
  std::optional<Numbers> scale_;
};

/// The value of `-bias`, in levels.
double parse_bias(std::string_view text);

}  // namespace pixwind::ops
