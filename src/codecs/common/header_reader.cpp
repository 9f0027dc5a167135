#include "codecs/common/header_reader.h"

#include <algorithm>

namespace pixwind::codecs {

std::string HeaderReader::text(std::uint64_t at, std::size_t length) {
  std::string bytes(length, '\0');
  if (!holds(at)) return bytes;
  reader_.seek(static_cast<std::int64_t>(at));
  reader_.read_some(bytes.data(), length);
  return bytes;
}

std::array<double, 4> HeaderReader::colour(std::uint64_t at, int step, int size, int bits) {
  const double top = (1 << std::clamp(bits, 1, 16)) - 1;
  const auto level = [&](int c) { return std::min(255 * small(at + c * step, size) / top, 255.0); };
  return {level(0), level(1), level(2), 255};
}

}  // namespace pixwind::codecs
