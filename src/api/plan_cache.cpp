#include "api/plan_cache.h"

#include <algorithm>

namespace pixwind::detail {

bool CachedPlan::suits(Given inputs) const {
  return std::ranges::equal(slots, inputs, [](const Slot& slot, const InputState::Pixels* input) {
    return slot.layout == input->whole.view.layout && slot.metadata == input->metadata;
  });
}

// It never waits: in a forked child, the lock may be held by a thread that is not there.
std::unique_lock<std::mutex> PlanCache::try_lock() {
  constexpr int kTries = 200;
  std::unique_lock lock(mutex_, std::defer_lock);
  for (int i = 0; i < kTries && !lock.try_lock();) ++i;
  return lock;
}

std::unique_ptr<CachedPlan> PlanCache::take(CachedPlan::Given inputs) {
  std::unique_ptr<CachedPlan> cached;
  if (const std::unique_lock lock = try_lock()) {
    const auto found = std::find_if(idle_.rbegin(), idle_.rend(),
                                    [&](const auto& idle) { return idle->suits(inputs); });
    if (found == idle_.rend()) return nullptr;
    cached = std::move(*found);
    idle_.erase(std::next(found).base());
    for (std::size_t i = 0; i < inputs.size(); ++i)
      cached->slots[i].source->whole = inputs[i]->whole;
  }
  return cached;
}

void PlanCache::keep(std::unique_ptr<CachedPlan> cached) {
  constexpr std::size_t kMostKept = 32;  // each thread that runs at once needs its own
  for (const CachedPlan::Slot& slot : cached->slots) slot.source->whole = {};
  cached->plan->release_pictures();
  std::unique_ptr<CachedPlan> oldest;  // freed after the lock
  if (const std::unique_lock lock = try_lock()) {
    idle_.push_back(std::move(cached));
    if (idle_.size() <= kMostKept) return;
    oldest = std::move(idle_.front());
    idle_.erase(idle_.begin());
  }
}

}  // namespace pixwind::detail
