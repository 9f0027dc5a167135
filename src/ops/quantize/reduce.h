#pragma once

#include "ops/job/job.h"

/// Giving pictures few colours. The work is done on the host, at 8 bits.
namespace pixwind::ops {

/// Leaves the picture at most `most` colours, which are chosen for it.
void reduce_colours(Picture& picture, int most, const Settings& settings, const Job& job);

/// Gives the list's pictures one palette of at most 256 colours.
void share_palette(Job& job);

/// Chooses such a palette from the first pictures alone, so that the others need not be held, and
/// gives it to each picture that it suits.
void offer_shared_palette(Job& job);

/// Gives the list's pictures the colours of the first picture that `name` stands for.
void remap_to_colours_of(const std::string& name, Job& job);

/// Dithers the colours to `levels` evenly spaced ones a channel, unless the settings or that many
/// levels rule it out.
void dither_to_levels(Picture& picture, int levels, const Settings& settings, const Job& job);

}  // namespace pixwind::ops
