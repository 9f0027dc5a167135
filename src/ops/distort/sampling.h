#pragma once

#include <span>
#include <string_view>

#include "ops/job/picture.h"

/// Reading a picture at other places than each pixel's own, with its virtual pixels. Colours count
/// as much as their pixels are opaque.
namespace pixwind::ops {

/// A method of `-interpolate`.
struct Interpolation {
  std::string_view name;

  /// Moves a coordinate, so that a bilinear sample there is this method's. Null to leave it.
  plan::Value (*snap)(plan::Value coordinate) = nullptr;

  /// The B and C of a cubic, if it is one.
  std::optional<std::array<double, 2>> cubic;
};

std::span<const Interpolation> interpolations();

/// A picture of `size` whose pixel (x, y) is the one at (x + dx, y + dy).
plan::NodePtr shifted(const plan::NodePtr& picture, int dx, int dy, Size size,
                      const Border& border);

/// The picture at the places that `positions` holds, by a method; null is Bilinear.
plan::NodePtr interpolated(const plan::NodePtr& picture, const plan::NodePtr& positions,
                           const Border& border, const Interpolation* method);

/// How fast the place (u, v) in a source moves with the place (x, y) in a result.
struct Jacobian {
  plan::Value du_dx = 1;
  plan::Value du_dy = 0;
  plan::Value dv_dx = 0;
  plan::Value dv_dy = 1;
};

/// What one pixel of a result shows of its source.
struct Footprint {
  plan::Position centre;
  Jacobian jacobian;
};

/// A picture of `size` by elliptical weighted averaging, with the `-filter` of the settings. With
/// the filter Point it is interpolated instead.
plan::NodePtr averaged(const plan::NodePtr& picture, Size size,
                       const std::function<Footprint(const plan::Position&)>& footprint,
                       const Border& border, const Settings& settings);

}  // namespace pixwind::ops
