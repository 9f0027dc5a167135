#include "codecs/metadata/xmp_packet.h"

#include <algorithm>
#include "base/text.h"

namespace pixwind::codecs {
namespace {

constexpr std::pair<std::string_view, std::string_view> kXmpNamespaces[] = {
    {"Container", "http://ns.google.com/photos/1.0/container/"},
    {"GCamera", "http://ns.google.com/photos/1.0/camera/"},
    {"GDepth", "http://ns.google.com/photos/1.0/depthmap/"},
    {"GImage", "http://ns.google.com/photos/1.0/image/"},
    {"Item", "http://ns.google.com/photos/1.0/container/item/"},
    {"dc", "http://purl.org/dc/elements/1.1/"},
    {"exif", "http://ns.adobe.com/exif/1.0/"},
    {"hdrgm", "http://ns.adobe.com/hdr-gain-map/1.0/"},
    {"photoshop", "http://ns.adobe.com/photoshop/1.0/"},
    {"rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
    {"tiff", "http://ns.adobe.com/tiff/1.0/"},
    {"xmp", "http://ns.adobe.com/xap/1.0/"},
    {"xmpNote", "http://ns.adobe.com/xmp/note/"},
};

// Real packets nest about ten deep. The bound keeps a search linear in the packet's size.
constexpr int kDeepestXmp = 64;

/// The usual prefix of the namespace that `prefix` stands for at `scope`; itself if that is
/// unknown.
std::string_view usual_prefix(std::string_view prefix, pugi::xml_node scope) {
  const std::string declaration = prefix.empty() ? "xmlns" : "xmlns:" + std::string(prefix);
  for (int depth = 0; scope && depth < kDeepestXmp; ++depth, scope = scope.parent()) {
    const std::string_view uri = scope.attribute(declaration.c_str()).value();
    if (uri.empty()) continue;
    for (const auto& [usual, known] : kXmpNamespaces) {
      if (uri == known) return usual;
    }
    break;
  }
  return prefix;
}

/// Whether the element or attribute that is spelt so at `scope` has the name `wanted`.
bool has_xmp_name(std::string_view spelt, pugi::xml_node scope, std::string_view wanted) {
  const std::size_t own = spelt.find(':') + 1;
  const std::size_t colon = wanted.find(':');
  if (colon == wanted.npos) return false;
  std::string_view local = spelt.substr(own);
  std::string_view pattern = wanted.substr(colon + 1);
  if (pattern.ends_with('*')) {
    pattern.remove_suffix(1);
    local = local.substr(0, pattern.size());
  }
  const std::string_view prefix = spelt.substr(0, own == 0 ? 0 : own - 1);
  return equal_ignoring_case(local, pattern) && prefix != "xmlns" &&
         equal_ignoring_case(usual_prefix(prefix, scope), wanted.substr(0, colon));
}

void find_properties(pugi::xml_node parent, std::string_view name, int depth,
                     std::vector<XmpProperty>& found) {
  for (const pugi::xml_node element : parent.children()) {
    if (element.type() != pugi::node_element) continue;
    if (has_xmp_name(element.name(), element, name)) {
      found.push_back({element});
      continue;
    }
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (has_xmp_name(attribute.name(), element, name)) found.push_back({element, attribute});
    }
    if (depth < kDeepestXmp) find_properties(element, name, depth + 1, found);
  }
}

Bytes printed_xml(pugi::xml_node node) {
  struct Writer final : pugi::xml_writer {
    void write(const void* data, std::size_t size) override {
      append(bytes, {static_cast<const std::uint8_t*>(data), size});
    }
    Bytes bytes;
  } writer;
  node.print(writer, "", pugi::format_raw, pugi::encoding_utf8);
  return std::move(writer.bytes);
}

}  // namespace

std::string XmpProperty::text() const {
  if (attribute) return attribute.value();
  std::vector<XmpProperty> items;
  find_properties(element, "rdf:li", 0, items);
  if (items.empty()) return element.text().get();
  std::vector<std::string_view> texts;
  texts.reserve(items.size());
  for (const XmpProperty& item : items) texts.emplace_back(item.element.text().get());
  return join(texts, ", ");
}

std::size_t XmpProperty::size() const {
  if (!attribute) return printed_xml(element).size();
  return std::string_view(attribute.name()).size() + std::string_view(attribute.value()).size();
}

void XmpProperty::remove() const {
  attribute ? owner().remove_attribute(attribute) : owner().remove_child(element);
}

bool is_xmp_syntax(pugi::xml_attribute attribute) {
  const std::string_view name = attribute.name();
  return name.starts_with("xml") || name.ends_with(":about") || name == "about";
}

XmpPacket::XmpPacket(ByteSpan bytes, Blanks blanks) {
  const unsigned options =
      pugi::parse_full | pugi::parse_fragment |
      (blanks == Blanks::Keep ? pugi::parse_ws_pcdata : pugi::parse_ws_pcdata_single);
  while (!bytes.empty() && bytes.back() == 0) bytes = bytes.first(bytes.size() - 1);
  if (!document_.load_buffer(bytes.data(), bytes.size(), options, pugi::encoding_utf8))
    document_.reset();
}

pugi::xml_node XmpPacket::rdf() const {
  const std::vector<XmpProperty> found = find("rdf:RDF");
  return found.empty() ? pugi::xml_node() : found.front().element;
}

std::vector<XmpProperty> XmpPacket::find(std::string_view name) const {
  std::vector<XmpProperty> found;
  find_properties(document_, name, 0, found);
  return found;
}

std::vector<XmpProperty> XmpPacket::top_properties() const {
  std::vector<XmpProperty> properties;
  for (const pugi::xml_node description : rdf().children()) {
    for (const pugi::xml_attribute attribute : description.attributes()) {
      if (!is_xmp_syntax(attribute)) properties.push_back({description, attribute});
    }
    for (const pugi::xml_node element : description.children()) {
      if (element.type() == pugi::node_element) properties.push_back({element});
    }
  }
  return properties;
}

void XmpPacket::update(std::string_view name, const std::string& value) {
  const pugi::xml_node top = rdf();
  for (XmpProperty& property : find(name)) {
    // A nested one describes another picture, such as one that this was made from.
    if ((top && property.owner().parent() != top) || property.text() == value) continue;
    property.attribute ? property.attribute.set_value(value.c_str())
                       : property.element.text().set(value.c_str());
    has_changed_ = true;
  }
}

void XmpPacket::remove(std::string_view name) {
  for (const XmpProperty& property : find(name)) {
    property.remove();
    has_changed_ = true;
  }
}

Bytes XmpPacket::bytes() const {
  return printed_xml(document_);
}

}  // namespace pixwind::codecs
