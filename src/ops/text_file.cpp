#include "ops/text_file.h"

#include <tuple>

#include "io/input_file.h"

namespace pixwind::ops {
namespace {

constexpr std::int64_t kLargestTextFile = 64 << 20;

// Surrogates come out as three bytes each, which serves: only comments may hold them.
std::string utf8_from_utf16(std::string_view bytes, bool big_endian) {
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const unsigned unit = static_cast<unsigned char>(bytes[i + (big_endian ? 0 : 1)]) << 8 |
                          static_cast<unsigned char>(bytes[i + (big_endian ? 1 : 0)]);
    if (unit >= 0x800) {
      text += {static_cast<char>(0xe0 | unit >> 12), static_cast<char>(0x80 | (unit >> 6 & 0x3f))};
    } else if (unit >= 0x80) {
      text += static_cast<char>(0xc0 | unit >> 6);
    }
    text += static_cast<char>(unit < 0x80 ? unit : 0x80 | (unit & 0x3f));
  }
  return text;
}

std::string plain_text(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kReplaced[] = {
      {"\ufeff", ""}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2212", "-"}, {"\x1a", ""}};
  std::string plain;
  while (!text.empty()) {
    std::string_view taken = text.substr(0, 1);
    std::string_view given = taken;
    if (taken == "#") {
      taken = text.substr(0, text.find_first_of("\r\n"));
      given = "";
    }
    for (const auto& [from, to] : kReplaced) {
      if (text.starts_with(from)) std::tie(taken, given) = std::pair(from, to);
    }
    plain += given;
    text.remove_prefix(taken.size());
  }
  return plain;
}

}  // namespace

std::string read_text_file(const std::string& path, const Limits& limits) {
  Limits for_text = limits;
  for_text.memory_bytes = kLargestTextFile;
  const io::InputFile file(path, for_text);
  for_text.check_memory(file.size(), file.name());
  std::string bytes(file.size(), '\0');
  io::Reader(file).read(bytes.data(), bytes.size());
  const bool big_endian = bytes.starts_with("\xfe\xff");
  return plain_text(big_endian || bytes.starts_with("\xff\xfe") ? utf8_from_utf16(bytes, big_endian)
                                                                : bytes);
}

}  // namespace pixwind::ops
