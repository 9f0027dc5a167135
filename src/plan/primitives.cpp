#include "plan/primitives.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/overloaded.h"
#include "plan/samples.h"

namespace pixwind::plan {
namespace {

// The hull of the pixels that the positions in `reach` stand for.
Span edge_span(Span reach, int size, Edge edge) {
  const int first = edge_index(reach.begin, size, edge);
  const int last = edge_index(reach.end - 1, size, edge);
  Span span{std::min(first, last), std::max(first, last) + 1};
  if (edge == Edge::Clamp) return span;
  // Between its ends, a folded run reaches further only where it turns, at either border.
  const int period = std::max(1, edge == Edge::Mirror ? 2 * size : 2 * size - 2);
  const auto passes = [&](int pixel) { return modulo(pixel - reach.begin, period) < reach.size(); };
  if (passes(0)) span.begin = 0;
  if (passes(size - 1)) span.end = size;
  return span;
}

Span index_span(const std::vector<int>& indices, Span output) {
  Span span;
  for (int p = output.begin; p < output.end; ++p) {
    if (indices[p] != Remap::kOutside) span = hull(span, {indices[p], indices[p] + 1});
  }
  if (!span.empty()) return span;
  // All fill. Name the pixel that was read last, which keeps regions in order and never empty.
  for (int p = output.begin; p-- > 0;) {
    if (indices[p] != Remap::kOutside) return {indices[p], indices[p] + 1};
  }
  return {0, 1};
}

char axis_name(Axis axis) {
  return axis == Axis::X ? 'x' : 'y';
}

template <class Tap>
Rect reach_of_taps(const std::vector<Tap>& taps, const Rect& rect) {
  Rect all;
  for (const Tap& tap : taps) {
    all = hull(all, {{rect.x.begin + tap.dx, rect.x.end + tap.dx},
                     {rect.y.begin + tap.dy, rect.y.end + tap.dy}});
  }
  return all;
}

Rect edge_rect(const Rect& reach, const Layout& picture, Edge edge) {
  return {edge_span(reach.x, picture.width, edge), edge_span(reach.y, picture.height, edge)};
}

}  // namespace

Span Filter::reads(Span span, int length) const {
  return edge_span(reach(span), length, edge);
}

Span Resample::reads(Span span) const {
  Span read{first[span.begin], 0};
  for (int p = span.begin; p < span.end; ++p) {
    read.begin = std::min(read.begin, first[p]);
    read.end = std::max(read.end, first[p] + taps(p));
  }
  return read;
}

Rect Convolve::reach(const Rect& rect) const {
  return reach_of_taps(taps, rect);
}

void Gather::set_pieces(const Pieces& given) {
  pieces = std::make_shared<const Pieces>(given);
  weights.resize(kFalloffSize);
  for (int i = 0; i < kFalloffSize; ++i) {
    const int k = i / kPieceLength;
    const auto t = static_cast<float>(i % kPieceLength);
    weights[i] =
        std::fma(std::fma(std::fma(given[0][k], t, given[1][k]), t, given[2][k]), t, given[3][k]);
  }
}

Rect Rank::reach(const Rect& rect) const {
  return reach_of_taps(taps, rect);
}

Rect Sauvola::reach(const Rect& rect) const {
  return {{rect.x.begin - radius, rect.x.end + radius},
          {rect.y.begin - radius, rect.y.end + radius}};
}

std::vector<std::uint32_t> Sauvola::narrow_limits() const {
  std::vector<std::uint32_t> narrow(limits->size());
  std::ranges::transform(*limits, narrow.begin(),
                         [](std::uint64_t limit) { return std::min<std::uint64_t>(limit, ~0U); });
  return narrow;
}

Rect Despeckle::reach(const Rect& rect) const {
  const int x = kReach * std::abs(dx);
  const int y = kReach * std::abs(dy);
  return {{rect.x.begin - x, rect.x.end + x}, {rect.y.begin - y, rect.y.end + y}};
}

std::array<std::byte, 16> Remap::fill_bytes(const Layout& layout) const {
  alignas(float) std::array<std::byte, 16> bytes{};
  for (int c = 0; c < layout.channels; ++c) store_sample(bytes.data(), layout.type, c, fill[c]);
  return bytes;
}

Rect input_region(const Primitive& primitive, const Rect& output, const Layout& input, int which) {
  const Rect whole{{0, input.width}, {0, input.height}};
  return std::visit(
      Overloaded{
          [&](const Input&) { return output; },
          [&](const Point&) { return output; },
          [&](const Threshold&) { return output; },
          [&](const Unpack&) { return output; },
          [&](const Logic&) { return output; },
          [&](const Filter& f) {
            return f.axis == Axis::X ? Rect{f.reads(output.x, input.width), output.y}
                                     : Rect{output.x, f.reads(output.y, input.height)};
          },
          [&](const Smooth& s) {
            return Rect{s.across.reads(output.x, input.width),
                        s.down.reads(output.y, input.height)};
          },
          [&](const Resample& r) {
            return r.axis == Axis::X ? Rect{r.reads(output.x), output.y}
                                     : Rect{output.x, r.reads(output.y)};
          },
          [&](const Convolve& c) { return edge_rect(c.reach(output), input, c.edge); },
          [&](const Despeckle& h) { return edge_rect(h.reach(output), input, Edge::Clamp); },
          [&](const Rank& r) { return edge_rect(r.reach(output), input, Edge::Clamp); },
          [&](const Sauvola& s) { return edge_rect(s.reach(output), input, Edge::Mirror); },
          [&](const RotationalBlur&) { return whole; },
          [&](const Warp&) { return whole; },
          [&](const Gather&) { return which == 0 ? whole : output; },
          [&](const Remap& r) {
            const Span columns = index_span(r.columns, output.x);
            const Span rows = index_span(r.rows, output.y);
            return r.transposed ? Rect{rows, columns} : Rect{columns, rows};
          },
      },
      primitive);
}

bool needs_random_access(const Primitive& primitive) {
  const auto* remap = std::get_if<Remap>(&primitive);
  if (remap == nullptr || remap->transposed) return gathers(primitive);
  std::vector<int> rows = remap->rows;
  std::erase(rows, Remap::kOutside);
  return !std::is_sorted(rows.begin(), rows.end());
}

bool gathers(const Primitive& primitive) {
  if (const auto* remap = std::get_if<Remap>(&primitive)) return remap->transposed;
  return std::holds_alternative<RotationalBlur>(primitive) ||
         std::holds_alternative<Warp>(primitive) || std::holds_alternative<Gather>(primitive);
}

Rect gathered_region(const Primitive& primitive, const Rect& rect, const Layout& output,
                     const Layout& input) {
  if (std::holds_alternative<Remap>(primitive) || std::holds_alternative<Gather>(primitive)) {
    return input_region(primitive, rect, input);
  }
  // The maps are linear, so the corners bound the rest. The margin covers the taps, the rounding,
  // and a Warp's clamping of positions beyond the picture.
  const int margin = 2 * Warp::kMargin + std::max(input.width, input.height) / (1 << 20);
  Rect region;
  const auto include = [&](double x, double y) {
    const auto around = [&](double position, int size) {
      const int nearest = static_cast<int>(std::clamp(position, 0.0, size - 1.0));
      return overlap({nearest - margin, nearest + margin}, {0, size});
    };
    region = hull(region, {around(x, input.width), around(y, input.height)});
  };
  for (const double y : {rect.y.begin, rect.y.end}) {
    for (const double x : {rect.x.begin, rect.x.end}) {
      if (const auto* warp = std::get_if<Warp>(&primitive)) {
        const std::array<float, 6>& m = warp->map;
        include(m[0] * x + m[1] * y + m[2], m[3] * x + m[4] * y + m[5]);
        continue;
      }
      const RotationalBlur& blur = std::get<RotationalBlur>(primitive);
      const double u = x - (output.width - 1) / 2.0;
      const double v = y - (output.height - 1) / 2.0;
      for (const auto [cos_less_1, sin] : blur.turns) {
        include(blur.left + x + u * cos_less_1 - v * sin, blur.top + y + v * cos_less_1 + u * sin);
      }
    }
  }
  return region;
}

double cost_per_sample(const Primitive& primitive) {
  return std::visit(
      Overloaded{
          [](const Input&) { return 0.0; },
          [](const Point& p) { return 4 + 0.75 * p.code.size() / p.results.size(); },
          [](const Filter& f) { return 4.0 + f.weights.size(); },
          [](const Smooth& s) {
            return 4 + (s.down.weights.size() + s.across.weights.size()) / 2.0;
          },
          [](const Resample& r) { return 4.0 + 1.0 * r.weights.size() / r.first.size(); },
          [](const Convolve& c) { return 4.0 + c.taps.size(); },
          [](const Remap&) { return 4.0; },
          [](const Despeckle&) { return 12.0; },
          [](const RotationalBlur& s) { return 8.0 * s.turns.size(); },
          [](const Warp& w) { return w.falloff.empty() ? 40.0 : 300.0; },
          [](const Gather& g) {
            if (g.kernel == Gather::Kernel::Elliptical) return 20.0 * g.typical_taps;
            return g.kernel == Gather::Kernel::Cubic ? 150.0 : 40.0;
          },
          [](const Rank& r) { return (r.takes_extreme() ? 0.25 : 4.0) * (2 + r.taps.size()); },
          [](const Threshold&) { return 1.0; },
          [](const Sauvola&) { return 40.0; },
          [](const Unpack&) { return 1.0; },
          [](const Logic&) { return 1.0; },
      },
      primitive);
}

std::string describe(const Primitive& primitive) {
  return std::visit(
      Overloaded{
          [](const Input&) { return std::string("input"); },
          [](const Point& p) {
            const auto is_lookup = [](const Instruction& i) { return i.op == Op::Lookup; };
            const auto lookups = std::count_if(p.code.begin(), p.code.end(), is_lookup);
            return fmt::format("point, {} instructions{}", p.code.size(),
                               lookups > 0 ? fmt::format(" with {} table look-ups", lookups) : "");
          },
          [](const Filter& f) {
            return fmt::format("filter {}, {} taps", axis_name(f.axis), f.weights.size());
          },
          [](const Smooth& s) {
            return fmt::format("smooth, {}x{} taps in fixed point", s.across.weights.size(),
                               s.down.weights.size());
          },
          [](const Resample& r) {
            return fmt::format("resample {}, {} taps{}", axis_name(r.axis),
                               ceil_div(r.weights.size(), r.first.size()),
                               r.in_fixed_point ? " in fixed point" : "");
          },
          [](const Convolve& c) { return fmt::format("convolve, {} taps", c.taps.size()); },
          [](const Remap&) { return std::string("remap"); },
          [](const Despeckle& h) { return fmt::format("despeckle along ({}, {})", h.dx, h.dy); },
          [](const RotationalBlur& s) {
            return fmt::format("rotational blur, up to {} taps", s.turns.size());
          },
          [](const Warp& w) { return fmt::format("warp, {} taps", w.falloff.empty() ? 4 : 16); },
          [](const Gather& g) {
            constexpr std::array kKernels{"bilinear", "cubic", "elliptical"};
            return fmt::format("gather, {}", kKernels[static_cast<int>(g.kernel)]);
          },
          [](const Rank& r) {
            return fmt::format("{}, {} taps",
                               r.takes_least()     ? "minimum"
                               : r.takes_extreme() ? "maximum"
                                                   : "rank",
                               r.taps.size());
          },
          [](const Threshold&) { return std::string("threshold"); },
          [](const Sauvola& s) { return fmt::format("sauvola, window {}", s.side()); },
          [](const Unpack&) { return std::string("unpack"); },
          [](const Logic& l) { return fmt::format("logic {:04b}", l.truth); },
      },
      primitive);
}

}  // namespace pixwind::plan
