#pragma once

#include <string>
#include <vector>

#include "ops/job/command.h"
#include "pixwind/image.h"
#include "plan/planner.h"

namespace pixwind::testing {

/// Each segment's primitives, with "|" between segments.
inline std::vector<std::string> planned(const std::string& options, int channels, SampleType output,
                                        SampleType input = SampleType::U8) {
  const Image image({640, 480, channels, input});
  ops::Job job;
  job.add(Band::borrow(image.view()), {});
  ops::apply_options(options, job);
  std::vector<std::string> steps;
  for (const plan::Segment& segment :
       plan::make_plan(plan::stored_as(job.picture(0).node, output))) {
    if (!steps.empty()) steps.emplace_back("|");
    for (const plan::Step& step : segment.steps) steps.push_back(plan::describe(step.primitive));
  }
  return steps;
}

}  // namespace pixwind::testing
