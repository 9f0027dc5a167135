#pragma once

#include <memory>
#include <string>
#include <vector>

#include "plan/primitives.h"

namespace pixwind::plan {

struct Step {
  Primitive primitive;
  Layout layout;            ///< Of its result.
  std::vector<int> inputs;  ///< Earlier steps.
};

/// A run of primitives that can go through a picture band by band: what a back end is given.
/// The Input steps come first, the last step is the result, and every step leads to it.
struct Segment {
  std::vector<Step> steps;

  /// Where the result is held for later segments; null in the last one.
  std::shared_ptr<Source> held_in;

  const Layout& layout() const { return steps.back().layout; }
  int size() const { return static_cast<int>(steps.size()); }
  int input_count() const;
  Source& source(int input) const { return *std::get<Input>(steps[input].primitive).source; }

  /// For each step, how many inputs of later steps name it.
  std::vector<int> use_counts() const;

  /// Whether all that a step does is to change the type of its input.
  bool only_converts(const Step& step) const;

  /// Whether a step reads this Input all over, for any rows of its result.
  bool is_gathered_from(int input) const;

  /// For each step, the pixels that the non-empty rectangle `output` of the result needs.
  /// Those of packed bits are widened to whole bytes.
  std::vector<Rect> regions(const Rect& output) const;

  /// The cost of computing that rectangle by itself, in the units of cost_per_sample().
  double cost(const Rect& output) const;

  /// The part of that cost that lies in ranks, thresholds and packed bits.
  double page_cost(const Rect& output) const;

  /// For --explain: "#2 = filter x, 13 taps of #1: 6000x4000 rgb u8".
  std::string describe(int step) const;
};

std::string describe(const Layout& layout);

}  // namespace pixwind::plan
