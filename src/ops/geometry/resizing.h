#pragma once

#include "ops/arguments/size.h"
#include "ops/geometry/resize_filter.h"
#include "ops/job/picture.h"

/// The three ways to change a picture's size. Each rescales its page.
namespace pixwind::ops {

/// With a filter, in two passes. Filters even where the size stays.
void resize(Picture& picture, Size to, const ResizeFilter& filter);

/// As `-resize` does: with the filter of the settings, or the default for this picture.
void resize(Picture& picture, Size to, const Settings& settings);

/// By copying the nearest pixel.
void sample(Picture& picture, Size to);

/// By the exact average of the area that each new pixel covers.
void scale(Picture& picture, Size to);

}  // namespace pixwind::ops
