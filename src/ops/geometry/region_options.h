#pragma once

#include "ops/job/option.h"

/// What the options share whose argument is a region.
namespace pixwind::ops {

/// The `parse` of such an option.
inline std::function<Action(Words)> with_region(void (*change)(const Region&, Picture&,
                                                               const Settings&)) {
  return [change](Words words) {
    return each_picture(Job::Change(std::bind_front(change, Region(words[0]))));
  };
}

/// The width and height of a border. One number stands for both sides, unless an x says which it
/// is.
inline Box margins_of(const Region& region, Size size) {
  Region both = region;
  if (!region.has('x')) both.height = region.width;
  both.width = both.width.value_or(0);
  both.height = both.height.value_or(region.has('%') ? *both.width : 0);
  return both.resolve(size, {}, {});
}

}  // namespace pixwind::ops
