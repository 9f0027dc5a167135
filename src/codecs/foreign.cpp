#include "codecs/foreign.h"

#include <algorithm>

#include "base/text.h"
#include "codecs/format.h"

namespace pixwind::codecs {

std::string_view detect_foreign_format(ByteSpan head) {
  const std::string_view text = text_of(head);
  const auto holds = [&](std::string_view part, std::size_t within) {
    return text.substr(0, within).find(part) != text.npos;
  };
  if (has_at(text, 4, "ftyp")) {
    constexpr std::size_t kBrands = 48;
    if (holds("avif", kBrands) || holds("avis", kBrands)) return "AVIF";
    if (holds("hei", kBrands) || holds("hev", kBrands) || holds("mif1", kBrands)) return "HEIC";
  }
  if (text.starts_with("%PDF-")) return "PDF";
  if (text.starts_with("%!PS")) return "PostScript";
  if (text.starts_with("8BPS")) return "PSD";
  if (text.starts_with("\xff\x0a") || has_at(text, 4, "JXL ")) return "JPEG XL";
  if (text.starts_with("\xff\x4f\xff\x51") || has_at(text, 4, "jP  ")) return "JPEG 2000";
  if (holds("<svg", text.size()) || holds("DOCTYPE svg", text.size())) return "SVG";
  return {};
}

bool is_foreign_format(std::string_view word) {
  return std::ranges::count(split("heic heif avif pdf svg ps eps psd jxl jp2", " "),
                            to_lower(word)) > 0;
}

}  // namespace pixwind::codecs
