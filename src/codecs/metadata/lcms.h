#pragma once

#include <lcms2.h>
#include "codecs/common/bytes.h"
#include "codecs/common/owner.h"

/// Little CMS's handles on profiles.
namespace pixwind::codecs {

using OpenProfile = Owner<void, cmsCloseProfile>;

/// Null if the profile is damaged.
OpenProfile open_profile(ByteSpan bytes);

/// The bytes of a profile that was just made. They are the same in every run.
Bytes bytes_of_profile(const OpenProfile& profile);

}  // namespace pixwind::codecs
