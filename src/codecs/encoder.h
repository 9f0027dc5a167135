#pragma once

#include "codecs/codecs.h"
#include "io/output_file.h"

/// What the writer of a format is given.
namespace pixwind::codecs {

/// What a writer keeps from one page of a file to the next.
struct FileState {
  virtual ~FileState() = default;
};

/// It outlives the sink that is made from it. The picture has a layout that the format takes, sides
/// that it can hold, and metadata whose parts agree with each other.
struct Destination {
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

/// A sink that gathers the picture, and gives it to `encode` when it is finished. The memory limit
/// must have room for that many `copies` of it.
std::unique_ptr<RowSink> hold_picture(const Destination& to, int copies,
                                      std::function<void(const MutableImageView&)> encode);

/// Each sink is given the picture's rows exactly, and is not called again once it has thrown.
std::unique_ptr<RowSink> write_bmp(const Destination& to);
std::unique_ptr<RowSink> write_jpeg(const Destination& to);
std::unique_ptr<RowSink> write_png(const Destination& to);
std::unique_ptr<RowSink> write_pnm(const Destination& to);
std::unique_ptr<RowSink> write_tiff(const Destination& to);
std::unique_ptr<RowSink> write_webp(const Destination& to);

}  // namespace pixwind::codecs
