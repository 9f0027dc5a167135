#include "codecs/common/deflate.h"

#include <random>

#include "codecs/common/run_deflate.h"
#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

/// Noise, one byte, runs of every length, and counts so uneven that a Huffman tree would be too
/// deep.
std::vector<Bytes> deflate_inputs() {
  std::mt19937 random(1);
  std::vector<Bytes> inputs{Bytes(50'000), Bytes(70'000, 7), {}, {}, {9}};
  for (std::uint8_t& byte : inputs[0]) byte = random();
  for (int length = 1; length < 300; ++length) inputs[2].insert(inputs[2].end(), length, length);
  for (int byte = 0, count = 2, next = 3; byte < 18;
       ++byte, count = std::exchange(next, count + next)) {
    for (int i = 0; i < count; ++i) append(inputs[3], Bytes{static_cast<std::uint8_t>(byte), 255});
  }
  return inputs;
}

TEST(Deflate, PiecesOfEveryCoderJoin) {
  const auto check = [](const std::function<void(ByteSpan, bool, Bytes&)>& deflate) {
    for (const Bytes& data : deflate_inputs()) {
      Bytes stream(std::begin(kZlibHeader), std::end(kZlibHeader));
      Bytes whole;
      for (const bool last : {false, true}) {
        deflate(data, last, stream);
        append(whole, data);
      }
      append_integer(stream, 4, Endian::Big, adler_of(whole));
      EXPECT_TRUE(zlib_decompress(stream, 1 << 20) == whole) << data.size();
    }
  };
  check(deflate_runs);
  for (const int level : {0, kFastDeflate, kUsualDeflate, 9}) {
    check([level](ByteSpan data, bool last, Bytes& to) { deflate_piece(data, level, last, to); });
  }
}

}  // namespace
}  // namespace pixwind::codecs::specimens
