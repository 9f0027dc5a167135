#include "backends/reference/samples.h"
#include "pixwind/image.h"

namespace pixwind::reference {

void compute(const plan::Despeckle& despeckle, Inputs in, const MutableImageView& out) {
  const Layout floats{out.layout.width, out.layout.height, out.layout.channels, SampleType::F32};
  Image before(floats);
  Image after(floats);
  set_samples(before.mutable_view(), [&](int x, int y, int c) { return sample(in[0], x, y, c); });
  const auto at = [&](int x, int y, int c) {
    const bool inside = x >= 0 && y >= 0 && x < floats.width && y < floats.height;
    return inside ? sample(before.view(), x, y, c) : 0.0F;
  };
  for (const plan::Despeckle::Nudge& nudge : plan::Despeckle::kNudges) {
    const float s = static_cast<float>(nudge.sign) * despeckle.step;
    set_samples(after.mutable_view(), [&](int x, int y, int c) {
      const float v = at(x, y, c);
      const float ahead = at(x + nudge.way * despeckle.dx, y + nudge.way * despeckle.dy, c);
      const float behind = at(x - nudge.way * despeckle.dx, y - nudge.way * despeckle.dy, c);
      const bool reaches = nudge.sign > 0 ? ahead >= v + 2 * s : ahead <= v + 2 * s;
      const bool passes = nudge.sign > 0 ? behind > v : behind < v;
      return reaches && (passes || !nudge.checks_behind) ? v + s : v;
    });
    std::swap(before, after);
  }
  set_samples(out, at);
}

}  // namespace pixwind::reference
