#pragma once

#include "codecs/common/bytes.h"

namespace pixwind::codecs {

/// An ICC profile for RGB that the code points of ITU-T H.273 describe, so that formats without
/// them keep its colours. Empty for sRGB, and for codes that no such profile can say, as those of
/// HDR.
Bytes profile_for_code_points(int primaries, int transfer);

}  // namespace pixwind::codecs
