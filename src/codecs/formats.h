#pragma once

#include "codecs/decoder.h"
#include "codecs/encoder.h"

/// The table of formats.
namespace pixwind::codecs {

struct Format {
  FileFormat id;
  std::string_view name;
  std::string_view words;  ///< Its extensions and prefixes, with blanks between.
  std::vector<Page> (*scan)(const SharedInput&);
  std::unique_ptr<RowSink> (*write)(const Destination&);  ///< Null if it is only read.
  int largest_side = kLargestSide;
  bool holds_pages = false;
};

/// These return null for "none". A word matches in any letter case.
const Format* find_format(FileFormat id);
const Format* find_format(std::string_view word);
const Format* detect_format(ByteSpan head);

/// The name of a well-known format that pixwind does not read, or nothing.
std::string_view detect_foreign_format(ByteSpan head);

/// Whether `word` is the prefix of such a format.
bool is_foreign_format(std::string_view word);

/// Whether `-define key` is set, to anything but false, off, no or 0.
std::optional<bool> defined_flag(const Defines& defines, std::string_view key);

/// Whether a PNG must have a palette, by the word that chose the format or by `png:format`.
bool is_png8(std::string_view variant, const FileSettings& settings);

bool is_bilevel(const PictureInfo& picture);

/// See Output::layout_for.
Layout layout_in(FileFormat format, const PictureInfo& picture, const FileSettings& settings);

}  // namespace pixwind::codecs
