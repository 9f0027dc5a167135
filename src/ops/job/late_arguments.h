#pragma once

#include "ops/job/option.h"

namespace pixwind::ops {

/// The option's action. Arguments that make sense only once their escapes are expanded, as in
/// `-resize %[fx:w/2]`, are parsed when the action runs, as ImageMagick 7 does.
Action parse_now_or_late(const Option& option, Words arguments);

}  // namespace pixwind::ops
