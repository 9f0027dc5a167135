#include "ops/describe/pixels.h"

#include "core/watch.h"
#include "ops/geometry/framing.h"

namespace pixwind::ops {
namespace {

std::span<const float> float_row(const Band& band, int y) {
  const Layout& layout = band.view.layout;
  return {reinterpret_cast<const float*>(band.view.row(y)),
          static_cast<std::size_t>(layout.width) * layout.channels};
}

}  // namespace

Colour colour_at(Picture& picture, std::int64_t x, std::int64_t y, plan::Evaluator& evaluator) {
  picture.node = evaluator.hold(picture.node);
  const plan::NodePtr pixel = plan::levels_as(window(picture.node, {1, 1, x, y}), SampleType::F32);
  return colour_of(float_row(evaluator.fetch(pixel, {}), 0));
}

void for_each_row(Picture& picture, plan::Evaluator& evaluator, std::string_view purpose,
                  const std::function<void(int y, std::span<const float> samples)>& take) {
  for_rows_while(picture, evaluator, purpose, [&](int y, std::span<const float> samples) {
    take(y, samples);
    return true;
  });
}

void for_rows_while(Picture& picture, plan::Evaluator& evaluator, std::string_view purpose,
                    const std::function<bool(int y, std::span<const float> samples)>& take) {
  constexpr int kPixelsAtOnce = 1 << 20;
  picture.node = evaluator.hold(picture.node);
  const auto [width, height] = size_of(picture);
  const int rows_at_once = ceil_div(kPixelsAtOnce, width);
  for (int top = 0; top < height; top += rows_at_once) {
    const int rows = std::min(rows_at_once, height - top);
    const Band band = evaluator.fetch(
        plan::levels_as(window(picture.node, {width, rows, 0, top}), SampleType::F32),
        top == 0 ? purpose : "");
    for (int y = 0; y < rows; ++y) {
      check_cancelled();
      if (!take(top + y, float_row(band, y))) return;
    }
  }
}

Colour colour_of(std::span<const float> samples) {
  const bool is_gray = samples.size() < 3;
  return {samples[0], samples[is_gray ? 0 : 1], samples[is_gray ? 0 : 2],
          samples.size() % 2 == 0 ? samples.back() : 255, static_cast<int>(samples.size())};
}

}  // namespace pixwind::ops
