#include "backends/cpu/byte_tables.h"

#include <optional>

#include "plan/samples.h"

namespace pixwind::cpu {
namespace {

using ByteTables = std::array<std::array<std::byte, 256>, 4>;

std::optional<ByteTables> byte_tables_of(const plan::Point& point) {
  ByteTables tables{};
  for (int c = 0; c < std::ssize(point.results); ++c) {
    const plan::Instruction& result = point.code[point.results[c]];
    const bool looks_up = result.op == plan::Op::Lookup;
    const plan::Instruction& index = looks_up ? point.code[result.operands[0]] : result;
    if (index.op != plan::Op::Sample || index.channel != c) return std::nullopt;
    for (int value = 0; value < 256; ++value) {
      const auto level = static_cast<float>(value);
      plan::store_sample(tables[c].data(), SampleType::U8, value,
                         looks_up ? evaluate(result, {level}) : level);
    }
  }
  return tables;
}

// Twelve bytes are whole pixels of any kind. Reading them all before writing any lets the loads
// overlap, although bytes may alias.
template <int kChannels>
void map_bytes(const ByteTables& tables, const std::byte* from, std::byte* to, int count) {
  constexpr int kStep = 12;
  int i = 0;
  for (; i + kStep <= count; i += kStep) {
    std::array<std::uint32_t, 3> words{};
#pragma GCC unroll 12
    for (int k = 0; k < kStep; ++k) {
      words[k / 4] |=
          static_cast<std::uint32_t>(tables[k % kChannels][static_cast<int>(from[i + k])])
          << k % 4 * 8;
    }
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) std::memcpy(to + i + 4 * k, &words[k], 4);  // little-endian
  }
  for (; i < count; ++i) to[i] = tables[i % kChannels][static_cast<int>(from[i])];
}

class ByteTableStage : public Stage {
 public:
  ByteTableStage(const ByteTables& tables, std::unique_ptr<Stage> general)
      : tables_(tables), general_(std::move(general)) {}

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Workbench& bench) const override {
    if (out.layout.type != SampleType::U8) return general_->run(in, out, rect, bench);
    constexpr std::array kMap{map_bytes<1>, map_bytes<2>, map_bytes<3>, map_bytes<4>};
    const int channels = out.layout.channels;
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      kMap[channels - 1](tables_, in[0].at(rect.x.begin, y), out.at(rect.x.begin, y),
                         rect.x.size() * channels);
    }
  }

 private:
  ByteTables tables_;
  std::unique_ptr<Stage> general_;
};

}  // namespace

std::unique_ptr<Stage> with_byte_tables(const plan::Point& point, InputLayouts in,
                                        std::unique_ptr<Stage> general) {
  if (in.size() != 1 || in[0].type != SampleType::U8 || in[0].channels != std::ssize(point.results))
    return general;
  const std::optional<ByteTables> tables = byte_tables_of(point);
  if (!tables) return general;
  return std::make_unique<ByteTableStage>(*tables, std::move(general));
}

}  // namespace pixwind::cpu
