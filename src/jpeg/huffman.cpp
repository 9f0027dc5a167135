#include "jpeg/huffman.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace pixwind::jpeg {
namespace {

// How many leaves of Huffman's tree lie at each depth, for at least two weights in rising order.
// Joined nodes are made in rising order too, so the lightest node heads one of the two lists.
std::vector<int> leaves_by_depth(std::vector<std::uint64_t> weights) {
  const std::size_t leaves = weights.size();
  std::vector<std::size_t> parents(2 * leaves - 1);
  std::size_t next_leaf = 0;
  std::size_t next_joined = leaves;
  const auto take_lightest = [&] {
    const bool is_leaf = next_leaf < leaves && (next_joined == weights.size() ||
                                                weights[next_leaf] <= weights[next_joined]);
    const std::size_t node = is_leaf ? next_leaf++ : next_joined++;
    parents[node] = weights.size();
    return weights[node];
  };
  while (weights.size() < parents.size()) {
    const std::uint64_t first = take_lightest();
    weights.push_back(first + take_lightest());
  }

  std::vector<int> depths(parents.size());
  std::vector<int> counts(std::max<std::size_t>(leaves, kLongestCodeBits + 1));
  for (std::size_t node = parents.size() - 1; node-- > 0;) {
    depths[node] = depths[parents[node]] + 1;
    if (node < leaves) ++counts[depths[node]];
  }
  return counts;
}

// T.81's Annex K.2: of two leaves that lie too deep, one takes their parent's place, and the other
// becomes the sibling of a leaf higher up.
void limit_depth(std::vector<int>& counts) {
  for (std::size_t depth = counts.size() - 1; depth > kLongestCodeBits; --depth) {
    while (counts[depth] > 0) {
      std::size_t higher = depth - 2;
      while (counts[higher] == 0) --higher;
      counts[depth] -= 2;
      counts[depth - 1] += 1;
      counts[higher] -= 1;
      counts[higher + 1] += 2;
    }
  }
}

std::int64_t bits_of(std::span<const std::uint32_t, kSymbols> counts, const HuffmanTable& table) {
  std::int64_t bits = 0;
  table.for_each_code([&](int symbol, HuffmanCode code) {
    bits += std::int64_t{counts[symbol]} * (code.length + symbol % 16);
  });
  return bits;
}

}  // namespace

HuffmanTable HuffmanTable::fitted_to(std::span<const std::uint32_t, kSymbols> frequencies) {
  std::vector<std::uint8_t> used;  // the commonest first
  for (int symbol = 0; symbol < kSymbols; ++symbol) {
    if (frequencies[symbol] > 0) used.push_back(symbol);
  }
  std::ranges::stable_sort(used, [&](int a, int b) { return frequencies[a] > frequencies[b]; });

  // A symbol that never occurs takes the code of all ones, which JPEG forbids.
  std::vector<std::uint64_t> weights{0};
  for (const std::uint8_t symbol : used) weights.push_back(frequencies[symbol]);
  std::reverse(weights.begin() + 1, weights.end());
  std::vector<int> lengths = leaves_by_depth(std::move(weights));
  limit_depth(lengths);
  --*std::find_if(lengths.rbegin(), lengths.rend(), [](int count) { return count > 0; });

  HuffmanTable table;
  std::copy_n(lengths.begin() + 1, kLongestCodeBits, table.counts.begin());
  std::ranges::copy(used, table.symbols.begin());
  return table;
}

bool HuffmanTable::is_valid(bool is_dc) const {
  std::uint32_t end = 0;  // of the codes, each padded to 16 bits
  for (int length = 1; length <= kLongestCodeBits; ++length) {
    end += counts[length - 1] << (kLongestCodeBits - length);
  }
  const int count = std::accumulate(counts.begin(), counts.end(), 0);
  if (end >= 1 << kLongestCodeBits || count > kSymbols) return false;
  return !is_dc || std::all_of(symbols.begin(), symbols.begin() + count,
                               [](int value_bits) { return value_bits < 16; });
}

std::array<HuffmanCode, kSymbols> HuffmanTable::codes() const {
  std::array<HuffmanCode, kSymbols> by_symbol{};
  for_each_code([&](int symbol, HuffmanCode code) { by_symbol[symbol] = code; });
  return by_symbol;
}

SymbolCounts& SymbolCounts::operator+=(const SymbolCounts& more) {
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (int symbol = 0; symbol < kSymbols; ++symbol) {
      pairs[i].dc[symbol] += more.pairs[i].dc[symbol];
      pairs[i].ac[symbol] += more.pairs[i].ac[symbol];
    }
  }
  return *this;
}

EncodingTables SymbolCounts::fitted_tables() const {
  EncodingTables tables;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (std::ranges::max(pairs[i].dc) == 0) continue;
    tables[i] = {HuffmanTable::fitted_to(pairs[i].dc), HuffmanTable::fitted_to(pairs[i].ac)};
  }
  return tables;
}

std::int64_t SymbolCounts::bits_under(const EncodingTables& tables) const {
  std::int64_t bits = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    bits += bits_of(pairs[i].dc, tables[i].dc) + bits_of(pairs[i].ac, tables[i].ac);
  }
  return bits;
}

}  // namespace pixwind::jpeg
