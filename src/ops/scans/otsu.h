#pragma once

#include "ops/job/picture.h"
#include "pixwind/page.h"
#include "plan/evaluator.h"

/// Tesseract's global threshold.
namespace pixwind::ops {

/// Of a held 8-bit picture.
std::vector<Histogram> byte_histograms(const plan::NodePtr& bytes, plan::Evaluator& evaluator);

/// The last value of the darker class, or −1 if there is only one value.
int otsu_threshold(const Histogram& histogram);

/// Makes the picture bilevel, and says how. One of packed bits stays as it is.
std::vector<OtsuChannel> apply_otsu(Picture& picture, plan::Evaluator& evaluator);

/// Crops. Throws ErrorCode::Usage unless the region lies inside the picture.
void keep_region(Picture& picture, const Rectangle& region);

}  // namespace pixwind::ops
