#pragma once

#include "ops/job/job.h"

/// Making the frames of an animation small. Pixels are compared at 8 bits, within `-fuzz`.
namespace pixwind::ops {

/// The changes of a pixel that count: all, those that make it transparent, or those that a frame
/// painted over it can make.
enum class FrameDifference { Any, Clear, Overlay };

/// Crops each frame but the first to where it differs from the one before.
void crop_to_differences(Job& job, FrameDifference difference);

/// Crops each frame as far as the animation still plays the same, and chooses its disposal.
void optimise_frames(Job& job);

/// Makes transparent the pixels of each frame that change nothing.
void optimise_transparency(Job& job);

/// Joins neighbouring frames that are the same into one, with the sum of their delays.
void remove_duplicates(Job& job);

}  // namespace pixwind::ops
