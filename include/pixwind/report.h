#pragma once

#include <string>
#include <vector>

namespace pixwind {

/// One trip through a picture's rows. Decoding, computing and encoding overlap, so their times
/// may add up to more than the whole.
struct PassReport {
  std::vector<std::string> steps;  ///< The planned primitives, as text for people.
  std::string strategy;            ///< How the device carried them out, likewise.
  int bands = 0;
  double prepare_ms = 0;  ///< Includes compiling OpenCL kernels.
  double decode_ms = 0;   ///< Always on the host, like encoding.
  double compute_ms = 0;  ///< Includes transfers to and from a device.
  double encode_ms = 0;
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
};

}  // namespace pixwind
