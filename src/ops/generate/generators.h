#pragma once

#include "ops/job/job.h"

/// Inputs that are made and not read, such as `gradient:` and `label:`.
namespace pixwind::ops {

/// If `name` has the prefix of such an input, adds its picture to the list and returns true.
bool add_generated(const std::string& name, Job& job);

/// Gives the pictures from `first` on the text of `-label`, if that is set.
void apply_label(Job& job, int first);

/// The first picture of an input, held, for an option that uses it aside from the list.
Picture read_aside(const std::string& name, Job& job);

/// The contents of the file that `@FILE` names. Nothing for other text, or if there is no such
/// file.
std::optional<std::string> text_of_at_file(const std::string& argument, const Limits& limits);

/// The sides of `-size`, with 0 for those that are not given.
Box requested_size(const Settings& settings);

/// The same, with `fallback` for those.
Size canvas_size(const Settings& settings, Size fallback = {1, 1});

/// Each of these takes what follows the colon.
Picture make_label(const std::string& argument, Job& job);
Picture make_caption(const std::string& argument, Job& job);
Picture make_linear_gradient(const std::string& colours, Job& job);
Picture make_radial_gradient(const std::string& colours, Job& job);
Picture make_plasma(const std::string& colours, Job& job);

}  // namespace pixwind::ops
