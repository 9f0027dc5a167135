#pragma once

#include <array>

#include "ops/filter/kernel.h"
#include "ops/job/picture.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

enum class Morphology {
  Erode,
  Dilate,
  Open,
  Close,
  Smooth,
  EdgeIn,
  EdgeOut,
  Edge,
  TopHat,
  BottomHat
};

constexpr std::array<std::string_view, 10> kMorphologyNames{
    "Erode",  "Dilate",  "Open", "Close",  "Smooth",
    "EdgeIn", "EdgeOut", "Edge", "TopHat", "BottomHat"};

/// ImageMagick's `-morphology`, with each kernel in turn. Every erosion and dilation is done
/// `repeats` times, or until nothing changes if that is negative. The evaluator is asked for only
/// to find that out.
void apply_morphology(Picture& picture, Morphology method, int repeats,
                      const std::vector<Kernel>& kernels, const Settings& settings,
                      const std::function<plan::Evaluator&()>& evaluator);

}  // namespace pixwind::ops
