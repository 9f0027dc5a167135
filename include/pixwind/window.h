#pragma once

#include <memory>

#include "pixwind/page.h"
#include "pixwind/pipeline.h"

namespace pixwind {

/// A pipeline, planned for a picture that is never in one place, so that its result can be computed
/// a window at a time: as tiles, or on many machines. Each window has exactly the pixels that a run
/// on the whole picture gives there.
///
///     const pixwind::WindowPlan plan(pixwind::Pipeline("-blur 0x8"), {100'000, 100'000, 3});
///     const pixwind::Rectangle tile{4096, 0, 1024, 1024};
///     const pixwind::Image result = plan.run(tile, load_pixels(plan.input_for(tile)));
///
/// Copies are cheap, and any number of threads may use one plan at once.
class WindowPlan {
 public:
  /// Throws ErrorCode::Usage, naming the option, if one needs all of the picture: for statistics,
  /// as `-equalize` does, or to gather from, as `-rotate 10` does. Files that the pipeline names
  /// are read now, and kept.
  WindowPlan(const Pipeline& pipeline, const Layout& picture, const Metadata& metadata = {});

  /// Of the whole result.
  const Layout& result_layout() const;

  /// The pixels of the picture that a window of the result needs. The window lies inside the
  /// result, and is not empty. In packed bits, the answer's `x` is a multiple of 8.
  Rectangle input_for(const Rectangle& window) const;

  /// Computes the window from `input`, which holds the pixels of input_for(window) and no others.
  ///
  /// An OpenCL device works on rows as wide as the whole picture, so "auto" keeps a window of less
  /// than half that width on the CPU.
  Image run(const Rectangle& window, const ImageView& input, const RunOptions& options = {}) const;

 private:
  struct Planned;

  std::shared_ptr<const Planned> planned_;
};

}  // namespace pixwind
