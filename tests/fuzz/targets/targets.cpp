#include "fuzz/targets/targets.h"

#include <algorithm>

#include "base/text.h"
#include "pixwind/error.h"

namespace pixwind::fuzz {

bool is_read_while_parsing(std::span<const std::string> words) {
  return std::ranges::any_of(words, [](const std::string& word) {
    return trim(word).starts_with('@') || equal_ignoring_case(word, "-profile") ||
           word.starts_with("--pipeline");
  });
}

void expect(bool kept, const char* promise) {
  if (!kept) throw std::logic_error(promise);
}

bool accepts(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    const std::string_view message = error.what();
    expect(!message.empty() && message.find('\n') == message.npos, "a message is one line");
    return false;
  }
}

}  // namespace pixwind::fuzz
