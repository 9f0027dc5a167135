#pragma once

#include "ops/job/picture.h"

/// A picture's profiles and texts, by the names that ImageMagick has for them.
namespace pixwind::ops {

/// Whether `word`, as a prefix or an extension, is a kind of profile: "icc", "xmp", "iptc" and so
/// on.
bool is_profile_word(std::string_view word);

/// The profile as a file of its own holds it. Empty if the picture has none.
std::vector<std::uint8_t> extract_profile(const Picture& picture, std::string_view word);

/// Gives the picture a profile other than an ICC one. Throws ErrorCode::Format if it is none.
void attach_profile(Picture& picture, std::string_view word,
                    const std::vector<std::uint8_t>& bytes);

/// Removes the profiles in a list such as "!icc,*", in which the first entry that fits counts.
void remove_profiles(Picture& picture, std::string_view names);

/// Removes the texts that repeat EXIF's fields, which should not outlast it.
void remove_exif_texts(Metadata& metadata);

/// The text of %[KEY], if the metadata has one: a text, or a field of IPTC, XMP or the ICC profile.
std::optional<std::string> metadata_text(const Metadata& metadata, const std::string& key);

/// Sets the text, the IPTC field or the EXIF field that `key` names, or removes it if `text` is
/// empty. Keys that only steer a command, such as "filename:a", are passed over.
void set_metadata_text(Metadata& metadata, const std::string& key, const std::string& text);

}  // namespace pixwind::ops
