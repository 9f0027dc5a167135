#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "api/input.h"
#include "exec/kept_plan.h"
#include "ops/job/picture.h"

namespace pixwind::detail {

/// How a run makes its one picture. One run at a time has it.
struct CachedPlan {
  using Given = std::span<const InputState::Pixels* const>;

  /// An input's place in the plan, and all that the operators could know of it without its pixels.
  struct Slot {
    Layout layout;
    Metadata metadata;
    std::shared_ptr<Source> source;
  };

  std::vector<Slot> slots;
  ops::Picture picture;
  PictureInfo result;
  Limits limits;
  std::unique_ptr<exec::KeptPlan> plan;  ///< For the sample type that was last asked for.

  bool suits(Given inputs) const;
};

/// The plans of a pipeline's latest runs on pixels in memory. For a small picture, building and
/// planning the graph takes longer than computing it. Threads may use this at once.
class PlanCache {
 public:
  /// One that now reads `inputs`, or null.
  std::unique_ptr<CachedPlan> take(CachedPlan::Given inputs);

  /// Lets go of the plan's pixels, and keeps the rest.
  void keep(std::unique_ptr<CachedPlan> cached);

 private:
  std::unique_lock<std::mutex> try_lock();

  std::mutex mutex_;
  std::vector<std::unique_ptr<CachedPlan>> idle_;  // oldest first
};

}  // namespace pixwind::detail
