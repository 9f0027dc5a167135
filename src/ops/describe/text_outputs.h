#pragma once

#include "ops/job/job.h"

/// The outputs that describe pictures: `info:`, `json:`, `txt:` and `histogram:`.
namespace pixwind::ops {

/// If `name` is such an output, writes the list to it and returns true. Unless told to `keep` them,
/// it may release the pictures.
bool write_description(const std::string& name, Job& job, bool keep);

/// Whether `name` is such an output, or `null:` or `mpr:NAME`.
bool takes_no_encoder(const std::string& name);

}  // namespace pixwind::ops
