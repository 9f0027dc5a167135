#pragma once

#include "backends/cpu/stage.h"

namespace pixwind::cpu {

/// Whether a Point turns one picture of RGBA bytes into floats that are weighed by alpha.
bool weighs_bytes(const plan::Point& point, std::span<const Layout> in, const Layout& out);

/// For that Point and for the way back, a stage that works on whole pixels, where the usual one
/// takes their channels apart and joins them again. Null for any other Point.
std::unique_ptr<Stage> alpha_weights_stage(const plan::Point& point, const StageSite& site);

}  // namespace pixwind::cpu
