#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "pixwind/image.h"

namespace pixwind {

class DeviceImage;

namespace detail {
struct InputState;
}

/// Where a pipeline's pictures come from. Making one reads and copies nothing, so the memory or the
/// stream that it names must last for as long as it is used. Copies are cheap.
class Input {
 public:
  /// A file's name as on the command line: "a.jpg", "scan.tif[2]", "xc:red".
  Input(std::string name);
  Input(const char* name);

  /// Pixels, which are read where they lie. The palette class in the metadata picks the default
  /// filter of `-resize`.
  Input(const ImageView& view, Metadata metadata = {});
  Input(const MutableImageView& view, Metadata metadata = {});
  Input(Image image);

  /// The run then takes place on the picture's device.
  Input(const DeviceImage& image);

  /// The contents of a file. `name` stands for it in messages.
  static Input from_bytes(std::span<const std::uint8_t> contents, std::string name = "memory");

  /// The same, from a stream. A run first reads it to its end, on the calling thread.
  static Input from_stream(std::istream& stream, std::string name = "stream");

 private:
  friend class Pages;
  friend class Run;

  explicit Input(detail::InputState state);

  std::shared_ptr<const detail::InputState> state_;
};

/// The list that a pipeline starts with, in order.
using Inputs = std::vector<Input>;

}  // namespace pixwind
