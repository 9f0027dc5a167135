#include "ops/effects/neighbours.h"

#include "base/fail.h"
#include "ops/distort/sampling.h"
#include "ops/filter/convolution.h"
#include "ops/filter/correlate.h"

namespace pixwind::ops {

std::vector<plan::NodePtr> neighbours_of(const plan::NodePtr& picture, const Rect& offsets,
                                         const Border& border) {
  constexpr int kMostNeighbours = 4096;  // more take seconds only to plan
  if (offsets.area() > kMostNeighbours) {
    fail(ErrorCode::Limit, "the neighbourhood of {}x{} has more than {} pixels", offsets.x.size(),
         offsets.y.size(), kMostNeighbours);
  }
  const Size size{picture->layout.width, picture->layout.height};
  const Bordered bordered =
      with_clamped_border(picture,
                          {{offsets.x.begin, size.width + offsets.x.end - 1},
                           {offsets.y.begin, size.height + offsets.y.end - 1}},
                          border);
  std::vector<plan::NodePtr> neighbours;
  for (int dy = offsets.y.begin; dy < offsets.y.end; ++dy) {
    for (int dx = offsets.x.begin; dx < offsets.x.end; ++dx) {
      neighbours.push_back(shifted(bordered.node, bordered.left + dx, bordered.top + dy, size, {}));
    }
  }
  return neighbours;
}

// The kernel is −1 but for its centre, so it is the pixel times the area, less a box's sum.
void detect_edges(Picture& picture, double radius, const Settings& settings) {
  const int side = 2 * Gaussian{radius, 0.5}.half_width_rounded_up(1) + 1;
  picture.set_computed(
      Convolution(picture, settings).run([&](const plan::NodePtr& in, const Border& border) {
        return plan::point({in, correlate_both_ways(in, std::vector<double>(side, 1), border)},
                           [&](std::span<const plan::Pixel> both) {
                             plan::Pixel out;
                             for (std::size_t c = 0; c < both[0].size(); ++c)
                               out.push_back(fma(both[0][c], 1.0 * side * side, 0 - both[1][c]));
                             return out;
                           });
      }));
}

}  // namespace pixwind::ops
