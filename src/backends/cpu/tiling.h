#pragma once

#include <vector>

#include "plan/segment.h"

/// How the CPU cuts a band into tiles, and in what order it works through one.
namespace pixwind::cpu {

/// The order of work in a tile. Each step computes its rows once, from the top, a group at a time
/// and only when a later step asks for them, so that it needs to keep only a ring of the latest.
struct Schedule {
  struct Call {
    int step;
    Span rows;
  };

  std::vector<Call> calls;
  std::vector<int> ring_rows;  ///< For each step.
};

/// The schedule for some rows of the result. It holds for any of their columns.
Schedule make_schedule(const plan::Segment& segment, Span rows);

/// Every strip of columns with every run of rows is one tile, and one task for a thread.
struct Tiling {
  std::vector<Span> strips;
  std::vector<Span> runs;
};

/// Tiles whose rings fit the cache, and enough of them to keep the threads busy, as far as the
/// work that neighbouring tiles both do stays small.
Tiling make_tiling(const plan::Segment& segment, Span rows, int threads);

}  // namespace pixwind::cpu
