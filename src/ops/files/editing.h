#pragma once

#include "ops/job/job.h"

/// What an operator means for the rest of a picture: its inks, and the previews in its metadata.
namespace pixwind::ops {

/// Makes a change. `subject` names the option that asked for it, as Job::subject does.
void apply_change(Picture& picture, const Job::Change& change, std::string_view subject,
                  const Settings& settings, const Job& job);

/// The same for a merge.
Picture apply_merge(std::vector<Picture>& pictures, const Job::Merge& merge,
                    std::string_view subject, const Settings& settings, const Job& job);

/// Makes a change that treats all channels alike and apart, so that CMYK stays CMYK.
void apply_to_each_ink(Picture& picture, const Job::Change& change, const Settings& settings,
                       const Job& job);

}  // namespace pixwind::ops
