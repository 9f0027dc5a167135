#pragma once

#include "backends/cpu/stage.h"

namespace pixwind::cpu {

/// If `point` only looks up or keeps each channel of one 8-bit picture: a stage that does so from
/// bytes to bytes, and leaves other output types to `general`. Otherwise `general` itself.
std::unique_ptr<Stage> with_byte_tables(const plan::Point& point, InputLayouts in,
                                        std::unique_ptr<Stage> general);

}  // namespace pixwind::cpu
