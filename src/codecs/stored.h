#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "codecs/codecs.h"

/// Opening an input, and what `identify` says of it beyond the pictures that are read.
namespace pixwind::codecs {

/// How a header describes its picture.
struct HeaderFacts {
  std::string_view variant;  ///< Of the format, if ImageMagick names it apart: "BMP3".
  int bits = 0;              ///< Of a stored sample or index; 0 if they are the picture's depth.
  int colours = 0;           ///< Of the palette, if there is one.
  bool rgb_palette = false;  ///< Its entries have three samples, even if they are all gray.
  bool linear = false;       ///< It declares a gamma of about 1.
  bool interlaced = false;
  std::optional<std::array<double, 4>> background;  ///< RGBA, from 0 to 255.
  std::vector<std::string> other_profiles;  ///< Those that Metadata may lack, such as layers.
};

struct StoredPicture {
  std::string given;  ///< The name as it was written: "png:a.png[0]".
  std::string path;
  std::string format;  ///< As `identify` prints it.
  std::int64_t bytes = 0;
  int page = 0;
  Layout layout;
  int depth = 0;

  /// Reads the header again when first called, so that those who do not ask pay nothing. May be
  /// empty.
  std::function<HeaderFacts()> facts;

  /// What else the file holds that no picture read from it carries, such as "2 more pictures".
  /// Usually empty. Such a file is not replaced by what is made of it.
  std::string unread;

  /// The same for lesser things, such as "an HDR gain map". Replacing the file warns of those.
  std::string extras;
};

class PageRows : public RowSource {
 public:
  /// Another source of the same rows, made of one that has not been read. Threads may ask at once.
  virtual std::unique_ptr<PageRows> duplicate() const = 0;
};

struct InputPicture {
  std::unique_ptr<PageRows> rows;
  std::shared_ptr<const StoredPicture> stored;
};

/// The pictures that `name` stands for, in order; never none. Only headers are read here. A
/// file among those `written` is read as it will be, and not as it is on the disk.
std::vector<InputPicture> open_pictures(const std::string& name, const FileSettings& settings,
                                        const io::PendingFiles* written = nullptr);

/// The same for a file's contents. `name` only appears in messages.
std::vector<InputPicture> open_memory_pictures(std::vector<std::uint8_t> contents,
                                               const std::string& name,
                                               const FileSettings& settings);

}  // namespace pixwind::codecs
