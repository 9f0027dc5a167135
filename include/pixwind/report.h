#pragma once

#include <string>
#include <vector>

#include "pixwind/findings.h"

namespace pixwind {

/// One trip through a picture's rows. Decoding, computing and encoding overlap, so their times
/// may add up to more than the whole.
struct PassReport {
  std::vector<std::string> steps;  ///< The planned primitives, as text for people.
  std::string strategy;            ///< How the device carried them out, likewise.
  int bands = 0;
  double prepare_ms = 0;  ///< Includes compiling OpenCL kernels.
  double decode_ms = 0;
  double compute_ms = 0;  ///< Includes transfers to and from a device.
  double encode_ms = 0;

  /// With RunOptions::time_steps: for each step, and for the transfers, the time of all threads
  /// together. A step that is fused with others has the time of them all.
  std::vector<double> step_ms;
  double upload_ms = 0;
  double download_ms = 0;

  /// Where the pass's files were decoded and encoded: "host", or a DeviceInfo::id.
  std::string decode_on = "host";
  std::string encode_on = "host";
};

/// A stretch of one thread's work.
struct TraceEvent {
  std::string name;
  int thread = 0;
  double start_ms = 0;  ///< On a clock that all the process's runs share.
  double duration_ms = 0;
};

/// What ran where, why, and for how long.
struct Report {
  std::string device;
  std::string reason;
  double open_device_ms = 0;
  double total_ms = 0;
  std::vector<PassReport> passes;
  std::vector<std::string> host_steps;  ///< Work beside the codecs' that no device does.
  std::vector<std::string> findings;    ///< What options such as -clean-page found and did.
  std::vector<TraceEvent> events;       ///< With RunOptions::time_steps.
  std::vector<PageFindings> pages;  ///< One for each result that -clean-page or a repair worked on.
};

}  // namespace pixwind
