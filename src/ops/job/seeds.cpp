#include "ops/job/seeds.h"

#include <random>

namespace pixwind::ops {
namespace {

thread_local std::uint64_t seeds_drawn = 0;

}  // namespace

std::uint32_t fresh_seed() {
  ++seeds_drawn;
  return std::random_device{}();
}

std::uint64_t fresh_seeds_drawn() {
  return seeds_drawn;
}

}  // namespace pixwind::ops
