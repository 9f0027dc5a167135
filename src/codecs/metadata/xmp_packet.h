#pragma once

#include <pugixml.hpp>
#include <string>
#include "codecs/common/bytes.h"

namespace pixwind::codecs {

/// A property of an XMP packet, which RDF may spell as an attribute or as an element.
struct XmpProperty {
  pugi::xml_node element;  ///< The property, or the element that has it as an attribute.
  pugi::xml_attribute attribute;

  /// The element that it is a property of.
  pugi::xml_node owner() const { return attribute ? element : element.parent(); }

  /// Its value. The items of a list are joined by commas.
  std::string text() const;

  /// The least bytes that it takes in the packet.
  std::size_t size() const;

  void remove() const;
};

/// Whether an attribute belongs to XML or RDF themselves, and so is no property.
bool is_xmp_syntax(pugi::xml_attribute attribute);

/// An XMP packet as a tree. It is empty if the XML is not well-formed.
///
/// A property is named by the usual prefix of its namespace, whichever prefix the packet binds to
/// that. A name that ends in * stands for all that start so.
class XmpPacket {
 public:
  enum class Blanks { Keep, Drop };  ///< Those between elements, and the padding at the end.

  explicit XmpPacket(ByteSpan bytes, Blanks blanks = Blanks::Keep);

  /// The rdf:RDF element, or a null one.
  pugi::xml_node rdf() const;

  /// At any depth, in the packet's order.
  std::vector<XmpProperty> find(std::string_view name) const;

  /// The properties of the picture itself, and not those inside other properties.
  std::vector<XmpProperty> top_properties() const;

  /// Sets a simple property of the picture itself, if the packet has it.
  void update(std::string_view name, const std::string& value);

  void remove(std::string_view name);

  /// By update() or remove().
  bool has_changed() const { return has_changed_; }

  Bytes bytes() const;

 private:
  pugi::xml_document document_;
  bool has_changed_ = false;
};

}  // namespace pixwind::codecs
