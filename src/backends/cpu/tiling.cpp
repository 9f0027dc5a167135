#include "backends/cpu/tiling.h"

#include <algorithm>
#include <cmath>

#include "backends/cpu/kernels.h"

namespace pixwind::cpu {
namespace {

constexpr double kCacheBytes = 384 << 10;  // most of the smallest L2 cache in current use
constexpr double kTolerableRework = 1.15;
constexpr double kSmallestTaskCost = 2e6;  // some 50 µs: less is not worth waking a thread for
constexpr int kTasksPerThread = 8;         // evens out threads that run at different speeds
constexpr int kStripAlignment = 32;        // pixels

class Scheduler {
 public:
  Scheduler(const plan::Segment& segment, Span rows)
      : segment_(segment), regions_(segment.regions({{0, segment.layout().width}, rows})) {
    schedule_.ring_rows.resize(segment.size());
    for (const Rect& region : regions_) {
      done_.push_back(std::ssize(done_) < segment.input_count() ? region.y.end : region.y.begin);
    }
    compute_until(segment.size() - 1, rows.end);
  }

  Schedule take() { return std::move(schedule_); }

 private:
  void compute_until(int number, int end) {
    const plan::Step& step = segment_.steps[number];
    while (done_[number] < end) {
      const Span rows{done_[number], std::min(done_[number] + kGroupRows, regions_[number].y.end)};
      // Only a transposing step's rows depend on its columns, and it reads an Input.
      const Rect group{{0, 1}, rows};
      const auto needs = [&](int which) {
        const Layout& layout = segment_.steps[step.inputs[which]].layout;
        return plan::input_region(step.primitive, group, layout, which).y;
      };
      for (int which = 0; which < std::ssize(step.inputs); ++which) {
        const int input = step.inputs[which];
        compute_until(input, std::min(needs(which).end, regions_[input].y.end));
      }
      // Only now: computing one input may have moved another further on.
      for (int which = 0; which < std::ssize(step.inputs); ++which) {
        const int input = step.inputs[which];
        int& ring = schedule_.ring_rows[input];
        ring = std::max({ring, kGroupRows, done_[input] - needs(which).begin});
      }
      schedule_.calls.push_back({number, rows});
      done_[number] = rows.end;
    }
  }

  const plan::Segment& segment_;
  const std::vector<Rect> regions_;
  std::vector<int> done_;  // for each step, its first row that is still to come
  Schedule schedule_;
};

// `span` in at most `count` parts, each but the last a multiple of `alignment`.
std::vector<Span> cut(Span span, int count, int alignment) {
  const int size = round_up(ceil_div(span.size(), count), alignment);
  std::vector<Span> parts;
  for (int begin = span.begin; begin < span.end; begin += size) {
    parts.push_back({begin, std::min(begin + size, span.end)});
  }
  return parts;
}

// The bytes that steps keep between groups, if a tile were as wide as the picture.
double working_set_bytes(const plan::Segment& segment, Span rows) {
  const int middle = rows.begin + rows.size() / 2;
  double bytes = 0;
  for (const plan::Step& step : segment.steps) {
    const int top = static_cast<int>(1.0 * middle * step.layout.height / segment.layout().height);
    const Rect group{{0, 1}, {top, std::min(top + kGroupRows, step.layout.height)}};
    for (int which = 0; which < std::ssize(step.inputs); ++which) {
      const Layout& layout = segment.steps[step.inputs[which]].layout;
      // Past a few hundred rows no strip would be narrow enough, so they do not count.
      const int kept =
          std::min(plan::input_region(step.primitive, group, layout, which).y.size(), 256);
      bytes += 1.0 * kept * layout.row_bytes();
    }
  }
  return bytes;
}

}  // namespace

Schedule make_schedule(const plan::Segment& segment, Span rows) {
  return Scheduler(segment, rows).take();
}

Tiling make_tiling(const plan::Segment& segment, Span rows, int threads) {
  const Rect band{{0, segment.layout().width}, rows};
  const double cost = segment.cost(band);
  const auto tiled = [&](int strips, int runs) {
    return Tiling{cut(band.x, strips, kStripAlignment), cut(rows, runs, kGroupRows)};
  };
  // How much more all tiles cost than the band in one piece. An edge tile may wrap around the
  // picture, and a middle one has two halos, so the mean of the two stands for them all.
  const auto rework = [&](int strips, int runs) {
    const Tiling t = tiled(strips, runs);
    const Rect middle{t.strips[(t.strips.size() - 1) / 2], t.runs[(t.runs.size() - 1) / 2]};
    const Rect edge{t.strips[0], middle.y};
    const double edges = std::min(1.0, 2.0 / t.strips.size());
    const double each = edges * segment.cost(edge) + (1 - edges) * segment.cost(middle);
    return each / middle.area() * band.area() / cost;
  };

  int strips =
      static_cast<int>(std::clamp(std::ceil(working_set_bytes(segment, rows) / kCacheBytes), 1.0,
                                  std::ceil(band.x.size() / (2.0 * kStripAlignment))));
  while (strips > 1 && rework(strips, 1) > kTolerableRework) strips = strips * 2 / 3;

  const int tasks = static_cast<int>(std::clamp(
      cost / kSmallestTaskCost, 1.0, threads == 1 ? 1.0 : 1.0 * threads * kTasksPerThread));
  int runs = ceil_div(tasks, strips);
  const int fewest_runs = ceil_div(std::min(tasks, threads), strips);
  const double allowed = runs > fewest_runs ? rework(strips, 1) * kTolerableRework : 0;
  while (runs > fewest_runs && rework(strips, runs) > allowed) {
    runs = std::max(fewest_runs, runs / 2);
  }
  return tiled(strips, runs);
}

}  // namespace pixwind::cpu
