#pragma once

#include "ops/job/job.h"

namespace pixwind::ops {

/// Makes the changes that wait for the output: `-type`, and those of the format that `word` names,
/// or of each picture's own if it is empty. `name` is for messages.
void suit_to_format(std::string_view word, const std::string& name, Job& job);

/// Does all that writing the list to `name` takes, short of streaming pixels into files. Returns
/// whether those remain to be written: not so for `info:`, `mpr:NAME` or a name with
/// `%[filename:KEY]`.
bool prepare_output(const std::string& name, Job& job);

/// Takes the files of an output that has all its pictures. They appear at Job::commit(). Throws if
/// one would replace an input that the command did not mean, or lose pictures that were not read.
void deliver(codecs::Output& files, Job& job);

/// Writes the list and keeps it, as `-write` does. The files appear at Job::commit().
void write_and_keep(const std::string& name, Job& job);

/// Writes text to a file, which appears at Job::commit(), or at once to "-".
void write_text(const std::string& path, std::string_view text, Job& job);

}  // namespace pixwind::ops
