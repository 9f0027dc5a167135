#include "fuzz/targets/targets.h"

#include "pixwind/error.h"

namespace pixwind::fuzz {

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
