#pragma once

#include <memory>

#include "backends/backend.h"

namespace pixwind::reference {

/// The specification as code: scalar, on one thread, with every step computed whole.
std::shared_ptr<Backend> open();

}  // namespace pixwind::reference
