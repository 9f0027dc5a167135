#pragma once

#include "backends/jpeg_program.h"
#include "pixwind/device.h"

namespace pixwind::choice {

/// What a pass asks of a device, apart from how fast that is.
struct Load {
  /// A pass whose codecs stay on the host.
  explicit Load(const plan::Segment& segment);

  /// A pass whose JPEGs go with it to whichever device it takes.
  explicit Load(const JpegPass& pass);

  double photo_units;  ///< As in DeviceRates.
  double page_units;
  double moved_bytes = 0;  ///< Of pixels, to and from a GPU.
  int kernels;             ///< About how many programs a GPU must build.

  /// Of pictures that the host decodes beside the computing, wherever that is done.
  double streamed_bytes = 0;

  /// Of the JPEGs that go with the pass.
  double decoded_samples = 0;
  double scan_bytes = 0;
  double encoded_samples = 0;
};

/// How long a pass takes, in ms, on a GPU that is open and has its kernels, and on the CPU.
struct Estimate {
  Estimate(const Load& load, const DeviceRates& cpu, const DeviceRates& gpu, int threads);

  /// The same pass through a server, which adds a copy into shared memory and one out of it.
  Estimate through_server(const Load& load) const;

  double cpu_ms;

  /// The three parts of the GPU's time: the calling thread's own work, the time in which the GPU or
  /// the bus serves this pass alone, and waiting that other passes can fill.
  double host_ms;
  double device_ms;
  double latency_ms;
  double gpu_ms() const { return host_ms + device_ms + latency_ms; }

  /// What the pass takes at least, on either device, since the host's decoder sets its pace.
  double floor_ms;
};

}  // namespace pixwind::choice
