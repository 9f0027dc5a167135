#include "ops/filter/morphology.h"

#include <algorithm>

#include "ops/filter/neighbourhoods.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;

// With the channels in sync, a colour counts as 0 where its own alpha is.
NodePtr difference_of(const NodePtr& one, const NodePtr& other, bool sync) {
  return plan::point({one, other}, [&](std::span<const Pixel> in) {
    const int colours = sync && one->layout.has_alpha() ? one->layout.colour_channels() : 0;
    Pixel result;
    for (int c = 0; c < one->layout.channels; ++c) {
      const auto shown = [&](const Pixel& p) {
        return c < colours ? if_less(0, p.back(), p[c], 0) : p[c];
      };
      result.push_back(min(abs(shown(in[0]) - shown(in[1])), plan::kWhite));
    }
    return result;
  });
}

bool same_pixels(const NodePtr& one, const NodePtr& other, plan::Evaluator& evaluator) {
  const NodePtr differs = plan::point({one, other}, [](std::span<const Pixel> in) {
    plan::Value any = 0;
    for (std::size_t c = 0; c < in[0].size(); ++c) {
      any = if_less(0, abs(in[0][c] - in[1][c]), plan::kWhite, any);
    }
    return Pixel{any};
  });
  return evaluator.tally(plan::levels_as(differs, SampleType::U8)).counts[255] == 0;
}

class Morpher {
 public:
  Morpher(const Picture& original, int repeats, const Settings& settings,
          const std::function<plan::Evaluator&()>& evaluator)
      : original_(original), repeats_(repeats), border_(settings.border()), evaluator_(evaluator) {}

  NodePtr apply(Morphology method, const NodePtr& in, const Kernel& kernel) const {
    const Kernel reflected = kernel.assumed_symmetric ? kernel : kernel.turned(180);
    const auto open = [&](const NodePtr& v) { return dilate(erode(v, kernel), kernel); };
    const auto close = [&](const NodePtr& v) { return erode(dilate(v, reflected), reflected); };
    const bool sync = original_.mask.sync;
    const auto change = [&](const NodePtr& v) { return difference_of(original_.node, v, sync); };
    switch (method) {
      case Morphology::Erode: return erode(in, kernel);
      case Morphology::Dilate: return dilate(in, kernel);
      case Morphology::Open: return open(in);
      case Morphology::Close: return close(in);
      case Morphology::Smooth: return close(open(in));
      case Morphology::EdgeIn: return change(erode(in, kernel));
      case Morphology::EdgeOut: return change(dilate(in, kernel));
      case Morphology::Edge: return difference_of(dilate(in, kernel), erode(in, kernel), sync);
      case Morphology::TopHat: return change(open(in));
      case Morphology::BottomHat: return change(close(in));
    }
    return in;
  }

  // Whether apply() computes pixels, and so reads its input more than once.
  bool evaluates() const { return repeats_ < 0 || repeats_ > kRoundsAtOnce; }

 private:
  static constexpr int kRoundsAtOnce = 16;

  NodePtr erode(const NodePtr& in, const Kernel& kernel) const {
    Offsets offsets;
    for (const auto [dx, dy] : cells_of(kernel)) {
      const double cell = kernel.at(kernel.origin_x + dx, kernel.origin_y + dy);
      if (cell >= 0.5 || (dx == 0 && dy == 0)) offsets.push_back({dx, dy});
    }
    return repeated(in, Extreme::Least, offsets);
  }

  NodePtr dilate(const NodePtr& in, const Kernel& kernel) const {
    Offsets offsets;
    for (const auto [dx, dy] : cells_of(kernel)) {
      if (kernel.at(kernel.origin_x + dx, kernel.origin_y + dy) > 0.5)
        offsets.push_back({-dx, -dy});
    }
    if (offsets.empty()) return map_samples(in, [](plan::Value) { return plan::Value(0); });
    NodePtr greatest = repeated(in, Extreme::Greatest, offsets);
    if (greatest->layout.type != SampleType::F32) return greatest;
    return map_samples(greatest, [](plan::Value level) { return max(level, 0); });
  }

  static Offsets cells_of(const Kernel& kernel) {
    return offsets_in({{-kernel.origin_x, kernel.width - kernel.origin_x},
                       {-kernel.origin_y, kernel.height - kernel.origin_y}});
  }

  NodePtr repeated(NodePtr picture, Extreme which, const Offsets& offsets) const {
    const int rounds =
        repeats_ < 0 ? std::max(picture->layout.width, picture->layout.height) : repeats_;
    for (int round = 1; round <= rounds; ++round) {
      if (round % kRoundsAtOnce != 0 || round == rounds) {
        picture = extreme(picture, which, offsets, border_);
        continue;
      }
      const NodePtr before = evaluator_().compute(picture);
      picture = evaluator_().compute(extreme(before, which, offsets, border_));
      if (same_pixels(before, picture, evaluator_())) break;
    }
    return picture;
  }

  const Picture& original_;
  int repeats_;
  Border border_;
  const std::function<plan::Evaluator&()>& evaluator_;
};

}  // namespace

void apply_morphology(Picture& picture, Morphology method, int repeats,
                      const std::vector<Kernel>& kernels, const Settings& settings,
                      const std::function<plan::Evaluator&()>& evaluator) {
  if (repeats == 0) return;
  const Morpher morpher(picture, repeats, settings, evaluator);
  if (morpher.evaluates()) picture.node = evaluator().hold(picture.node);
  NodePtr result = picture.node;
  for (const Kernel& kernel : kernels) {
    Kernel::check_size(kernel.width, kernel.height, settings.limits());
    result = morpher.apply(method, result, kernel);
  }
  picture.set_computed(mix_channels(picture.selection(), result, picture.node));
}

}  // namespace pixwind::ops
