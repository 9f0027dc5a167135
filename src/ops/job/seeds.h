#pragma once

#include <cstdint>

namespace pixwind::ops {

/// For an operator that was given no `-seed`.
std::uint32_t fresh_seed();

/// How many the calling thread has drawn. Work that drew one must not be repeated as it was.
std::uint64_t fresh_seeds_drawn();

}  // namespace pixwind::ops
