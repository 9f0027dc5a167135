#pragma once

#include <vector>

#include "plan/graph.h"

namespace pixwind::plan {

/// The result of a program whose inputs are any number of pictures of one size. Where it reads more
/// than Point::kMostInputs, it is cut into several Points, which hand values on as F32 pictures.
NodePtr point_chain(const Point& program, const std::vector<NodePtr>& inputs);

}  // namespace pixwind::plan
