#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "plan/graph.h"

namespace pixwind::plan {

/// Statistics of each channel of a picture. They are exact, so the order of counting is free.
struct Tally {
  static constexpr float kInfinity = std::numeric_limits<float>::infinity();

  /// For U8 and U16 samples: channel after channel, how many samples have each stored value.
  std::vector<std::uint32_t> counts;

  /// For F32 samples: the extremes, in levels. NaN is passed over.
  std::array<float, 4> least{kInfinity, kInfinity, kInfinity, kInfinity};
  std::array<float, 4> most{-kInfinity, -kInfinity, -kInfinity, -kInfinity};

  /// Nothing counted yet.
  explicit Tally(const Layout& layout) : counts(bins(layout.type) * layout.channels) {}

  static constexpr int bins(SampleType type) {
    return type == SampleType::F32 ? 0 : 1 << 8 * sample_bytes(type);
  }

  void add_extremes(int channel, float low, float high) {
    if (low < least[channel]) least[channel] = low;
    if (high > most[channel]) most[channel] = high;
  }
};

/// Work on rows that no back end does, such as a library's.
struct HostStep {
  std::string name;
  Layout layout;  ///< Of the result, which has the input's size.

  /// Computes some rows from the same rows of the input. Threads call it at once.
  std::function<void(const ImageView& in, const MutableImageView& out)> convert;
};

/// How an operation gets at pixels, where primitives alone do not serve. Calls may do work at once.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// The same picture, in a form that is cheap to compute more than once.
  virtual NodePtr hold(const NodePtr& picture) = 0;

  /// The same picture, computed now. hold() may leave a cheap last step to be done each time.
  virtual NodePtr compute(const NodePtr& picture) = 0;

  /// Of a picture that is made from held ones, and has fewer than 2³² pixels. Bits count as U8.
  virtual Tally tally(const NodePtr& picture) = 0;

  /// A copy in host memory, the caller's to change, of a picture that is made from held ones.
  /// `purpose` names the work that the host will do on it, for --explain.
  virtual Band fetch(const NodePtr& picture, std::string_view purpose) = 0;

  /// The picture, as stored_as() gives it, after a step on the host. A decoder's rows go through
  /// the step as they come; any other picture is computed and held.
  virtual NodePtr on_host(const NodePtr& picture, HostStep step) = 0;
};

}  // namespace pixwind::plan
