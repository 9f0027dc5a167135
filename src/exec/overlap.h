#pragma once

#include <functional>
#include <vector>

#include "core/band.h"

namespace pixwind::exec {

/// The three things that happen to each band. Each is called for the bands in order.
struct BandWork {
  std::function<std::vector<Band>()> read;
  std::function<Band(int number, const std::vector<Band>& inputs)> compute;
  std::function<void(const Band& result)> write;
};

/// Does the work for `count` bands. If `concurrent`, reading and writing each get a thread, and
/// run ahead of and behind the caller's computing. The first exception stops all three and is
/// rethrown.
void run_bands(int count, bool concurrent, const BandWork& work);

}  // namespace pixwind::exec
