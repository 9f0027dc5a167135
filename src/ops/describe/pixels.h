#pragma once

#include "ops/job/picture.h"
#include "plan/evaluator.h"

/// Reading a picture's pixels on the host.
namespace pixwind::ops {

/// The colour of a pixel, which must lie inside the picture. Leaves the picture held.
Colour colour_at(Picture& picture, std::int64_t x, std::int64_t y, plan::Evaluator& evaluator);

/// Gives `take` each row from the top, as floats in levels. Leaves the picture held. `purpose`
/// names the work, for --explain.
void for_each_row(Picture& picture, plan::Evaluator& evaluator, std::string_view purpose,
                  const std::function<void(int y, std::span<const float> samples)>& take);

/// The same, for as long as `take` returns true.
void for_rows_while(Picture& picture, plan::Evaluator& evaluator, std::string_view purpose,
                    const std::function<bool(int y, std::span<const float> samples)>& take);

/// The colour of a pixel with 1 to 4 samples.
Colour colour_of(std::span<const float> samples);

}  // namespace pixwind::ops
