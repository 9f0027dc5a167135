#pragma once

#include "values.h"

namespace pixwind::python {

/// Adds the calls that take many inputs: run_many and batch.
void add_batches(nb::module_& module);

}  // namespace pixwind::python
