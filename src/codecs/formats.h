#pragma once

#include "codecs/format.h"

/// The list of formats, and the ways to find one in it.
namespace pixwind::codecs {

std::span<const Format* const> all_formats();

/// For FileFormat::None, a descriptor that has no name and can do nothing.
const Format& format_of(FileFormat id);

/// That of the file that a picture came from.
inline const Format& format_of(const Metadata& metadata) {
  return format_of(metadata.origin.format);
}

/// These return null for "none". A word matches in any letter case.
const Format* find_format(std::string_view word);
const Format* detect_format(ByteSpan head);

/// For messages: "JPEG, PNG, … or PFM", and the usual words of those that are written.
std::string names_of_formats();
std::string words_of_written_formats();

}  // namespace pixwind::codecs
