#pragma once

#include <vector>

#include "ops/filter/kernel.h"
#include "ops/job/border.h"

/// Kernels as primitives: the cell at distance d from the origin reads the pixel at +d. These are
/// plain sums on every channel, of the picture's own size.
namespace pixwind::ops {

/// One or two 1-D filters where the kernel is a product of a row and a column, else a Convolve.
plan::NodePtr correlate(const plan::NodePtr& picture, const Kernel& kernel, const Border& border);

/// The product of `taps` across and the same down, centred, without ever making that kernel.
plan::NodePtr correlate_both_ways(const plan::NodePtr& picture, const std::vector<double>& taps,
                                  const Border& border);

/// Cells at any distances; `taps` may not be empty.
plan::NodePtr correlate(const plan::NodePtr& picture, std::vector<plan::Convolve::Tap> taps,
                        const Border& border);

}  // namespace pixwind::ops
