#pragma once

#include "ops/scans/marks.h"
#include "ops/scans/text_lines.h"

namespace pixwind::ops {

/// How sure it is that these lines are the right way up: from 1 to −1, which is upside down.
/// In Latin script, far more letters rise above their neighbours than hang below them. That is not
/// so in every script, so full stops and commas, which lie at the letters' feet, must not disagree.
double uprightness(const Marks& marks, const TextLines& lines);

}  // namespace pixwind::ops
