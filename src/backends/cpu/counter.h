#pragma once

#include "backends/backend.h"

namespace pixwind::cpu {

std::unique_ptr<Counter> make_counter(const Layout& picture, int threads);

}  // namespace pixwind::cpu
