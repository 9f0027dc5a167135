#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ops/distort/sampling.h"

/// The methods of `-distort`. Here coordinates are on the canvas, and a pixel's centre is half a
/// pixel from its corner.
namespace pixwind::ops {

/// What a distortion is made for.
struct DistortionRequest {
  std::span<const double> numbers;
  Size size;
  Canvas page;
  bool fits = false;  ///< Whether the result is to hold the whole picture, as for `+distort`.
  const Defines& defines;

  /// The middle of the picture.
  double centre_x() const { return size.width / 2.0 + static_cast<double>(page.x); }
  double centre_y() const { return size.height / 2.0 + static_cast<double>(page.y); }

  /// Throws ErrorCode::Usage, which shows `form`, unless `is_valid`.
  static void require(bool is_valid, std::string_view form);
};

/// A map from the places of a result back to those of its source.
struct Distortion {
  std::function<Footprint(const plan::Position&)> source;

  /// Where the result lies, if not at the origin with the picture's size. Only then does the
  /// picture's own offset count.
  std::optional<Box> box;

  /// If some places show nothing, as beyond a horizon: how many pixels a place is from those.
  std::function<plan::Value(const plan::Position&)> inside;
  bool inside_is_linear = false;  ///< So that the result's corners tell whether all of it shows.
};

/// The box around some places, with half a pixel to spare.
Box box_around(std::span<const std::array<double, 2>> places);

// From control points or coefficients: fitted.cpp.
Distortion affine(const DistortionRequest& request);
Distortion rigid_affine(const DistortionRequest& request);
Distortion affine_projection(const DistortionRequest& request);
Distortion scale_rotate_translate(const DistortionRequest& request);
Distortion perspective(const DistortionRequest& request);
Distortion perspective_projection(const DistortionRequest& request);
Distortion bilinear_forward(const DistortionRequest& request);
Distortion bilinear_reverse(const DistortionRequest& request);
Distortion polynomial_fit(const DistortionRequest& request);
Distortion shepards(const DistortionRequest& request);

// About a centre: radial.cpp.
Distortion arc(const DistortionRequest& request);
Distortion polar(const DistortionRequest& request);
Distortion depolar(const DistortionRequest& request);
Distortion barrel(const DistortionRequest& request);
Distortion barrel_inverse(const DistortionRequest& request);

/// Replaces the picture by its distortion, under the `distort:viewport` and `distort:scale`
/// defines.
void distort(Picture& picture, const Distortion& distortion, const Settings& settings);

/// Resizes by elliptical weighted averaging.
void distort_to_size(Picture& picture, Size size, const Settings& settings);

}  // namespace pixwind::ops
