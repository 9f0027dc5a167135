#include "ops/arguments/text_file.h"

#include <iconv.h>

#include <tuple>

#include "core/site.h"
#include "io/input_file.h"

namespace pixwind::ops {
namespace {

constexpr std::int64_t kLargestTextFile = 64 << 20;

// The bytes start with their order's mark. They stay as they are if they are no UTF-16.
std::string utf8_from_utf16(std::string bytes) {
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  return left == 0 ? text.substr(0, text.size() - room) : bytes;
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

std::string read_unicode_file(const std::string& path, const Limits& limits) {
  Limits for_text = limits;
  for_text.memory_bytes = kLargestTextFile;
  const io::InputFile file(path, for_text);
  for_text.check_memory(file.size(), file.name());
  std::string bytes(file.size(), '\0');
  io::Reader(file).read(bytes.data(), bytes.size());
  if (bytes.starts_with("\xfe\xff") || bytes.starts_with("\xff\xfe")) return utf8_from_utf16(bytes);
  return bytes.starts_with("\ufeff") ? bytes.substr(3) : bytes;
}

std::string read_at_file(const std::string& path, const Limits& limits) {
  check_path_policy("@" + path, Access::Read);
  return read_unicode_file(path, limits);
}

std::string as_valid_utf8(std::string_view text) {
  constexpr std::string_view kReplacement = "\ufffd";
  std::string valid(kReplacement.size() * text.size(), '\0');
  char* from = const_cast<char*>(text.data());
  char* to = valid.data();
  std::size_t left = text.size();
  std::size_t room = valid.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-8");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) throw std::bad_alloc();
  for (iconv(converter, &from, &left, &to, &room); left > 0;
       iconv(converter, &from, &left, &to, &room)) {
    to += kReplacement.copy(to, kReplacement.size());
    room -= kReplacement.size();
    ++from;
    --left;
  }
  iconv_close(converter);
  valid.resize(valid.size() - room);
  return valid;
}

std::string read_text_file(const std::string& path, const Limits& limits) {
  return plain_text(read_at_file(path, limits));
}

}  // namespace pixwind::ops
