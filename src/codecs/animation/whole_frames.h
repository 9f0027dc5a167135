#pragma once

#include "codecs/decoder.h"

namespace pixwind::codecs {

/// Turns the frames of an animation, as they are stored, into pages that each are the whole canvas
/// as a viewer shows it, in RGB or RGBA. Each frame has `metadata.frame`, and the first one's page
/// is the canvas. Reading the pages in order paints each frame once.
std::vector<Page> whole_frames(const SharedReadContext& input, std::vector<Page> stored);

}  // namespace pixwind::codecs
