#include "ops/scans/components.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/fail.h"
#include "core/bits.h"
#include "ops/scans/grid.h"

namespace pixwind::ops {

Components::Components(const ImageView& bits) {
  constexpr std::size_t kMostRuns = 1 << 28;  // 3 GiB of them
  for (int y = 0; y < bits.layout.height; ++y) {
    int above = y > 0 ? row_starts_[y - 1] : 0;
    const int first = row_starts_[y];
    add_runs(bits.row(y), bits.layout.width);
    if (runs_.size() > kMostRuns) fail(ErrorCode::Limit, "the page has too many runs of ink");
    row_starts_.push_back(static_cast<int>(runs_.size()));
    for (int own = first; own < row_starts_.back(); ++own) {
      const Span columns = runs_[own].columns;
      while (above < first && runs_[above].columns.end < columns.begin) ++above;
      for (int other = above; other < first && runs_[other].columns.begin <= columns.end; ++other) {
        const int a = root_of(own);
        const int b = root_of(other);
        runs_[std::max(a, b)].label = std::min(a, b);
      }
    }
  }

  // A run's parent is an earlier run, which by then holds its component's number.
  for (int y = 0; y < bits.layout.height; ++y) {
    for (int own = row_starts_[y]; own < row_starts_[y + 1]; ++own) {
      Run& run = runs_[own];
      if (run.label == own) {
        run.label = static_cast<int>(components_.size());
        components_.push_back({{run.columns, {y, y}}});
      } else {
        run.label = runs_[run.label].label;
      }
      Component& component = components_[run.label];
      component.box.x = {std::min(component.box.x.begin, run.columns.begin),
                         std::max(component.box.x.end, run.columns.end)};
      component.box.y.end = y + 1;
      component.area += run.columns.size();
    }
  }
}

void Components::add_runs(const std::byte* row, int width) {
  int begin = -1;  // of the run that is open
  const auto end_run = [&](int end) {
    runs_.push_back({{begin, end}, static_cast<int>(runs_.size())});
    begin = -1;
  };
  for (int x = 0; x < width; x += 64) {
    std::uint64_t white = 0;
    if (x + 64 <= width) {
      std::memcpy(&white, row + x / 8, 8);
    } else {
      std::memcpy(&white, row + x / 8, ceil_div(width - x, 8));
    }
    std::uint64_t ink = ~__builtin_bswap64(white);
    ink &= ~std::uint64_t{0} << std::max(x + 64 - width, 0);
    // Each bit marks a pixel that differs from the one on its left.
    std::uint64_t edges = ink ^ (ink >> 1 | std::uint64_t{begin >= 0} << 63);
    while (edges != 0) {
      const int place = std::countl_zero(edges);
      edges ^= std::uint64_t{1} << (63 - place);
      if (begin >= 0) {
        end_run(x + place);
      } else {
        begin = x + place;
      }
    }
  }
  if (begin >= 0) end_run(width);
}

int Components::root_of(int run) {
  while (runs_[run].label != run) run = runs_[run].label = runs_[runs_[run].label].label;
  return run;
}

int Components::busy_rows(int least_width, int least_runs) const {
  int rows = 0;
  for (std::size_t y = 0; y + 1 < row_starts_.size(); ++y) {
    const auto runs = std::count_if(
        runs_.begin() + row_starts_[y], runs_.begin() + row_starts_[y + 1],
        [&](const Run& run) { return components_[run.label].width() >= least_width; });
    if (runs >= least_runs) ++rows;
  }
  return rows;
}

void Components::erase(const std::vector<bool>& doomed, const MutableImageView& bits) const {
  for (int y = 0; y < bits.layout.height; ++y) {
    for (int i = row_starts_[y]; i < row_starts_[y + 1]; ++i) {
      if (doomed[runs_[i].label]) paint(bits.row(y), runs_[i].columns, true);
    }
  }
}

std::vector<bool> Components::touched_by(const ImageView& bits) const {
  std::vector<bool> touched(components_.size());
  for (int y = 0; y < bits.layout.height; ++y) {
    for (int i = row_starts_[y]; i < row_starts_[y + 1]; ++i) {
      const Run& run = runs_[i];
      for (int x = run.columns.begin; x < run.columns.end && !touched[run.label]; ++x) {
        if (!is_white(bits.row(y), x)) touched[run.label] = true;
      }
    }
  }
  return touched;
}

std::vector<Span> Components::extents(int component) const {
  const Span rows = components_[component].box.y;
  std::vector<Span> columns(rows.size());
  for (int y = rows.begin; y < rows.end; ++y) {
    Span& extent = columns[y - rows.begin];
    for (int i = row_starts_[y]; i < row_starts_[y + 1]; ++i) {
      if (runs_[i].label == component) extent = hull(extent, runs_[i].columns);
    }
  }
  return columns;
}

std::vector<Rect> Components::gaps_at_feet(int widest) const {
  std::vector<Rect> gaps;
  for (int y = 0; y + 1 < std::ssize(row_starts_); ++y) {
    for (int i = row_starts_[y] + 1; i < row_starts_[y + 1]; ++i) {
      const Span gap{runs_[i - 1].columns.end, runs_[i].columns.begin};
      if (runs_[i - 1].label == runs_[i].label && components_[runs_[i].label].box.y.end == y + 1 &&
          gap.size() <= widest) {
        gaps.push_back({{gap.begin - 1, gap.end + 1}, {y, y + 1}});
      }
    }
  }
  return gaps;
}

int Components::median_run() const {
  Histogram lengths{};
  for (const Run& run : runs_) ++lengths[std::min(run.columns.size(), 255)];
  return quantile(lengths, 0.5);
}

bool has_ink(const ImageView& bits) {
  const int width = bits.layout.width;
  const std::vector<std::byte> paper(width / 8, std::byte{255});
  for (int y = 0; y < bits.layout.height; ++y) {
    if (!std::equal(paper.begin(), paper.end(), bits.row(y))) return true;
    for (int x = width / 8 * 8; x < width; ++x) {
      if (!is_white(bits.row(y), x)) return true;
    }
  }
  return false;
}

std::int64_t count_ink(const ImageView& bits) {
  const int width = bits.layout.width;
  std::int64_t ink = 0;
  for (int y = 0; y < bits.layout.height; ++y) {
    int x = 0;
    for (; x + 64 <= width; x += 64) {
      std::uint64_t white = 0;
      std::memcpy(&white, bits.row(y) + x / 8, 8);
      ink += std::popcount(~white);
    }
    for (; x < width; ++x) ink += is_white(bits.row(y), x) ? 0 : 1;
  }
  return ink;
}

void paint(std::byte* row, Span columns, bool white) {
  int x = columns.begin;
  for (; x < columns.end && x % 8 != 0; ++x) set_pixel(row, x, white);
  for (; x + 8 <= columns.end; x += 8) row[x / 8] = white ? std::byte{255} : std::byte{0};
  for (; x < columns.end; ++x) set_pixel(row, x, white);
}

}  // namespace pixwind::ops
