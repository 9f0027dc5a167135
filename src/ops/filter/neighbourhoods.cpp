#include "ops/filter/neighbourhoods.h"

#include <algorithm>
#include <set>

namespace pixwind::ops {
namespace {

using plan::Axis;
using plan::NodePtr;

// Each link of a chain makes the window this many times as long. Fewer taps need more passes.
constexpr int kChainTaps = 5;

// A link covers `next` positions by copies of the one before, which covers `covered`. Until the
// last, sample q is the extreme of the positions that end at q. Those links are longer than the
// picture, so that what lies beyond their ends is again a constant.
NodePtr extreme_along(Axis axis, NodePtr picture, Extreme which, Span window, int length,
                      bool white_outside) {
  const bool across = axis == Axis::X;
  const int size = across ? picture->layout.width : picture->layout.height;
  const int last = std::clamp(window.end - 1, -length, size);
  const int count = last - std::clamp(window.begin, -length, size) + 1;
  if (count == 1 && last == 0 && length == size) return picture;

  for (int covered = 1, next = 0; next < count; covered = next) {
    next = std::min(count, covered * kChainTaps);
    plan::Rank rank{.white_outside = white_outside};
    for (int back = 0; back < next; back += covered) {
      const int offset = (next == count ? last : 0) - std::min(back, next - covered);
      rank.taps.push_back({across ? offset : 0, across ? 0 : offset});
    }
    if (which == Extreme::Greatest) rank.index = static_cast<int>(rank.taps.size()) - 1;
    const int own = next == count ? length : size + next - 1;
    const Layout layout = picture->layout;
    picture = plan::rank(picture, std::move(rank), across ? own : layout.width,
                         across ? layout.height : own);
  }
  return picture;
}

Rect bounds_of(const Offsets& offsets) {
  return plan::Rank{offsets}.reach({{0, 1}, {0, 1}});
}

Rect moved(const Rect& rect, int x, int y) {
  return {{rect.x.begin + x, rect.x.end + x}, {rect.y.begin + y, rect.y.end + y}};
}

Bordered padded_for(const NodePtr& picture, const Rect& window, const Border& border) {
  const Layout& layout = picture->layout;
  return with_clamped_border(picture,
                             {{window.x.begin, layout.width + window.x.end - 1},
                              {window.y.begin, layout.height + window.y.end - 1}},
                             border);
}

// Whether the step from any offset towards the origin is an offset too. The nearest pixel to one
// outside the picture is then in the window anyway, so what lies outside may be passed over.
bool leads_to_origin(const Offsets& offsets) {
  std::set<std::pair<int, int>> all;
  for (const auto [dx, dy] : offsets) all.emplace(dx, dy);
  const auto inward = [](int d) { return d - std::clamp(d, -1, 1); };
  return std::ranges::all_of(offsets, [&](const plan::Rank::Tap& tap) {
    return all.contains({inward(tap.dx), tap.dy}) && all.contains({tap.dx, inward(tap.dy)});
  });
}

NodePtr ranked(const Bordered& padded, plan::Rank rank, const Layout& result) {
  for (auto& [dx, dy] : rank.taps) {
    dx += padded.left;
    dy += padded.top;
  }
  return plan::rank(padded.node, std::move(rank), result.width, result.height);
}

}  // namespace

Rect centred_window(int width, int height) {
  return moved({{0, width}, {0, height}}, -(width / 2), -(height / 2));
}

Rect mirrored(const Rect& window) {
  return {{1 - window.x.end, 1 - window.x.begin}, {1 - window.y.end, 1 - window.y.begin}};
}

Offsets offsets_in(const Rect& window) {
  Offsets offsets;
  for (int dy = window.y.begin; dy < window.y.end; ++dy) {
    for (int dx = window.x.begin; dx < window.x.end; ++dx) offsets.push_back({dx, dy});
  }
  return offsets;
}

NodePtr extreme(const NodePtr& picture, Extreme which, const Rect& window, const Frame& frame) {
  const int width = frame.width != 0 ? frame.width : picture->layout.width;
  const int height = frame.height != 0 ? frame.height : picture->layout.height;
  const NodePtr down =
      extreme_along(Axis::Y, picture, which, window.y, height, frame.white_outside);
  return extreme_along(Axis::X, down, which, window.x, width, frame.white_outside);
}

NodePtr extreme(const NodePtr& picture, Extreme which, const Offsets& offsets,
                const Border& border) {
  const Layout& layout = picture->layout;
  const Rect window = bounds_of(offsets);
  const Bordered padded = padded_for(picture, window, border);
  const bool is_rectangle = window.area() == static_cast<double>(offsets.size());
  const bool has_origin = !overlap(window.x, {0, 1}).empty() && !overlap(window.y, {0, 1}).empty();
  if (padded.node->layout.type == SampleType::Bit &&
      !(is_rectangle ? has_origin : leads_to_origin(offsets))) {
    const NodePtr bytes = plan::levels_as(picture, SampleType::U8);
    return plan::levels_as(extreme(bytes, which, offsets, border), SampleType::Bit);
  }
  const bool least = which == Extreme::Least;
  if (is_rectangle) {
    return extreme(padded.node, which, moved(window, padded.left, padded.top),
                   {layout.width, layout.height, least});
  }
  return ranked(padded, {offsets, least ? 0 : static_cast<int>(offsets.size()) - 1, least}, layout);
}

NodePtr median(const NodePtr& picture, const Rect& window, const Border& border) {
  const Offsets offsets = offsets_in(window);
  if (offsets.size() <= 2) return extreme(picture, Extreme::Greatest, offsets, border);
  return ranked(padded_for(picture, window, border),
                {offsets, static_cast<int>(offsets.size() / 2)}, picture->layout);
}

NodePtr window_sum(const NodePtr& picture, const Rect& window, const Border& border) {
  const Bordered padded = padded_for(picture, window, border);
  const auto ones = [](Span span) { return std::vector<float>(span.size(), 1); };
  const NodePtr down = plan::filter(
      padded.node, {Axis::Y, ones(window.y), window.y.begin + padded.top}, picture->layout.height);
  return plan::filter(down, {Axis::X, ones(window.x), window.x.begin + padded.left},
                      picture->layout.width);
}

}  // namespace pixwind::ops
