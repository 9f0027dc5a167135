#include "ops/files/named_metadata.h"

#include <algorithm>
#include "base/fail.h"
#include "base/text.h"
#include "codecs/metadata/colour_space.h"
#include "codecs/metadata/exif.h"
#include "codecs/metadata/photoshop.h"
#include "codecs/metadata/texts.h"
#include "codecs/metadata/xmp.h"

namespace pixwind::ops {
namespace {

/// The fields of EXIF's first directory that are texts, and so can be set.
constexpr std::pair<std::string_view, int> kSettableExif[] = {
    {"exif:artist", 315},           {"exif:copyright", 33432}, {"exif:datetime", 306},
    {"exif:imagedescription", 270}, {"exif:make", 271},        {"exif:model", 272},
    {"exif:software", 305}};

bool is_named(std::string_view names, std::string_view kind) {
  for (std::string_view name : split(names, ", ")) {
    const bool excepted = name.starts_with('!');
    name.remove_prefix(excepted ? 1 : 0);
    const bool fits = name.ends_with('*') ? kind.starts_with(name.substr(0, name.size() - 1))
                                          : kind == (name == "icm" ? "icc" : name);
    if (fits) return !excepted;
  }
  return false;
}

/// Of a key in lower case, such as "iptc:2:116".
std::optional<codecs::IptcTag> iptc_tag_of(std::string_view key) {
  const std::vector<std::string_view> parts = split(key, ":");
  if (parts.size() != 3 || parts[0] != "iptc") return std::nullopt;
  const double record = to_number(parts[1]).value_or(-1);
  const double dataset = to_number(parts[2]).value_or(-1);
  if (std::min(record, dataset) < 0 || std::max(record, dataset) > 255) return std::nullopt;
  return codecs::IptcTag{static_cast<int>(record), static_cast<int>(dataset)};
}

}  // namespace

bool is_profile_word(std::string_view word) {
  return std::ranges::count(split("8bim app1 exif icc icm iptc xmp", " "), word) > 0;
}

std::vector<std::uint8_t> extract_profile(const Picture& picture, std::string_view word) {
  const Metadata& metadata = picture.metadata;
  if (word == "icc" || word == "icm") return metadata.icc;
  if (word == "xmp") return metadata.xmp;
  if (word == "8bim") return codecs::photoshop_resources(metadata);
  codecs::Bytes bytes;
  if (word == "iptc") {
    codecs::append(bytes, codecs::profile_named(metadata, "iptc"));
  } else if (!metadata.exif.empty()) {
    bytes = {'E', 'x', 'i', 'f', 0, 0};
    codecs::append(bytes, metadata.exif);
  }
  return bytes;
}

void attach_profile(Picture& picture, std::string_view word,
                    const std::vector<std::uint8_t>& bytes) {
  Metadata& metadata = picture.metadata;
  const std::string_view text = codecs::text_of(bytes);
  bool is_sound = false;
  if (word == "xmp") {
    metadata.xmp = bytes;
    is_sound = text.find('<') != text.npos;
  } else if (word == "iptc") {
    codecs::adopt_iptc(bytes, metadata);
    is_sound = text.starts_with('\x1c') || text.starts_with("8BIM");
  } else if (word == "8bim") {
    is_sound = codecs::adopt_photoshop(bytes, metadata) && !bytes.empty();
  } else {
    codecs::adopt_exif(bytes, metadata);
    picture.orientation = metadata.orientation;
    is_sound = !metadata.exif.empty();
  }
  if (!is_sound) fail(ErrorCode::Format, "not a profile of the kind {}", word);
}

void remove_profiles(Picture& picture, std::string_view names) {
  Metadata& metadata = picture.metadata;
  if (is_named(names, "icc")) metadata.icc.clear();
  if (is_named(names, "xmp")) metadata.xmp.clear();
  if (is_named(names, "8bim")) picture.without_other_profiles = true;
  if (is_named(names, "exif")) {
    metadata.exif.clear();
    metadata.orientation = 0;
    remove_exif_texts(metadata);
  }
  // "app5.0001" is a further segment of "app5".
  std::erase_if(metadata.profiles, [&](const auto& profile) {
    return is_named(names, profile.first.substr(0, profile.first.find('.')));
  });
}

void remove_exif_texts(Metadata& metadata) {
  std::erase_if(metadata.texts, [](const auto& text) {
    return text.first.starts_with("exif:") || text.first.starts_with("tiff:");
  });
}

std::optional<std::string> metadata_text(const Metadata& metadata, const std::string& key) {
  const std::string lower = to_lower(key);
  if (const std::string* text = codecs::find_text(metadata, key)) return *text;
  if (const std::optional<codecs::IptcTag> tag = iptc_tag_of(lower))
    return codecs::iptc_text(metadata, *tag);
  if (lower == "profile:icc" || lower == "profile:icm")
    return codecs::icc_text(metadata.icc, "description");
  if (lower.starts_with("icc:")) return codecs::icc_text(metadata.icc, lower.substr(4));
  if (lower.find(':') == lower.npos || metadata.xmp.empty()) return std::nullopt;
  return codecs::xmp_property(metadata.xmp, key);
}

void set_metadata_text(Metadata& metadata, const std::string& key, const std::string& text) {
  const std::string lower = to_lower(key);
  if (const std::optional<codecs::IptcTag> tag = iptc_tag_of(lower))
    return codecs::set_iptc_text(metadata, *tag, text);
  for (const auto& [name, tag] : kSettableExif) {
    if (lower == name) return codecs::set_exif_text(metadata.exif, tag, text);
  }
  for (const codecs::TextTag& known : codecs::kTextTags) {
    if (lower == known.key && !codecs::exif_text(metadata.exif, known.tag).empty())
      codecs::set_exif_text(metadata.exif, known.tag, text);
  }
  std::erase_if(metadata.texts,
                [&](const auto& own) { return equal_ignoring_case(own.first, key); });
  const bool steers =
      lower.starts_with("filename:") || lower.starts_with("png:") || lower.starts_with("jpeg:");
  if (!text.empty() && !steers) metadata.texts[key] = codecs::as_utf8(text);
}

}  // namespace pixwind::ops
