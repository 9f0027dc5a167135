#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "backends/backend.h"

namespace pixwind::cpu {

/// The instruction sets that this processor runs, best first: of "avx512", "avx2", "neon" and
/// "scalar".
std::vector<std::string_view> instruction_sets();

/// Throws ErrorCode::Device unless `instruction_set` is one of the above.
std::shared_ptr<Backend> open(std::string_view instruction_set, int threads);

}  // namespace pixwind::cpu
