#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "plan/formula.h"
#include "plan/primitives.h"

/// Pictures as graphs of primitives: what operations build, and the planner reads.
namespace pixwind::plan {

struct Node;

/// Nodes never change, so any number of others may share one.
using NodePtr = std::shared_ptr<const Node>;

struct Node {
  Primitive primitive;
  Layout layout;
  std::vector<NodePtr> inputs;

  /// Floats of 0..1, as callers and files have them, and not levels. The functions below convert
  /// them before any arithmetic; a picture that is only copied keeps its exact values.
  bool unit_floats = false;

  int chain_length = 0;  ///< Primitives on the longest way from an input.
};

/// The longest chain of primitives that a picture may be the result of.
constexpr int kLongestChain = 10'000;

NodePtr input(std::shared_ptr<Source> source, const Layout& layout);

/// A whole picture in host memory.
NodePtr input(const Band& whole);

/// The results of arithmetic are F32 levels. Packed bits are unpacked for it, except that a formula
/// of one or two packed pictures that gives only black and white becomes a Logic.
NodePtr point(std::vector<NodePtr> inputs,
              const std::function<Pixel(std::span<const Pixel>)>& formula);
NodePtr point(const NodePtr& input, const std::function<Pixel(const Pixel&)>& formula);

/// A picture whose pixels depend on their positions alone.
NodePtr generate(int width, int height, const std::function<Pixel(const Position&)>& formula);

NodePtr filter(const NodePtr& input, Filter filter, int output_length);
NodePtr resample(const NodePtr& input, Resample resample);
NodePtr convolve(const NodePtr& input, Convolve convolve, int width, int height);

/// An 8-bit input with a step of 1 stays 8-bit, where the result is exact.
NodePtr despeckle(const NodePtr& input, Despeckle despeckle);

/// Converts the input as RotationalBlur needs it. The result has the input's channels.
NodePtr rotational_blur(const NodePtr& input, RotationalBlur blur, int width, int height);

/// The picture as a Warp reads it, with `fill` beyond it.
NodePtr with_warp_margin(const NodePtr& input, const std::array<float, 4>& fill);

/// `warp.map` leads into the picture as it was before it got its margin.
NodePtr warp(const NodePtr& padded, Warp warp, int width, int height);

/// `positions` has two channels, and the result has its size. `ellipses` has three, and is for an
/// Elliptical kernel alone. The picture is converted as Gather needs it.
NodePtr gather(const NodePtr& picture, Gather gather, const NodePtr& positions,
               const NodePtr& ellipses = nullptr);

/// The Gather by Mitchell and Netravali's cubic. B = 0 and C = ½ is Catmull and Rom's.
Gather cubic_gather(double b = 0, double c = 0.5);

/// The taps may come in any order. The result has the input's type, but a middle element of floats
/// is found at 16 bits. For a middle element, packed bits have the nearest pixel outside.
NodePtr rank(const NodePtr& input, Rank rank, int width, int height);

/// These round their input to 8 bits.
NodePtr threshold(const NodePtr& input, const Threshold& threshold);
NodePtr sauvola(const NodePtr& gray, Sauvola sauvola);

/// Keeps the input's type, unless that cannot hold the fill.
NodePtr remap(const NodePtr& input, Remap remap);

/// 0, 1, … count − 1: the indices of an axis that a Remap leaves alone.
std::vector<int> identity_indices(int count);

/// The indices of `count` positions from `first`, on an axis of `size`; the fill lies beyond it.
std::vector<int> window_indices(std::int64_t first, std::int64_t count, int size);

/// The Remap that copies a picture as it is.
Remap identity_remap(const Layout& picture);

/// The picture in another type, by the rules of samples.h; F32 means levels. Only a gray
/// picture can become Bit, and is white from level 127.5.
NodePtr levels_as(const NodePtr& input, SampleType type);

/// The picture with the samples that a caller or a file takes: integers, or floats of 0..1
/// without NaN.
NodePtr stored_as(const NodePtr& input, SampleType type);

}  // namespace pixwind::plan
