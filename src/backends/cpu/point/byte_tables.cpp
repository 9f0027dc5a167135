#include "backends/cpu/point/byte_tables.h"

#include <cstring>

namespace pixwind::cpu {
namespace {

using plan::ByteTables;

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
  for (; i < count; ++i) to[i] = std::byte{tables[i % kChannels][static_cast<int>(from[i])]};
}

class ByteTableStage : public Stage {
 public:
  ByteTableStage(const ByteTables& tables, int channels)
      : tables_(tables),
        is_one_(std::count(tables.begin(), tables.begin() + channels, tables[0]) == channels) {}

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    constexpr std::array kMap{map_bytes<1>, map_bytes<2>, map_bytes<3>, map_bytes<4>};
    const int channels = out.layout.channels;
    const int count = rect.x.size() * channels;
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      const std::byte* from = in[0].at(rect.x.begin, y);
      std::byte* to = out.at(rect.x.begin, y);
      const int done = is_one_ ? scratch.kernels.look_up(tables_[0].data(), from, to, count) : 0;
      kMap[channels - 1](tables_, from + done, to + done, count - done);
    }
  }

 private:
  ByteTables tables_;
  bool is_one_;  // table for all channels
};

}  // namespace

std::unique_ptr<Stage> byte_table_stage(const plan::Point& point, const StageSite& site) {
  constexpr double kFewestPixels = 16'384;
  if (site.in.size() != 1 || site.in[0] != site.out || site.out.type != SampleType::U8 ||
      site.pixels < kFewestPixels) {
    return nullptr;
  }
  const std::optional<ByteTables> tables = plan::byte_tables(point);
  return tables ? std::make_unique<ByteTableStage>(*tables, site.out.channels) : nullptr;
}

}  // namespace pixwind::cpu
