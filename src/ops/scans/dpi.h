#pragma once

#include "ops/job/picture.h"

/// The resolution by which the page operators size themselves. `-density` overrides a page's own.
namespace pixwind::ops {

/// Tesseract's: the vertical one, or 300 with a warning if there is none between 70 and 2400.
int page_dpi(Picture& picture, const Settings& settings);

/// That of the cleaning steps: the page's own, unless its size shows that to be too low, as a
/// camera's 72 dpi is.
int working_dpi(const Picture& picture, const Settings& settings);

}  // namespace pixwind::ops
