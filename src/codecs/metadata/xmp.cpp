#include "codecs/metadata/xmp.h"

#include <fmt/core.h>
#include <md5.h>
#include <algorithm>
#include "base/text.h"
#include "codecs/metadata/resolution.h"
#include "codecs/metadata/xmp_packet.h"

namespace pixwind::codecs {
namespace {

constexpr const char* kXmpNoteUri = "http://ns.adobe.com/xmp/note/";

bool mentions(ByteSpan xmp, std::string_view word) {
  return text_of(xmp).find(word) != std::string_view::npos;
}

std::string md5_in_hexadecimal(ByteSpan bytes) {
  MD5_CTX state;
  MD5Init(&state);
  MD5Update(&state, bytes.data(), bytes.size());
  std::uint8_t digest[MD5_DIGEST_LENGTH];
  MD5Final(digest, &state);
  std::string text;
  for (const int byte : digest) text += fmt::format("{:02X}", byte);
  return text;
}

/// Adds an rdf:Description to `rdf` that declares the namespaces in force at `model`.
pugi::xml_node add_description_like(pugi::xml_node rdf, pugi::xml_node model) {
  pugi::xml_node description = rdf.append_child(model.name());
  for (pugi::xml_node scope = model; scope; scope = scope.parent()) {
    for (const pugi::xml_attribute attribute : scope.attributes()) {
      if (!is_xmp_syntax(attribute) || description.attribute(attribute.name())) continue;
      if (scope == model || std::string_view(attribute.name()).starts_with("xmlns"))
        description.append_copy(attribute);
    }
  }
  return description;
}

void copy_property(const XmpProperty& property, pugi::xml_node description) {
  if (property.attribute) {
    description.append_copy(property.attribute);
  } else {
    description.append_copy(property.element);
  }
}

}  // namespace

std::optional<std::string> xmp_property(ByteSpan xmp, std::string_view name) {
  const XmpPacket packet(xmp);
  const std::vector<XmpProperty> found = packet.find(name);
  return found.empty() ? std::nullopt : std::optional(found.front().text());
}

void adopt_xmp_orientation(Metadata& metadata) {
  if (metadata.orientation != 0 || !mentions(metadata.xmp, "Orientation")) return;
  const double value =
      to_number(xmp_property(metadata.xmp, "tiff:Orientation").value_or("")).value_or(0);
  if (value >= 1 && value <= 8) metadata.orientation = static_cast<int>(value);
}

std::int64_t xmp_video_bytes(ByteSpan xmp) {
  if (!mentions(xmp, "MotionPhoto") && !mentions(xmp, "MicroVideo")) return 0;
  const XmpPacket packet(xmp);
  std::vector<XmpProperty> lengths = packet.find("GCamera:MicroVideoOffset");
  if (lengths.empty()) lengths = packet.find("Item:Length");
  const double bytes = lengths.empty() ? 0 : to_number(lengths.back().text()).value_or(0);
  return static_cast<std::int64_t>(std::clamp(bytes, 0.0, 1e15));
}

void update_xmp(Metadata& metadata, const Layout& layout) {
  if (metadata.xmp.empty()) return;
  XmpPacket packet(metadata.xmp);
  if (metadata.orientation != 0)
    packet.update("tiff:Orientation", std::to_string(metadata.orientation));
  for (const char* name : {"tiff:ImageWidth", "exif:PixelXDimension"})
    packet.update(name, std::to_string(layout.width));
  for (const char* name : {"tiff:ImageLength", "exif:PixelYDimension"})
    packet.update(name, std::to_string(layout.height));
  if (const std::optional<Resolution>& resolution = metadata.resolution) {
    const auto fraction = [](double value) {
      const auto [numerator, denominator] = as_fraction(value);
      return fmt::format("{}/{}", numerator, denominator);
    };
    packet.update("tiff:XResolution", fraction(resolution->x));
    packet.update("tiff:YResolution", fraction(resolution->y));
    packet.update("tiff:ResolutionUnit", std::to_string(unit_code(resolution->unit)));
  }
  for (const char* name : {"hdrgm:*", "Container:Directory", "GCamera:MotionPhoto*",
                           "GCamera:MicroVideo*", "xmpNote:HasExtendedXMP"}) {
    packet.remove(name);
  }
  if (packet.has_changed()) metadata.xmp = packet.bytes();
}

void remove_xmp_previews(Bytes& xmp) {
  if (!mentions(xmp, "Thumbnails") && !mentions(xmp, "ns.google.com/photos")) return;
  XmpPacket packet(xmp);
  for (const char* name : {"xmp:Thumbnails", "GImage:*", "GDepth:*"}) packet.remove(name);
  if (packet.has_changed()) xmp = packet.bytes();
}

std::optional<SplitXmp> split_xmp(ByteSpan xmp, std::size_t most_bytes) {
  XmpPacket standard(xmp, XmpPacket::Blanks::Drop);
  std::vector<std::pair<std::size_t, XmpProperty>> by_size;
  for (const XmpProperty& property : standard.top_properties())
    by_size.emplace_back(property.size(), property);
  if (by_size.empty()) return std::nullopt;
  std::size_t size = standard.bytes().size();
  if (size <= most_bytes) return SplitXmp{standard.bytes()};
  std::ranges::stable_sort(by_size, std::greater(), [](const auto& entry) { return entry.first; });

  const pugi::xml_node model = by_size.front().second.owner();
  XmpPacket extension(bytes_of(
      R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/></x:xmpmeta>)"));
  std::map<pugi::xml_node, pugi::xml_node> twins;  // of the standard part's descriptions
  constexpr std::size_t kPointerBytes = 128;       // of the two attributes below
  for (const auto& [bytes, property] : by_size) {
    if (size + kPointerBytes <= most_bytes) break;
    pugi::xml_node& twin = twins[property.owner()];
    if (!twin) twin = add_description_like(extension.rdf(), property.owner());
    copy_property(property, twin);
    property.remove();
    size -= std::min(size, bytes);
  }
  SplitXmp split{.extension = extension.bytes()};
  split.guid = md5_in_hexadecimal(split.extension);
  pugi::xml_node holder = model;
  if (!holder.attribute("xmlns:xmpNote")) holder.append_attribute("xmlns:xmpNote") = kXmpNoteUri;
  holder.append_attribute("xmpNote:HasExtendedXMP") = split.guid.c_str();
  split.standard = standard.bytes();
  return split.standard.size() <= most_bytes ? std::optional(std::move(split)) : std::nullopt;
}

bool merge_xmp(Bytes& xmp, ByteSpan extension) {
  XmpPacket packet(xmp);
  const XmpPacket more(extension);
  if (!packet.rdf() || !more.rdf()) return false;
  packet.remove("xmpNote:HasExtendedXMP");
  pugi::xml_node owner;
  pugi::xml_node description;
  for (const XmpProperty& property : more.top_properties()) {
    if (std::exchange(owner, property.owner()) != property.owner())
      description = add_description_like(packet.rdf(), owner);
    copy_property(property, description);
  }
  xmp = packet.bytes();
  return true;
}

}  // namespace pixwind::codecs
