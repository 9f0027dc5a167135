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

testing::AssertionResult same_within(const Picture& got, const Picture& want, const Rect& part) {
  if (got.layout != want.layout) return testing::AssertionFailure() << "the layouts differ";
  const std::ptrdiff_t left = want.layout.bytes_of(part.x.begin);
  for (int y = part.y.begin; y < part.y.end; ++y) {
    if (std::memcmp(got.view().row(y) + left, want.view().row(y) + left,
                    want.layout.bytes_of(part.x.size())) != 0) {
      return testing::AssertionFailure() << "row " << y << " differs";
    }
  }
  return testing::AssertionSuccess();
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
