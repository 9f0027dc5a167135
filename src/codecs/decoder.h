#pragma once

#include <limits>

#include "codecs/codecs.h"
#include "codecs/common/bytes.h"
#include "io/input_file.h"
#include "pixwind/error.h"

/// What the reader of a format is given, and what it gives back.
namespace pixwind::codecs {

/// A file that is being read, with the settings for that. Its pages share it.
struct ReadContext {
  io::InputFile file;
  FileSettings settings;

  /// No page outside this range will be asked for.
  int first_wanted = 0;
  int last_wanted = std::numeric_limits<int>::max();

  std::string word;  ///< As in InputName.

  /// These add the file's name. refuse() throws ErrorCode::Format.
  [[noreturn]] void refuse(std::string_view cause) const;
  void warn(std::string_view fault) const;

  /// Throws one of those errors again, with the number of its page.
  [[noreturn]] void blame_page(std::size_t number, const Error& error) const;

  /// Refuses an empty picture, and one past the limits. Sides that pass fit an int.
  void check_size(std::int64_t width, std::int64_t height) const;
  void check_memory(std::int64_t bytes) const;
  void check_metadata(std::int64_t bytes) const;
  void check_pages(std::size_t count) const;

  /// For a decoder that has read the header again, and must not overrun the caller's rows.
  void check_unchanged(bool unchanged) const;
};

using SharedReadContext = std::shared_ptr<const ReadContext>;

/// A page that is being read. It lives from the first row to the last, and is not called again
/// once it has thrown.
class Decoder {
 public:
  virtual ~Decoder() = default;

  /// As RowSource's. The rectangle may be empty.
  virtual void use_only(const Rect& /*used*/) {}

  /// Fills `rows` with the rows from `y` on. Calls come in order and stay inside the picture.
  virtual void read(int y, const MutableImageView& rows) = 0;
};

/// A page that waits to be read, holding neither a descriptor nor pixels.
struct Page {
  PictureInfo info;
  std::function<std::unique_ptr<Decoder>(const PictureInfo&)> start;

  /// As in StoredPicture.
  std::string unread;
  std::string extras;

  std::shared_ptr<const jpeg::Frame> jpeg_frame;  ///< As RowSource's.
};

/// The bytes of its profiles and texts, for the limit on memory.
std::int64_t metadata_size(const Metadata& metadata);

}  // namespace pixwind::codecs
