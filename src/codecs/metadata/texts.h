#pragma once

#include <string>
#include "codecs/common/bytes.h"
#include "pixwind/metadata.h"

/// A picture's named texts and profiles.
namespace pixwind::codecs {

/// One of Metadata::profiles; empty if it is absent.
ByteSpan profile_named(const Metadata& metadata, const std::string& name);

/// Sets such a profile, or removes it if `bytes` are empty.
void set_profile(Metadata& metadata, const std::string& name, ByteSpan bytes);

/// The text whose key is `key` in any letter case, or null.
const std::string* find_text(const Metadata& metadata, std::string_view key);

/// A descriptive tag of TIFF, which EXIF's first directory may hold too.
struct TextTag {
  int tag;
  std::string_view key;          ///< In Metadata::texts, where ImageMagick has it.
  std::string_view png_keyword;  ///< That of the same meaning, if there is one.
};

constexpr TextTag kTextTags[] = {
    {269, "tiff:document", "Title"},
    {271, "tiff:make"},
    {272, "tiff:model"},
    {285, "label"},
    {305, "tiff:software"},
    {306, "tiff:timestamp"},
    {315, "tiff:artist", "Author"},
    {316, "tiff:hostcomputer"},
    {33432, "tiff:copyright", "Copyright"},
};

bool is_ascii(std::string_view text);

/// A text of no stated encoding, or one that should be Latin-1, as UTF-8. Many programs put UTF-8
/// there, so a text that is valid as such stays as it is.
std::string as_utf8(std::string_view text);

}  // namespace pixwind::codecs
