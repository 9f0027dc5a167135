#pragma once

#include "exec/pass.h"

namespace pixwind::exec {

/// Offers a pass that reads or writes a JPEG to the back end, whole and with its codecs. Returns
/// false if it is still to be run in bands, with the host's codecs: it has no such JPEG, or the
/// back end declined or gave up. No JPEG has then been read, and nothing has reached a sink or a
/// counter.
bool run_jpeg_pass(const plan::Segment& segment, const Destination& to, const PassContext& context);

}  // namespace pixwind::exec
