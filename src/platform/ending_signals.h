#pragma once

namespace pixwind::system {

/// Has `clean_up`, which must be async-signal-safe, called before an interrupt, a hang-up or a
/// request to terminate ends the process. A signal that is ignored, as under nohup, stays so.
void before_ending_by_signal(void (*clean_up)());

}  // namespace pixwind::system
