#pragma once

#include <span>

#include "plan/evaluator.h"
#include "plan/primitives.h"

/// Each function computes the whole of `out` from whole inputs.
namespace pixwind::reference {

using Inputs = std::span<const ImageView>;

void compute(const plan::Point& point, Inputs in, const MutableImageView& out);
void compute(const plan::Filter& filter, Inputs in, const MutableImageView& out);
void compute(const plan::Smooth& smooth, Inputs in, const MutableImageView& out);
void compute(const plan::Resample& resample, Inputs in, const MutableImageView& out);
void compute(const plan::Convolve& convolve, Inputs in, const MutableImageView& out);
void compute(const plan::Remap& remap, Inputs in, const MutableImageView& out);
void compute(const plan::Despeckle& despeckle, Inputs in, const MutableImageView& out);
void compute(const plan::RotationalBlur& blur, Inputs in, const MutableImageView& out);
void compute(const plan::Warp& warp, Inputs in, const MutableImageView& out);
void compute(const plan::Gather& gather, Inputs in, const MutableImageView& out);
void compute(const plan::Rank& rank, Inputs in, const MutableImageView& out);
void compute(const plan::Threshold& threshold, Inputs in, const MutableImageView& out);
void compute(const plan::Sauvola& sauvola, Inputs in, const MutableImageView& out);
void compute(const plan::Unpack& unpack, Inputs in, const MutableImageView& out);
void compute(const plan::Logic& logic, Inputs in, const MutableImageView& out);

/// Adds some rows to a tally.
void count(const ImageView& rows, plan::Tally& tally);

}  // namespace pixwind::reference
