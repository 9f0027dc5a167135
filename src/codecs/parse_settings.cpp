#include <utility>

#include "base/fail.h"
#include "base/text.h"
#include "codecs/codecs.h"

namespace pixwind::codecs {

Compression parse_compression(std::string_view text) {
  constexpr std::pair<std::string_view, Compression> kNames[] = {
      {"None", Compression::None},     {"RLE", Compression::Rle},
      {"PackBits", Compression::Rle},  {"RunlengthEncoded", Compression::Rle},
      {"LZW", Compression::Lzw},       {"Zip", Compression::Zip},
      {"Deflate", Compression::Zip},   {"Fax", Compression::Group3},
      {"Group3", Compression::Group3}, {"Group4", Compression::Group4},
      {"JPEG", Compression::Jpeg}};
  for (const auto& [name, compression] : kNames) {
    if (equal_ignoring_case(text, name)) return compression;
  }
  fail_usage("expected None, RLE, LZW, Zip, Fax, Group4 or JPEG, not {}", quoted_text(text));
}

Subsampling parse_subsampling(std::string_view text) {
  constexpr std::pair<std::string_view, Subsampling> kRatios[] = {
      {"4:4:4", {1, 1}}, {"4:4:0", {1, 2}}, {"4:2:2", {2, 1}},
      {"4:2:0", {2, 2}}, {"4:1:1", {4, 1}}, {"4:1:0", {4, 2}}};
  for (const auto& [name, subsampling] : kRatios) {
    if (text == name) return subsampling;
  }
  const std::string lower = to_lower(text);
  std::string_view luma = lower;
  for (int chroma = 0; chroma < 2 && luma.ends_with(",1x1"); ++chroma) luma.remove_suffix(4);
  if (luma.size() == 1 || (luma.size() == 3 && luma[1] == 'x')) {
    const int x = luma.front() - '0';
    const int y = luma.back() - '0';
    // JPEG allows ten blocks in a unit, two of which are the chroma's.
    if (x >= 1 && x <= 4 && y >= 1 && y <= 4 && x * y <= 8) return {x, y};
  }
  fail_usage("expected factors such as 2x2 or 4:2:0, not {}", quoted_text(text));
}

bool parse_interlace(std::string_view text) {
  if (equal_ignoring_case(text, "None")) return false;
  for (const char* name : {"Line", "Plane", "Partition", "JPEG", "GIF", "PNG"}) {
    if (equal_ignoring_case(text, name)) return true;
  }
  fail_usage("expected None, Line, Plane, Partition, JPEG, GIF or PNG, not {}", quoted_text(text));
}

}  // namespace pixwind::codecs
