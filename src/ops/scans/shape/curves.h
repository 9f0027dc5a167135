#pragma once

#include <optional>

#include "ops/scans/shape/page_map.h"
#include "ops/scans/text_lines.h"

namespace pixwind::ops {

/// A smooth change that makes a page's lines straight and level, and its margins upright.
struct Flattening {
  SpotMap forward;
  SpotMap back;

  /// How far the lines stray from being straight and parallel, in heights of a small letter.
  double bend = 0;
};

/// Nothing, unless there are enough lines of print and one smooth surface explains them all.
std::optional<Flattening> find_flattening(const TextLines& lines, int text_height, Size page);

}  // namespace pixwind::ops
