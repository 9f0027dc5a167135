#pragma once

#include "codecs/names.h"
#include "ops/job/job.h"

namespace pixwind::ops {

/// The settings of files, with those of `-density`, `-size`, `-depth` and `-background` filled in.
codecs::FileSettings settings_for_reading(const Settings& settings);

/// Adds the pictures that a name stands for: a file's, or those of `xc:COLOUR`, `null:` or
/// `mpr:NAME`. A size or a region in brackets after it resizes or crops them.
void read_input(const std::string& name, Job& job);

/// Adds the pictures of a file that has been opened.
void add_pictures(std::vector<codecs::InputPicture> pictures, Job& job);

using codecs::after_prefix;

}  // namespace pixwind::ops
