#pragma once

#include <string>

#include "backends/step_times.h"
#include "core/band.h"
#include "jpeg/encoding.h"
#include "jpeg/frame.h"
#include "plan/segment.h"

namespace pixwind {

/// A pass with a JPEG at one end or both, which a device may do whole: compressed bytes go up, and
/// compressed bytes come down. Entropy coding cannot be cut into bands, so nothing is streamed.
struct JpegPass {
  const plan::Segment& segment;  ///< It has a step beyond its inputs.

  /// For each Input step, the JPEG to decode, or null if the step is given pixels.
  std::vector<const jpeg::Frame*> frames;

  /// How to encode the result, or null if it is wanted as pixels.
  const jpeg::Encoding* encoding = nullptr;

  /// Whether the segment only copies its input.
  bool only_copies = false;

  bool decodes() const {
    return std::any_of(frames.begin(), frames.end(), [](auto* frame) { return frame != nullptr; });
  }
};

/// Where a JpegProgram's time went, in ms.
struct JpegTimes {
  double decode = 0;
  double encode = 0;
  StepTimes pixels;
};

/// What one run of a JpegProgram reads and writes.
struct JpegPassData {
  std::vector<Band> inputs;  ///< For each Input step without a frame, its whole picture.
  Band pixels;               ///< Without an encoding, room for the whole result.
  jpeg::CodedScan scan;      ///< With one, the result.

  /// If given, each stage is timed, and the pass shares its launches with no other.
  JpegTimes* times = nullptr;
};

/// A JpegPass made ready for one device.
class JpegProgram {
 public:
  virtual ~JpegProgram() = default;

  /// Returns false if the host's codecs must do the pass instead: a file is damaged or cannot be
  /// read, or libjpeg's arithmetic would overflow on it. They then say what is wrong, as always.
  [[nodiscard]] virtual bool run(JpegPassData& data) = 0;

  /// For --explain: how the steps are carried out, and the DeviceInfo::id of the device.
  virtual std::string strategy() const = 0;
  virtual std::string device() const = 0;
};

}  // namespace pixwind
