#include "backends/reference/primitives.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/bits.h"
#include "pixwind/image.h"
#include "plan/random.h"
#include "plan/samples.h"

namespace pixwind::reference {
namespace {

using plan::Axis;
using plan::edge_index;

float sample(const ImageView& view, int x, int y, int channel) {
  if (view.layout.type == SampleType::Bit) return is_white(view.row(y), x) ? plan::kWhite : 0;
  return plan::load_sample(view.row(y), view.layout.type, x * view.layout.channels + channel);
}

void store(const MutableImageView& view, int x, int y, int channel, float levels) {
  if (view.layout.type == SampleType::Bit) return set_pixel(view.row(y), x, levels != 0);
  plan::store_sample(view.row(y), view.layout.type, x * view.layout.channels + channel, levels);
}

template <class Action>
void for_each_pixel(const Layout& layout, Action action) {
  for (int y = 0; y < layout.height; ++y) {
    for (int x = 0; x < layout.width; ++x) action(x, y);
  }
}

template <class Formula>
void set_samples(const MutableImageView& out, Formula formula) {
  for_each_pixel(out.layout, [&](int x, int y) {
    for (int c = 0; c < out.layout.channels; ++c) store(out, x, y, c, formula(x, y, c));
  });
}

float with_product(float sum, float weight, float value, bool in_fixed_point) {
  if (!in_fixed_point) return std::fma(weight, value, sum);
  constexpr double kOne = plan::FixedPoint::kLevelOne;
  return sum + static_cast<float>(std::round(kOne * weight * value) / kOne);
}

void apply_filter(const plan::Filter& filter, bool in_fixed_point, const ImageView& in,
                  const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int c) {
    float sum = 0;
    int shift = filter.offset;
    for (const float weight : filter.weights) {
      const float value =
          filter.axis == Axis::X
              ? sample(in, edge_index(x + shift, in.layout.width, filter.edge), y, c)
              : sample(in, x, edge_index(y + shift, in.layout.height, filter.edge), c);
      sum = with_product(sum, weight, value, in_fixed_point);
      shift += filter.dilation;
    }
    return sum;
  });
}

}  // namespace

void compute(const plan::Point& point, Inputs in, const MutableImageView& out) {
  std::vector<float> values;
  for_each_pixel(out.layout, [&](int x, int y) {
    evaluate_all(point, values, [&](const plan::Instruction& given) {
      return given.op == plan::Op::Sample ? sample(in[given.input], x, y, given.channel)
                                          : plan::random_unit(plan::RowKeys(given.key, y), x);
    });
    for (int c = 0; c < out.layout.channels; ++c) store(out, x, y, c, values[point.results[c]]);
  });
}

void compute(const plan::Filter& filter, Inputs in, const MutableImageView& out) {
  apply_filter(filter, false, in[0], out);
}

void compute(const plan::Smooth& smooth, Inputs in, const MutableImageView& out) {
  Image between({in[0].layout.width, out.layout.height, out.layout.channels, SampleType::F32});
  apply_filter(smooth.down, true, in[0], between.mutable_view());
  apply_filter(smooth.across, true, between.view(), out);
}

void compute(const plan::Resample& resample, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int c) {
    const int p = resample.axis == Axis::X ? x : y;
    float sum = 0;
    int i = resample.first[p];
    for (const float weight : resample.weights_of(p)) {
      const float value =
          resample.axis == Axis::X ? sample(in[0], i, y, c) : sample(in[0], x, i, c);
      sum = with_product(sum, weight, value, resample.in_fixed_point);
      ++i;
    }
    return sum;
  });
}

void compute(const plan::Convolve& convolve, Inputs in, const MutableImageView& out) {
  const Layout& from = in[0].layout;
  set_samples(out, [&](int x, int y, int c) {
    float sum = 0;
    for (const plan::Convolve::Tap& tap : convolve.taps) {
      const float value = sample(in[0], edge_index(x + tap.dx, from.width, convolve.edge),
                                 edge_index(y + tap.dy, from.height, convolve.edge), c);
      sum = std::fma(tap.weight, value, sum);
    }
    return sum;
  });
}

void compute(const plan::Remap& remap, Inputs in, const MutableImageView& out) {
  const int bytes = out.layout.pixel_bytes();
  const auto fill = remap.fill_bytes(out.layout);
  for_each_pixel(out.layout, [&](int x, int y) {
    int column = remap.columns[x];
    int row = remap.rows[y];
    if (remap.transposed) std::swap(column, row);
    const bool outside = column == plan::Remap::kOutside || row == plan::Remap::kOutside;
    std::memcpy(out.row(y) + x * bytes, outside ? fill.data() : in[0].row(row) + column * bytes,
                bytes);
  });
}

void compute(const plan::Hulls& hulls, Inputs in, const MutableImageView& out) {
  const Layout floats{out.layout.width, out.layout.height, out.layout.channels, SampleType::F32};
  Image before(floats);
  Image after(floats);
  set_samples(before.mutable_view(), [&](int x, int y, int c) { return sample(in[0], x, y, c); });
  const auto at = [&](int x, int y, int c) {
    const bool inside = x >= 0 && y >= 0 && x < floats.width && y < floats.height;
    return inside ? sample(before.view(), x, y, c) : 0.0F;
  };
  for (const plan::Hulls::Nudge& nudge : plan::Hulls::kNudges) {
    const float s = static_cast<float>(nudge.sign) * hulls.step;
    set_samples(after.mutable_view(), [&](int x, int y, int c) {
      const float v = at(x, y, c);
      const float ahead = at(x + nudge.way * hulls.dx, y + nudge.way * hulls.dy, c);
      const float behind = at(x - nudge.way * hulls.dx, y - nudge.way * hulls.dy, c);
      const bool reaches = nudge.sign > 0 ? ahead >= v + 2 * s : ahead <= v + 2 * s;
      const bool passes = nudge.sign > 0 ? behind > v : behind < v;
      return reaches && (passes || !nudge.checks_behind) ? v + s : v;
    });
    std::swap(before, after);
  }
  set_samples(out, at);
}

void compute(const plan::Spin& spin, Inputs in, const MutableImageView& out) {
  const int n = static_cast<int>(spin.turns.size());
  const auto position = [](int own, float displacement, int shift, int size) {
    const int moved = own + static_cast<int>(std::floor(displacement));
    return std::clamp(moved + (moved < 0 ? 1 : 0) + shift, 0, size - 1);
  };
  for_each_pixel(out.layout, [&](int x, int y) {
    const float u = static_cast<float>(x) - 0.5F * static_cast<float>(out.layout.width - 1);
    const float v = static_cast<float>(y) - 0.5F * static_cast<float>(out.layout.height - 1);
    const float r = std::sqrt(std::fma(u, u, v * v));
    const int k = r == 0 ? 1 : std::clamp(static_cast<int>(spin.radius / r), 1, n - 1);
    std::array<float, 4> sums{};
    float taps = 0;
    for (int t = 0; t < n; t += k, ++taps) {
      const auto [cos_less_1, sin] = spin.turns[t];
      const int column = position(x, std::fma(u, cos_less_1, std::fma(-v, sin, 0.5F)), spin.left,
                                  in[0].layout.width);
      const int row = position(y, std::fma(v, cos_less_1, std::fma(u, sin, 0.5F)), spin.top,
                               in[0].layout.height);
      for (int c = 0; c < out.layout.channels; ++c) sums[c] += sample(in[0], column, row, c);
    }
    for (int c = 0; c < out.layout.channels; ++c) store(out, x, y, c, sums[c] / taps);
  });
}

void compute(const plan::Warp& warp, Inputs in, const MutableImageView& out) {
  using plan::Warp;
  const auto mix = [](float a, float b, float t) { return std::fma(t, b - a, a); };
  set_samples(out, [&](int x, int y, int c) {
    const auto position = [&](const float* map, int side) {
      const float exact =
          std::fma(map[0], static_cast<float>(x), std::fma(map[1], static_cast<float>(y), map[2]));
      return std::clamp(exact, Warp::kLeast, Warp::most(side));
    };
    const float u = position(&warp.map[0], in[0].layout.width);
    const float v = position(&warp.map[3], in[0].layout.height);
    const float f = u - std::floor(u);
    const float g = v - std::floor(v);
    const auto at = [&](int m, int n) {
      return sample(in[0], static_cast<int>(u) + m, static_cast<int>(v) + n, c);
    };
    if (warp.falloff.empty()) return mix(mix(at(0, 0), at(1, 0), f), mix(at(0, 1), at(1, 1), f), g);
    float sum = 0;
    float total = 0;
    for (int n = -1; n <= 2; ++n) {
      for (int m = -1; m <= 2; ++m) {
        const float across = static_cast<float>(m) - f;
        const float down = static_cast<float>(n) - g;
        const float square = std::fma(across, across, down * down);
        const float weight = warp.falloff[static_cast<int>(square * Warp::kFalloffSteps)];
        sum = std::fma(weight, at(m, n), sum);
        total += weight;
      }
    }
    return sum / total;
  });
}

void compute(const plan::Rank& rank, Inputs in, const MutableImageView& out) {
  const Layout& from = in[0].layout;
  std::vector<float> values;
  set_samples(out, [&](int x, int y, int c) {
    values.clear();
    for (const auto [dx, dy] : rank.taps) {
      const int column = edge_index(x + dx, from.width, plan::Edge::Clamp);
      const int row = edge_index(y + dy, from.height, plan::Edge::Clamp);
      const bool is_constant = from.type == SampleType::Bit && (column != x + dx || row != y + dy);
      values.push_back(is_constant ? (rank.white_outside ? plan::kWhite : 0)
                                   : sample(in[0], column, row, c));
    }
    if (!rank.takes_extreme()) {
      std::nth_element(values.begin(), values.begin() + rank.index, values.end());
      return values[rank.index];
    }
    return std::accumulate(values.begin() + 1, values.end(), values[0], [&](float a, float b) {
      return (rank.takes_least() ? a < b : a > b) ? a : b;
    });
  });
}

void compute(const plan::Threshold& threshold, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int) {
    for (int c = 0; c < in[0].layout.channels; ++c) {
      const float value = sample(in[0], x, y, c);
      if (value < threshold.least[c] || value > threshold.most[c]) return 0.0F;
    }
    return plan::kWhite;
  });
}

void compute(const plan::Sauvola& sauvola, Inputs in, const MutableImageView& out) {
  // Each entry holds the sums of the mirrored picture above and to the left of its corner.
  struct Sums {
    std::uint64_t values = 0;
    std::uint64_t squares = 0;
  };
  const Layout& from = in[0].layout;
  const int side = sauvola.side();
  std::vector<std::vector<Sums>> corners(from.height + side, std::vector<Sums>(from.width + side));
  for (int y = 1; y < from.height + side; ++y) {
    Sums row;
    for (int x = 1; x < from.width + side; ++x) {
      const auto value = static_cast<std::uint64_t>(
          sample(in[0], edge_index(x - 1 - sauvola.radius, from.width, plan::Edge::Mirror),
                 edge_index(y - 1 - sauvola.radius, from.height, plan::Edge::Mirror), 0));
      row = {row.values + value, row.squares + value * value};
      corners[y][x] = {corners[y - 1][x].values + row.values,
                       corners[y - 1][x].squares + row.squares};
    }
  }
  set_samples(out, [&](int x, int y, int) {
    const auto window = [&](std::uint64_t Sums::*sum) {
      return corners[y + side][x + side].*sum - corners[y + side][x].*sum -
             corners[y][x + side].*sum + corners[y][x].*sum;
    };
    const auto mean =
        static_cast<int>(static_cast<float>(window(&Sums::values)) * sauvola.inverse_area());
    const auto value = static_cast<int>(sample(in[0], x, y, 0));
    return window(&Sums::squares) < (*sauvola.limits)[256 * mean + value] ? plan::kWhite : 0;
  });
}

void compute(const plan::Unpack& /*unpack*/, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int) { return sample(in[0], x, y, 0); });
}

void compute(const plan::Logic& logic, Inputs in, const MutableImageView& out) {
  set_samples(out, [&](int x, int y, int) {
    const int bit =
        (is_white(in.front().row(y), x) ? 1 : 0) + (is_white(in.back().row(y), x) ? 2 : 0);
    return (logic.truth >> bit & 1) != 0 ? plan::kWhite : 0;
  });
}

void count(const ImageView& rows, plan::Tally& tally) {
  const SampleType type = rows.layout.type;
  for_each_pixel(rows.layout, [&](int x, int y) {
    for (int c = 0; c < rows.layout.channels; ++c) {
      const float levels = sample(rows, x, y, c);
      if (type == SampleType::F32) {
        tally.add_extremes(c, levels, levels);
      } else {
        const float stored = type == SampleType::U8 ? levels : levels * plan::kU16PerLevel;
        ++tally.counts[c * plan::Tally::bins(type) + std::lround(stored)];
      }
    }
  });
}

}  // namespace pixwind::reference
