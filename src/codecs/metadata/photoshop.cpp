#include "codecs/metadata/photoshop.h"

#include <algorithm>
#include <cmath>
#include "codecs/metadata/exif.h"
#include "codecs/metadata/texts.h"

namespace pixwind::codecs {
namespace {

constexpr int kResolutionResource = 0x3ed;
constexpr int kIptcResource = 0x404;
constexpr int kOldThumbnailResource = 0x409;
constexpr int kThumbnailResource = 0x40c;
constexpr int kIccResource = 0x40f;
constexpr int kExifResource = 0x422;
constexpr int kXmpResource = 0x424;

constexpr std::uint8_t kIptcMarker = 0x1c;

struct Resource {
  int id;
  ByteSpan whole;  ///< With its header, and without its padding.
  ByteSpan data;
};

/// Takes one resource off the front of `rest`: a signature, an id, a counted name, a length and the
/// data. The name and the data are each padded to an even size.
std::optional<Resource> take_resource(ByteSpan& rest) {
  if (rest.size() < 12 || rest[0] == 0) return std::nullopt;
  const std::size_t header = 6 + (rest[6] + 2) / 2 * 2 + 4;
  if (header > rest.size()) return std::nullopt;
  const std::size_t size = load_integer(&rest[header - 4], 4, Endian::Big);
  if (size > rest.size() - header) return std::nullopt;
  const Resource resource{static_cast<int>(load_integer(&rest[4], 2, Endian::Big)),
                          rest.first(header + size), rest.subspan(header, size)};
  rest = rest.subspan(std::min(header + size + size % 2, rest.size()));
  return resource;
}

void append_padded(Bytes& to, ByteSpan bytes) {
  append(to, bytes);
  to.resize(to.size() + to.size() % 2);
}

/// Photoshop holds pixels an inch in 16.16 fixed point, across and then down, each with two units
/// for its own dialogs.
void store_photoshop_resolution(std::uint8_t* data, const Resolution& resolution) {
  const double per_inch = resolution.unit == ResolutionUnit::PerCentimetre ? 2.54 : 1;
  for (const double value : {resolution.x, resolution.y}) {
    store_integer(data, 4, Endian::Big, std::llround(std::min(value * per_inch, 32767.0) * 65536));
    data += 8;
  }
}

struct IptcField {
  IptcTag tag;
  std::string value;
};

/// Each is a marker, its two numbers, a length and the value. A length with its high bit set counts
/// the bytes of the real one.
std::vector<IptcField> iptc_fields(ByteSpan rest) {
  std::vector<IptcField> fields;
  while (rest.size() >= 5 && rest[0] == kIptcMarker) {
    std::size_t size = load_integer(&rest[3], 2, Endian::Big);
    const std::size_t header = 5 + (size >= 0x8000 ? size - 0x8000 : 0);
    if (header > std::min<std::size_t>(rest.size(), 9)) break;
    if (header > 5) size = load_integer(&rest[5], static_cast<int>(header - 5), Endian::Big);
    if (size > rest.size() - header) break;
    fields.push_back({{rest[1], rest[2]}, std::string(text_of(rest.subspan(header, size)))});
    rest = rest.subspan(header + size);
  }
  return fields;
}

void append_iptc_field(Bytes& to, const IptcField& field) {
  for (const int byte : {int{kIptcMarker}, field.tag.record, field.tag.dataset}) to.push_back(byte);
  const bool is_long = field.value.size() >= 0x8000;
  if (is_long) append_integer(to, 2, Endian::Big, 0x8004);
  append_integer(to, is_long ? 4 : 2, Endian::Big, field.value.size());
  append(to, bytes_of(field.value));
}

}  // namespace

bool adopt_photoshop(ByteSpan resources, Metadata& metadata) {
  Bytes others;
  while (const std::optional<Resource> resource = take_resource(resources)) {
    const ByteSpan data = resource->data;
    // A second copy of a profile would outlast the removal of the first.
    switch (resource->id) {
      case kIptcResource: set_profile(metadata, "iptc", data); break;
      case kIccResource:
        if (metadata.icc.empty()) append(metadata.icc, data);
        break;
      case kXmpResource:
        if (metadata.xmp.empty()) append(metadata.xmp, data);
        break;
      case kExifResource:
        if (metadata.exif.empty()) adopt_exif(data, metadata);
        break;
      default: append_padded(others, resource->whole);
    }
  }
  set_profile(metadata, "8bim", others);
  return std::ranges::count(resources, 0) == std::ssize(resources);
}

void adopt_iptc(ByteSpan records, Metadata& metadata) {
  if (text_of(records).starts_with("8BIM")) {
    adopt_photoshop(records, metadata);
  } else {
    set_profile(metadata, "iptc", records);
  }
}

Bytes photoshop_resources(const Metadata& metadata) {
  Bytes bytes;
  const ByteSpan iptc = profile_named(metadata, "iptc");
  if (!iptc.empty()) {
    append(bytes, bytes_of("8BIM"));
    append_integer(bytes, 2, Endian::Big, kIptcResource);
    append_integer(bytes, 2, Endian::Big, 0);  // no name
    append_integer(bytes, 4, Endian::Big, iptc.size());
    append_padded(bytes, iptc);
  }
  ByteSpan rest = profile_named(metadata, "8bim");
  while (const std::optional<Resource> resource = take_resource(rest)) {
    if (resource->id == kIptcResource && !iptc.empty()) continue;
    append_padded(bytes, resource->whole);
    constexpr std::size_t kResolutionBytes = 16;
    if (resource->id == kResolutionResource && resource->data.size() == kResolutionBytes &&
        metadata.resolution) {
      store_photoshop_resolution(&bytes[bytes.size() - kResolutionBytes], *metadata.resolution);
    }
  }
  return bytes;
}

void remove_photoshop_thumbnails(Metadata& metadata) {
  Bytes kept;
  ByteSpan rest = profile_named(metadata, "8bim");
  while (const std::optional<Resource> resource = take_resource(rest)) {
    if (resource->id != kThumbnailResource && resource->id != kOldThumbnailResource)
      append_padded(kept, resource->whole);
  }
  set_profile(metadata, "8bim", kept);
}

std::optional<std::string> iptc_text(const Metadata& metadata, IptcTag tag) {
  std::optional<std::string> text;
  for (const IptcField& field : iptc_fields(profile_named(metadata, "iptc"))) {
    if (field.tag == tag) text = text ? *text + ";" + field.value : field.value;
  }
  return text;
}

void set_iptc_text(Metadata& metadata, IptcTag tag, std::string_view text) {
  constexpr IptcTag kCharacterSet{1, 90};
  constexpr IptcTag kVersion{2, 0};
  constexpr int kFirstBinaryDataset = 200;
  std::vector<IptcField> fields = iptc_fields(profile_named(metadata, "iptc"));
  const auto lacks = [&](IptcTag wanted) {
    return std::ranges::count(fields, wanted, &IptcField::tag) == 0;
  };
  std::erase_if(fields, [&](const IptcField& field) { return field.tag == tag; });
  if (!text.empty()) fields.push_back({tag, std::string(text)});
  if (!text.empty() && lacks(kVersion)) fields.insert(fields.begin(), {kVersion, {0, 4}});
  if (!is_ascii(text) && lacks(kCharacterSet)) {
    for (IptcField& field : fields) {
      if (field.tag.record == 2 && field.tag.dataset < kFirstBinaryDataset)
        field.value = as_utf8(field.value);
    }
    fields.push_back({kCharacterSet, "\x1b%G"});  // ISO 2022's name for UTF-8
  }
  std::ranges::stable_sort(fields, {}, [](const IptcField& field) { return field.tag.record; });
  Bytes bytes;
  for (const IptcField& field : fields) append_iptc_field(bytes, field);
  set_profile(metadata, "iptc", bytes);
}

}  // namespace pixwind::codecs
