#pragma once

#include <variant>

#include "codecs/stored.h"
#include "core/band.h"
#include "ops/job/job.h"
#include "pixwind/input.h"

namespace pixwind {

/// Throws ErrorCode::Usage, naming the view, unless pixels can be read from it.
void check_view(const ImageView& view, std::string_view name);

namespace detail {

struct InputState {
  /// Reads the headers of a file that has no name.
  using Opener = std::function<std::vector<codecs::InputPicture>(const codecs::FileSettings&)>;

  struct Pixels {
    Band whole;
    Metadata metadata;
    std::string device;  ///< Of a DeviceImage.
  };

  /// The contents of a file, in the caller's memory.
  struct Encoded {
    std::span<const std::uint8_t> contents;
    std::string name;
  };

  std::variant<std::string, Opener, Encoded, Pixels> source;

  const Pixels* pixels() const { return std::get_if<Pixels>(&source); }

  /// Puts its pictures at the end of the list. For pixels, returns their place in the plan.
  std::shared_ptr<Source> add_to(ops::Job& job) const;

  /// The pictures of a file, which need nothing of the caller's any more. Throws ErrorCode::Usage
  /// for pixels.
  std::vector<codecs::InputPicture> open(const codecs::FileSettings& settings) const;
};

}  // namespace detail
}  // namespace pixwind
