#include "codecs/common/run_deflate.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <queue>

namespace pixwind::codecs {
namespace {

// Each block has codes of its own, which follow a picture's changes and cost about 90 bytes.
constexpr std::size_t kRunBlockBytes = 48 << 10;

constexpr int kEndOfBlock = 256;
constexpr int kLiteralSymbols = 286;  // the bytes, the end of a block, and the lengths of repeats
constexpr int kShortestRun = 4;
constexpr int kLongestRun = 257;  // deflate's 258 has a symbol of its own

struct HuffmanCode {
  std::uint16_t bits = 0;  ///< Reversed, since deflate packs from the low bit.
  std::uint16_t length = 0;
};

/// The depth of each symbol in a Huffman tree, or 0 if its count is. Two counts at least are not 0.
std::vector<int> huffman_depths(const std::vector<std::uint32_t>& counts) {
  using Tree = std::pair<std::uint32_t, std::size_t>;  // its count, and its root
  std::priority_queue<Tree, std::vector<Tree>, std::greater<>> trees;
  std::vector<std::size_t> parents(counts.size());
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] > 0) trees.emplace(counts[symbol], symbol);
  }
  while (trees.size() > 1) {
    std::uint32_t sum = 0;
    for (int child = 0; child < 2; ++child, trees.pop()) {
      sum += trees.top().first;
      parents[trees.top().second] = parents.size();
    }
    trees.emplace(sum, parents.size());
    parents.push_back(0);
  }
  std::vector<int> depths(parents.size());
  for (std::size_t node = parents.size(); node-- > 0;) {
    if (parents[node] != 0) depths[node] = depths[parents[node]] + 1;
  }
  depths.resize(counts.size());
  return depths;
}

/// Deflate's canonical codes, of at most `longest` bits.
std::vector<HuffmanCode> huffman_codes(std::vector<std::uint32_t> counts, int longest) {
  std::vector<int> depths = huffman_depths(counts);
  while (std::ranges::max(depths) > longest) {
    for (std::uint32_t& count : counts) count = (count + 1) / 2;  // which evens out the rare ones
    depths = huffman_depths(counts);
  }
  std::vector<HuffmanCode> codes(counts.size());
  for (int length = 1, next = 0; length <= longest; ++length, next *= 2) {
    for (std::size_t symbol = 0; symbol < codes.size(); ++symbol) {
      if (depths[symbol] != length) continue;
      codes[symbol].length = length;
      for (int bit = 0; bit < length; ++bit)
        codes[symbol].bits |= (next >> bit & 1) << (length - 1 - bit);
      ++next;
    }
  }
  return codes;
}

/// A writer of bits, from the low end of each byte. It needs 8 bytes of room past its end.
class DeflateBits {
 public:
  explicit DeflateBits(std::uint8_t* to) : to_(to) {}

  void put(std::uint64_t bits, int count) {
    waiting_ |= bits << count_;
    count_ += count;
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(to_, &waiting_, sizeof waiting_);
    to_ += count_ >> 3;
    waiting_ >>= count_ & ~7;
    count_ &= 7;
  }

  void put(HuffmanCode code) { put(code.bits, code.length); }
  void fill_byte() { put(0, -count_ & 7); }
  std::uint8_t* end() const { return to_; }

 private:
  std::uint8_t* to_;
  std::uint64_t waiting_ = 0;
  int count_ = 0;
};

/// Bytes that repeat the one before them.
struct ByteRun {
  std::size_t start;
  int length;

  /// Deflate counts lengths from 3, with four symbols for each doubling and extra bits within
  /// those.
  int extra_bits() const { return std::max(static_cast<int>(std::bit_width(length - 3U)) - 3, 0); }
  int symbol() const { return kEndOfBlock + 1 + 4 * extra_bits() + ((length - 3) >> extra_bits()); }
  int extra() const { return (length - 3) & ((1 << extra_bits()) - 1); }
};

/// Finds the runs, and counts the symbols that the block will have.
std::vector<ByteRun> find_runs(ByteSpan data, std::vector<std::uint32_t>& counts) {
  std::vector<ByteRun> runs;
  for (std::size_t at = 0; at < data.size();) {
    const std::uint8_t byte = data[at++];
    ++counts[byte];
    while (at + kShortestRun <= data.size() &&
           std::memcmp(&data[at - 1], &data[at], kShortestRun) == 0) {
      ByteRun run{at, kShortestRun};
      while (run.length < kLongestRun && at + run.length < data.size() &&
             data[at + run.length] == byte)
        ++run.length;
      ++counts[run.symbol()];
      runs.push_back(run);
      at += run.length;
    }
  }
  ++counts[kEndOfBlock];
  return runs;
}

/// The header gives the length of each code, itself in Huffman codes.
void put_block_header(const std::vector<HuffmanCode>& codes, bool last, DeflateBits& bits) {
  constexpr int kOrderOfLengths[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                     11, 4,  12, 3, 13, 2, 14, 1, 15};
  constexpr int kDynamicCodes = 2;
  constexpr int kDistances = 2;  // only the first is used, but some readers want a whole tree
  std::vector<std::uint32_t> counts(std::size(kOrderOfLengths));
  for (const HuffmanCode code : codes) ++counts[code.length];
  counts[1] += kDistances;
  const std::vector<HuffmanCode> of_lengths = huffman_codes(counts, 7);
  bits.put(last ? 1 : 0, 1);
  bits.put(kDynamicCodes, 2);
  bits.put(kLiteralSymbols - 257, 5);
  bits.put(kDistances - 1, 5);
  bits.put(std::size(kOrderOfLengths) - 4, 4);
  for (const int length : kOrderOfLengths) bits.put(of_lengths[length].length, 3);
  for (const HuffmanCode code : codes) bits.put(of_lengths[code.length]);
  for (int i = 0; i < kDistances; ++i) bits.put(of_lengths[1]);
}

/// The writer is passed by value, so that the compiler knows that its own stores do not change it.
DeflateBits put_literals(ByteSpan bytes, const HuffmanCode* codes, DeflateBits bits) {
  // Three codes of 15 bits fit the writer's word, and joining them does not wait for the writer.
  for (; bytes.size() >= 3; bytes = bytes.subspan(3)) {
    const HuffmanCode a = codes[bytes[0]];
    const HuffmanCode b = codes[bytes[1]];
    const HuffmanCode c = codes[bytes[2]];
    bits.put(a.bits | (b.bits | std::uint64_t{c.bits} << b.length) << a.length,
             a.length + b.length + c.length);
  }
  for (const std::uint8_t byte : bytes) bits.put(codes[byte]);
  return bits;
}

void put_block(ByteSpan data, bool last, DeflateBits& bits) {
  std::vector<std::uint32_t> counts(kLiteralSymbols);
  const std::vector<ByteRun> runs = find_runs(data, counts);
  const std::vector<HuffmanCode> codes = huffman_codes(counts, 15);
  put_block_header(codes, last, bits);
  std::size_t at = 0;
  for (const ByteRun& run : runs) {
    bits = put_literals(data.subspan(at, run.start - at), codes.data(), bits);
    bits.put(codes[run.symbol()]);
    bits.put(run.extra(), run.extra_bits() + 1);  // the last bit, a 0, is the code of distance 1
    at = run.start + run.length;
  }
  bits = put_literals(data.subspan(at), codes.data(), bits);
  bits.put(codes[kEndOfBlock]);
}

}  // namespace

void deflate_runs(ByteSpan data, bool last, Bytes& to) {
  constexpr std::size_t kMostHeaderBytes = 512;
  const std::size_t start = to.size();
  // Huffman codes take less than a bit more than the entropy, which is at most 8 bits.
  to.resize(start + data.size() + data.size() / 4 +
            kMostHeaderBytes * (data.size() / kRunBlockBytes + 1));
  DeflateBits bits(&to[start]);
  while (!data.empty()) {
    const ByteSpan block = data.first(std::min(data.size(), kRunBlockBytes));
    data = data.subspan(block.size());
    put_block(block, last && data.empty(), bits);
  }
  if (!last) bits.put(0, 3);  // an empty stored block, which ends on a byte
  bits.fill_byte();
  if (!last) bits.put(0xffff0000, 32);
  to.resize(bits.end() - to.data());
}

}  // namespace pixwind::codecs
