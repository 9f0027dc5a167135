#pragma once

#include "backends/backend.h"
#include "core/limits.h"

/// The one memory budget of all the process's runs.
namespace pixwind::exec {

/// Room for a whole picture: the back end's while all held pictures fit the memory limit, and
/// beyond that a temporary file. Without a back end, it is on the host.
Band allocate_held(const Layout& layout, const Limits& limits, Backend* backend);

/// Keeps the files of a batch that are worked on at once within the memory limit. One always may
/// be.
class MemoryReservation {
 public:
  /// Waits until `bytes` fit beside those of the other reservations.
  MemoryReservation(std::int64_t bytes, const Limits& limits);
  ~MemoryReservation();
  MemoryReservation(const MemoryReservation&) = delete;
  MemoryReservation& operator=(const MemoryReservation&) = delete;

 private:
  std::int64_t bytes_;
};

}  // namespace pixwind::exec
