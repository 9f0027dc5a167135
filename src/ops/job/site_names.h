#pragma once

#include "core/site.h"

namespace pixwind::ops {

/// Holds a name's path against the site's policy, and with it the format of its prefix, or else of
/// its extension. This is all that can be said of a file that pixwind does not open.
void check_name_by_policy(const std::string& name, Access access);

/// The same, for the prefix alone: that of `label:`, say, or of `info:`.
void check_prefix_by_policy(const std::string& name, Access access);

}  // namespace pixwind::ops
