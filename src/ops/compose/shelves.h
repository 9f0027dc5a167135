#pragma once

#include "ops/job/job.h"

namespace pixwind::ops {

/// Pictures of one height, side by side.
using Shelf = std::vector<plan::NodePtr>;

/// The shelves as one picture, from top to bottom. They have one width, and all pictures the same
/// channels. A shelf is computed on its own when its rows are due, and the host joins its pictures,
/// so the time grows with the pixels alone, and the memory with one shelf. The rows can be read
/// once.
plan::NodePtr stacked(std::vector<Shelf> shelves, const Job& job, const Settings& settings);

/// The sources of a picture that can be read only once.
std::vector<const Source*> streams_of(const plan::NodePtr& picture);

}  // namespace pixwind::ops
