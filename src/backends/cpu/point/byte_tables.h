#pragma once

#include "backends/cpu/stage.h"

namespace pixwind::cpu {

/// A stage that maps bytes to bytes through a table for each channel. Null if the program is not
/// of that kind, or the picture is too small to repay the tables.
std::unique_ptr<Stage> byte_table_stage(const plan::Point& point, const StageSite& site);

}  // namespace pixwind::cpu
