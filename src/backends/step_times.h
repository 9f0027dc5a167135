#pragma once

#include <algorithm>
#include <vector>

namespace pixwind {

/// Where a Program's time went, in ms. Threads' times are added up.
struct StepTimes {
  std::vector<double> steps;  ///< A step that is fused with others has the time of them all.
  double upload = 0;
  double download = 0;

  void add(const StepTimes& more) {
    steps.resize(std::max(steps.size(), more.steps.size()));
    for (std::size_t i = 0; i < more.steps.size(); ++i) steps[i] += more.steps[i];
    upload += more.upload;
    download += more.download;
  }
};

}  // namespace pixwind
