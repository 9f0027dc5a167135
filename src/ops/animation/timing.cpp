#include "ops/animation/timing.h"

namespace pixwind::ops {

void apply_to_frame(Picture& picture, const AnimationSettings& settings) {
  if (settings.disposal) frame_of(picture.metadata).disposal = *settings.disposal;
  if (settings.loops) frame_of(picture.metadata).loops = *settings.loops;
  if (!settings.delay) return;
  const Delay& delay = *settings.delay;
  Frame& frame = frame_of(picture.metadata);
  const int ticks_per_second = delay.ticks_per_second.value_or(Frame().ticks_per_second);
  const std::int64_t excess = std::int64_t{frame.delay} * ticks_per_second -
                              std::int64_t{delay.ticks} * frame.ticks_per_second;
  if ((delay.bound == '>' && excess <= 0) || (delay.bound == '<' && excess >= 0)) return;
  frame.delay = delay.ticks;
  frame.ticks_per_second = ticks_per_second;
}

}  // namespace pixwind::ops
