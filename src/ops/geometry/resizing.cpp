#include "ops/geometry/resizing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.h"
#include "core/bounded_cache.h"
#include "ops/filter/weighted_sum.h"
#include "plan/planner.h"
#include "platform/per_process.h"

namespace pixwind::ops {
namespace {

using plan::Axis;
using plan::NodePtr;
using plan::Resample;

constexpr double kEpsilon = 1e-12;
constexpr double kMostWeights = 2e8;

// Appends an output with `weights` scaled to sum to 1. A sinc's zeros come out near 1e-16, and are
// dropped from the ends.
void append_output(Resample& table, int first, std::span<const double> weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  const double scale = std::fabs(sum) < kEpsilon ? 1 : 1 / sum;
  const auto negligible = [&](double weight) { return std::fabs(weight * scale) < 1e-9; };
  for (; weights.size() > 1 && negligible(weights.front()); ++first) weights = weights.subspan(1);
  while (weights.size() > 1 && negligible(weights.back()))
    weights = weights.first(weights.size() - 1);
  table.first.push_back(first);
  for (const double weight : weights) {
    table.weights.push_back(negligible(weight) ? 0 : static_cast<float>(weight * scale));
  }
  table.starts.push_back(static_cast<int>(table.weights.size()));
}

/// One axis of a resize.
struct AxisPlan {
  Resample table;
  std::vector<int> nearest;  // what an unselected channel copies
};

// The doubles follow ImageMagick's exact form, since they decide ties for Box and Point.
AxisPlan filtered_axis(Axis axis, int from, int to, const ResizeFilter& filter) {
  const double factor = to * (1.0 / from);
  double stretch = std::max(1 / factor + kEpsilon, 1.0);
  double reach = stretch * filter.reach();
  if (reach < 0.5) {
    reach = 0.5;
    stretch = 1;
  }
  if (std::min(2 * reach, 1.0 * from) * to > kMostWeights) {
    fail(ErrorCode::Limit, "the filter is too wide for a side of {} pixels", to);
  }

  // The pattern of weights repeats every `period` outputs, which saves most of the sines at
  // simple ratios.
  const int period = to / std::gcd(from, to);
  struct Pattern {
    double first_distance = 0;
    std::vector<double> weights;
  };
  std::vector<Pattern> patterns(period <= 256 ? period : 1);

  AxisPlan plan{{.axis = axis, .starts = {0}}, {}};
  for (int o = 0; o < to; ++o) {
    const double centre = (o + 0.5) / factor + kEpsilon;
    const int first = static_cast<int>(std::clamp(centre - reach + 0.5, 0.0, from - 1.0));
    const int end = static_cast<int>(std::clamp(centre + reach + 0.5, first + 1.0, 1.0 * from));
    Pattern& pattern = patterns[o % patterns.size()];
    if (std::ssize(pattern.weights) != end - first ||
        std::fabs(pattern.first_distance - (first + 0.5 - centre)) > 1e-9) {
      pattern.first_distance = first + 0.5 - centre;
      pattern.weights.clear();
      for (int i = first; i < end; ++i) {
        pattern.weights.push_back(filter.weight((i + 0.5 - centre) / stretch));
      }
    }
    append_output(plan.table, first, pattern.weights);
    plan.nearest.push_back(
        static_cast<int>(std::floor(std::clamp(centre, 1.0 * first, end - 1.0) + 0.5)));
  }
  return plan;
}

// For a small picture the sines take a tenth of the whole job, and the files of a batch have few
// sizes.
std::shared_ptr<const AxisPlan> cached_axis(Axis axis, int from, int to,
                                            const ResizeFilter& filter) {
  using Key = std::tuple<Axis, int, int, std::array<std::uintptr_t, 2>, std::array<double, 8>>;
  const Key key{axis,
                from,
                to,
                {reinterpret_cast<std::uintptr_t>(filter.curve),
                 reinterpret_cast<std::uintptr_t>(filter.window)},
                {filter.support, filter.window_support, filter.window_scale, filter.blur, filter.b,
                 filter.c, filter.sigma, filter.kaiser_beta}};
  auto& cache = per_process<BoundedCache<Key, AxisPlan, 16 << 20>>();
  if (auto kept = cache.find(key)) return kept;
  AxisPlan plan = filtered_axis(axis, from, to, filter);
  const std::size_t bytes =
      sizeof(float) * (plan.table.weights.capacity() + 3 * plan.nearest.capacity());
  return cache.keep(key, std::move(plan), bytes);
}

Resample area_axis(Axis axis, std::int64_t from, std::int64_t to) {
  Resample table{.axis = axis, .starts = {0}};
  std::vector<double> overlaps;
  // In units of 1/to of an input pixel, every border is a whole number.
  for (std::int64_t begin = 0; begin < from * to; begin += from) {
    overlaps.clear();
    for (std::int64_t left = begin / to * to; left < begin + from; left += to) {
      overlaps.push_back(
          static_cast<double>(std::min(left + to, begin + from) - std::max(left, begin)));
    }
    append_output(table, static_cast<int>(begin / to), overlaps);
  }
  return table;
}

bool only_copies(const Resample& table) {
  return table.weights.size() == table.first.size() &&
         std::all_of(table.weights.begin(), table.weights.end(), [](float w) { return w == 1; });
}

NodePtr picked(const NodePtr& in, std::vector<int> columns, std::vector<int> rows) {
  const bool unchanged = columns == plan::identity_indices(in->layout.width) &&
                         rows == plan::identity_indices(in->layout.height);
  return unchanged ? in : plan::remap(in, {std::move(columns), std::move(rows)});
}

NodePtr picked_along(const NodePtr& in, Axis axis, const std::vector<int>& indices) {
  return axis == Axis::X ? picked(in, indices, plan::identity_indices(in->layout.height))
                         : picked(in, plan::identity_indices(in->layout.width), indices);
}

NodePtr resampled(const NodePtr& in, const Resample& table) {
  return only_copies(table) ? picked_along(in, table.axis, table.first) : plan::resample(in, table);
}

// Whether a large picture is shrunk so far that all of its rows, once narrowed, take less memory
// than the full rows that a band of the result would need. The planner then holds the narrow rows.
bool narrows_first(const Layout& from, const Resample& across, const Resample& down) {
  constexpr int kBandRows = 24;  // sixteen rows of the result, and the filter's reach around them
  const double bytes = 1.0 * from.row_bytes() * from.height;
  const double narrowed = 1.0 * sizeof(float) * from.channels * across.first.size() * from.height;
  return bytes > plan::kLargePictureBytes && 2 * narrowed < bytes * kBandRows / down.first.size() &&
         2 * narrowed < bytes;
}

// The order does not change the result. Going across costs more for each sample than going down,
// so it is done where the picture has fewer rows.
NodePtr resampled(const NodePtr& in, const Resample& across, const Resample& down) {
  if (only_copies(across) && only_copies(down)) return picked(in, across.first, down.first);
  const bool down_first =
      std::ssize(down.first) <= in->layout.height && !narrows_first(in->layout, across, down);
  return down_first ? resampled(resampled(in, down), across)
                    : resampled(resampled(in, across), down);
}

// The products are in ImageMagick's exact form: 10x11 to 11x10 counts as enlarging.
const FilterKind& default_filter(const Picture& picture, Size to) {
  const Size from = size_of(picture);
  const bool enlarges = to.width * (1.0 / from.width) * (to.height * (1.0 / from.height)) > 1;
  const bool mitchell = enlarges || picture.layout().has_alpha() || picture.metadata.palette_class;
  return filter_kind(mitchell ? "Mitchell" : "Lanczos");
}

}  // namespace

void resize(Picture& picture, Size to, const ResizeFilter& filter) {
  const Size from = size_of(picture);
  const std::array axes{cached_axis(Axis::X, from.width, to.width, filter),
                        cached_axis(Axis::Y, from.height, to.height, filter)};
  const AxisPlan& across = *axes[0];
  const AxisPlan& down = *axes[1];
  const Selection selection = picture.selection();

  picture.page = rescaled_page(picture.page, from, to);
  NodePtr node = picture.node;
  if (passes_can_merge(picture.layout(), selection)) {
    node = WeightedSum{
        .sum = [&](const NodePtr& in) { return resampled(in, across.table, down.table); },
        .selection = selection,
        .unselected = [&](const NodePtr& in) { return picked(in, across.nearest, down.nearest); },
    }
               .apply(node);
  } else {
    const bool across_first = to.width * (1.0 / from.width) > to.height * (1.0 / from.height);
    for (const AxisPlan* pass : {across_first ? &across : &down, across_first ? &down : &across}) {
      node = WeightedSum{
          .sum = [&](const NodePtr& in) { return resampled(in, pass->table); },
          .selection = selection,
          .unselected =
              [&](const NodePtr& in) { return picked_along(in, pass->table.axis, pass->nearest); },
      }
                 .apply(node);
    }
  }
  if (filter.reach() < 0.5 && only_copies(across.table) && only_copies(down.table)) {
    picture.node = node;
  } else {
    picture.set_computed(node);
  }
}

void resize(Picture& picture, Size to, const Settings& settings) {
  if (to == size_of(picture) && settings.filter == nullptr) return;
  const FilterKind& kind =
      settings.filter != nullptr ? *settings.filter : default_filter(picture, to);
  resize(picture, to, ResizeFilter(kind, settings.defines()));
}

void sample(Picture& picture, Size to) {
  const auto indices = [](std::int64_t from, std::int64_t count) {
    std::vector<int> list(count);
    for (std::int64_t o = 0; o < count; ++o) {
      list[o] = static_cast<int>(((2 * o + 1) * from - 1) / (2 * count));
    }
    return list;
  };
  const Size from = size_of(picture);
  picture.page = rescaled_page(picture.page, from, to);
  picture.node =
      picked(picture.node, indices(from.width, to.width), indices(from.height, to.height));
}

void scale(Picture& picture, Size to) {
  const Size from = size_of(picture);
  if (to == from) return;
  picture.page = rescaled_page(picture.page, from, to);
  const Resample across = area_axis(Axis::X, from.width, to.width);
  const Resample down = area_axis(Axis::Y, from.height, to.height);
  const Transform average = [&](const NodePtr& in) { return resampled(in, across, down); };
  // Every channel is averaged; the mask only says which are weighted by alpha.
  picture.set_computed(
      picture.layout().has_alpha()
          ? WeightedSum{.sum = average, .selection = picture.selection(), .unselected = average}
                .apply(picture.node)
          : average(picture.node));
}

}  // namespace pixwind::ops
