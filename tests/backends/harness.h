#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "ops/job/option.h"
#include "pixwind/pixwind.h"

namespace pixwind::testing {

/// One row of the table: something to do to a picture.
struct Case {
  std::string name;
  ops::Action action;
};

const std::vector<Case>& all_cases();

/// A case of command-line options.
Case options_case(const std::string& options);

/// The devices to compare with the reference: PIXWIND_TEST_DEVICES, with commas between them, or
/// else every instruction set of this processor and the best OpenCL device.
const std::vector<std::string>& devices_under_test();

enum class Ways { All, ThreeBands };

/// Runs the case on the reference, and then on every device with several thread counts and band
/// heights, from memory and from a stream. Each result must have the reference's bytes, and must
/// leave the bytes around its rows alone.
void expect_identical_everywhere(const Case& test, const Image& input, SampleType output_type,
                                 Ways which = Ways::All);

}  // namespace pixwind::testing
