#pragma once

#include "pixwind/server.h"

namespace pixwind::remote {

/// As pixwind::serve(), for opencl::devices()[index].
void serve(int index, int threads, const ServerOptions& options);

}  // namespace pixwind::remote
