#pragma once

#include "codecs/codecs.h"
#include "io/output_file.h"

/// What the writer of a format is given.
namespace pixwind::codecs {

/// What a writer keeps from one page of a file to the next.
struct FileState {
  virtual ~FileState() = default;
};

/// A picture that is to be written, with its file and the settings. This outlives the sink that a
/// writer makes from it. The picture has a layout that the format takes, sides that it can hold,
/// and metadata whose parts agree with each other.
struct WriteContext {
  io::OutputFile& file;
  std::unique_ptr<FileState>& state;
  FileFormat format;
  std::string_view variant;  ///< The word that chose the format, such as "tiff64".
  const FileSettings& settings;
  PictureInfo picture;

  int page = 0;  ///< Among the pages of this file.
  int pages = 1;

  /// These add the file's name. refuse() throws ErrorCode::Format.
  [[noreturn]] void refuse(std::string_view cause) const;
  void warn(std::string_view fault) const;

  /// As defined_flag().
  std::optional<bool> flag(std::string_view key) const;
};

/// Whether `-define key` is set, to anything but false, off, no or 0.
std::optional<bool> defined_flag(const Defines& defines, std::string_view key);

/// Whether `word` is in the list, with commas or blanks between, that `-define key` is set to.
bool define_lists(const Defines& defines, std::string_view key, std::string_view word);

bool is_bilevel(const PictureInfo& picture);

/// The picture's size, with `channels` samples of 8 bits or, if its depth needs them, of 16.
Layout integer_layout(const PictureInfo& picture, int channels);

/// The picture's size, in packed bits.
Layout bilevel_layout(const PictureInfo& picture);

/// A sink that gathers the picture, and gives it to `encode` when it is finished. The memory limit
/// must have room for that many `copies` of it.
std::unique_ptr<RowSink> hold_picture(const WriteContext& to, int copies,
                                      std::function<void(const MutableImageView&)> encode);

}  // namespace pixwind::codecs
