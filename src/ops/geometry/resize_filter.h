#pragma once

#include <span>
#include <string_view>

#include "core/defines.h"

namespace pixwind::ops {

struct ResizeFilter;

/// A function of the distance from a sample's centre, which is 0 or more.
using Curve = double (*)(double x, const ResizeFilter& filter);

/// A name that `-filter` takes.
struct FilterKind {
  std::string_view name;
  Curve curve;
  double support;
  double first_zero;  ///< As a window, the curve is stretched so that this meets the support.
  double b = 0;       ///< B and C, for the cubics.
  double c = 0;

  /// Whether the filter is a sinc with `curve` as its window, and not `curve` itself.
  bool windows_sinc = false;
  double blur = 1;
};

std::span<const FilterKind> filter_kinds();
const FilterKind& filter_kind(std::string_view name);

/// A filter with the `filter:*` defines applied.
struct ResizeFilter {
  /// A radial filter weighs the distance in the plane, as distortions need: a jinc takes a sinc's
  /// place.
  enum class Shape { Linear, Radial };

  ResizeFilter(const FilterKind& kind, const Defines& defines, Shape form = Shape::Linear);

  /// How far the taps reach, in samples of the coarser picture.
  double reach() const { return support * blur; }
  double weight(double distance) const;

  Curve curve;
  Curve window = nullptr;
  double support;
  double window_support;
  double window_scale = 1;
  double blur;
  double b;
  double c;
  double sigma;
  double kaiser_beta;
};

}  // namespace pixwind::ops
