#pragma once

#include "ops/job/picture.h"

namespace pixwind::ops {

/// The picture shifted by each of `offsets`, row by row, as the inputs of a Point. Each costs a
/// copy, so this is for what no weighted sum or rank gives. Throws ErrorCode::Limit for more than
/// 4096.
std::vector<plan::NodePtr> neighbours_of(const plan::NodePtr& picture, const Rect& offsets,
                                         const Border& border);

/// The offsets up to `radius` each way.
inline Rect square_around(int radius) {
  return {{-radius, radius + 1}, {-radius, radius + 1}};
}

/// `-edge`: each pixel's differences from all others within a radius, added up.
void detect_edges(Picture& picture, double radius, const Settings& settings);

}  // namespace pixwind::ops
