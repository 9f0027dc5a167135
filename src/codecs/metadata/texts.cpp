#include "codecs/metadata/texts.h"

#include <algorithm>
#include <pugixml.hpp>
#include "base/text.h"

namespace pixwind::codecs {

ByteSpan profile_named(const Metadata& metadata, const std::string& name) {
  const auto found = metadata.profiles.find(name);
  return found != metadata.profiles.end() ? ByteSpan(found->second) : ByteSpan();
}

void set_profile(Metadata& metadata, const std::string& name, ByteSpan bytes) {
  if (bytes.empty()) {
    metadata.profiles.erase(name);
  } else {
    metadata.profiles[name] = Bytes(bytes.begin(), bytes.end());
  }
}

const std::string* find_text(const Metadata& metadata, std::string_view key) {
  for (const auto& [own, text] : metadata.texts) {
    if (equal_ignoring_case(own, key)) return &text;
  }
  return nullptr;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(bytes_of(text), [](int byte) { return byte < 128; });
}

std::string as_utf8(std::string_view text) {
  std::string own(text);
  if (pugi::as_utf8(pugi::as_wide(own)) == own) return own;
  const ByteSpan latin1 = bytes_of(text);
  return pugi::as_utf8(std::wstring(latin1.begin(), latin1.end()));
}

}  // namespace pixwind::codecs
