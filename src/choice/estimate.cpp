#include "choice/estimate.h"

#include <algorithm>
#include <cmath>

namespace pixwind::choice {
namespace {

// The JPEG figures are fitted to bench/gpu_files.py, on an H100 and its host's Xeon. On the CPU
// they are for one thread, and on a GPU in the units of DeviceRates::photo_ps.
constexpr double kCpuDecodeMsPerSample = 0.7e-6;
constexpr double kCpuDecodeMsPerScanByte = 11e-6;
constexpr double kCpuEncodeMsPerSample = 1e-6;
constexpr double kCodecThreadsExponent = 0.6;  // 16 threads make one file about 5 times as fast
constexpr double kGpuDecodeUnitsPerSample = 50;
constexpr double kGpuEncodeUnitsPerSample = 40;
constexpr double kGpuDecodeLatencyMs = 0.8;
constexpr double kGpuEncodeLatencyMs = 0.3;
constexpr double kReadMsPerByte = 0.3e-6;
constexpr int kDecodePrograms = 4;
constexpr int kEncodePrograms = 4;

// From `make bench-gpu`'s calls on small pictures.
constexpr double kCallMs = 0.1;
constexpr double kLaunchMs = 0.02;

// Of the fastest decoders in bench/files.py.
constexpr double kStreamedMsPerByte = 0.4e-6;

double bytes_of(const Layout& layout) {
  return static_cast<double>(layout.row_bytes()) * layout.height;
}

}  // namespace

Load::Load(const plan::Segment& segment) : kernels(segment.size() - segment.input_count()) {
  const Layout& result = segment.layout();
  const Rect all{{0, result.width}, {0, result.height}};
  page_units = segment.page_cost(all);
  photo_units = segment.cost(all) - page_units;

  const std::vector<Rect> regions = segment.regions(all);
  moved_bytes = bytes_of(result);
  for (int i = 0; i < segment.input_count(); ++i) {
    const Layout& layout = segment.steps[i].layout;
    moved_bytes += static_cast<double>(layout.row_bytes()) * regions[i].y.size();
    if (segment.source(i).stream) streamed_bytes += bytes_of(layout);
  }
}

Load::Load(const JpegPass& pass) : Load(pass.segment) {
  const double result_bytes = bytes_of(pass.segment.layout());
  moved_bytes = pass.encoding != nullptr ? 0 : result_bytes;
  encoded_samples = pass.encoding != nullptr ? result_bytes : 0;
  streamed_bytes = 0;
  for (std::size_t i = 0; i < pass.frames.size(); ++i) {
    const double bytes = bytes_of(pass.segment.steps[i].layout);
    if (pass.frames[i] == nullptr) {
      moved_bytes += bytes;
    } else {
      decoded_samples += bytes;
      scan_bytes += static_cast<double>(pass.frames[i]->scan_bytes);
    }
  }
  kernels +=
      (pass.decodes() ? kDecodePrograms : 0) + (pass.encoding != nullptr ? kEncodePrograms : 0);
}

Estimate::Estimate(const Load& load, const DeviceRates& cpu, const DeviceRates& gpu, int threads) {
  const auto pixel_ms = [&](const DeviceRates& rates) {
    return (load.photo_units * rates.photo_ps + load.page_units * rates.page_ps) * 1e-9;
  };
  const double cpu_codec_ms = load.decoded_samples * kCpuDecodeMsPerSample +
                              load.scan_bytes * kCpuDecodeMsPerScanByte +
                              load.encoded_samples * kCpuEncodeMsPerSample;
  cpu_ms = pixel_ms(cpu) / threads + cpu_codec_ms / std::pow(threads, kCodecThreadsExponent);

  const auto transfer_ms = [](double bytes, double gb_per_s) {
    return bytes * 1e-6 / std::max(gb_per_s, 1e-3);
  };
  const double gpu_codec_units = load.decoded_samples * kGpuDecodeUnitsPerSample +
                                 load.encoded_samples * kGpuEncodeUnitsPerSample;
  const double bus_ms = transfer_ms(load.moved_bytes + load.scan_bytes, gpu.bus_gb_per_s);
  // Copying into pinned memory overlaps with the bus, so only what it takes beyond that counts.
  const double copying_ms = transfer_ms(load.moved_bytes, gpu.transfer_gb_per_s * threads);
  host_ms = kCallMs + load.scan_bytes * kReadMsPerByte + std::max(copying_ms - bus_ms, 0.0);
  device_ms = pixel_ms(gpu) + gpu_codec_units * gpu.photo_ps * 1e-9 + bus_ms;
  latency_ms = kLaunchMs * load.kernels + (load.decoded_samples > 0 ? kGpuDecodeLatencyMs : 0) +
               (load.encoded_samples > 0 ? kGpuEncodeLatencyMs : 0);
  floor_ms = threads > 1 ? load.streamed_bytes * kStreamedMsPerByte : 0;
}

Estimate Estimate::through_server(const Load& load) const {
  // Fresh shared memory costs a fault for each page. A result is taken to be as large as the
  // input's scan.
  constexpr double kRequestMs = 0.4;
  constexpr double kSharingMsPerByte = 0.7e-6;
  Estimate served = *this;
  served.host_ms += kRequestMs + (load.moved_bytes + 2 * load.scan_bytes) * kSharingMsPerByte;
  return served;
}

}  // namespace pixwind::choice
