#pragma once

#include <string>

#include "backends/jpeg_program.h"

/// Which passes have their kernels in the cache, as far as that can be told without loading a
/// driver.
namespace pixwind::opencl {

/// A name that passes share if they need the same kernels, nearly always.
std::string kernel_set_of(const plan::Segment& segment);
std::string kernel_set_of(const JpegPass& pass);

/// Notes in the cache that a GPU has built a set.
void note_built(const std::string& kernel_set);
bool was_built(const std::string& kernel_set);

}  // namespace pixwind::opencl
