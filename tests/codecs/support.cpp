#include "codecs/support.h"

namespace pixwind::codecs::specimens {

testing::AssertionResult fails(ErrorCode code, std::string_view words,
                               const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    return testing::AssertionResult(error.code() == code && message.find(words) != message.npos)
           << "error " << static_cast<int>(error.code()) << ": " << message;
  }
  return testing::AssertionFailure() << "no error";
}

testing::AssertionResult refused(const Bytes& file, std::string_view words) {
  return fails(ErrorCode::Format, words, [&] { decode_all(file); });
}

FileSettings collecting(Texts& warnings) {
  return {.warn = [&warnings](const std::string& message) { warnings.push_back(message); }};
}

FileSettings defining(std::string_view key, std::string_view value) {
  FileSettings settings;
  settings.defines.set(key, value);
  return settings;
}

Bytes first_bytes(const Bytes& file, std::size_t count) {
  return {file.data(), file.data() + count};
}

std::size_t find_in(const Bytes& file, std::string_view text) {
  return text_of(file).find(text);
}

}  // namespace pixwind::codecs::specimens
