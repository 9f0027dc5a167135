#include <algorithm>
#include <cstring>

#include "backends/cpu/byte_tables.h"
#include "backends/cpu/machine.h"
#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

// Pixels a piece. A register is then 1 KiB, and a typical program's fit the L1 cache.
constexpr int kPiece = 2 * kPointBlock;

/// Feeds pieces of rows to the accumulator machine.
class PointStage : public Stage {
 public:
  PointStage(const plan::Point& point, InputLayouts in) {
    for (const Layout& layout : in) input_channels_.push_back(layout.channels);
    if (const auto form = plan::per_sample_form(point, input_channels_)) {
      pixel_items_ = static_cast<int>(point.results.size());
      input_channels_.assign(in.size(), 1);
      program_ = translate(*form, static_cast<int>(in.size()));
    } else {
      program_ = translate(point, static_cast<int>(in.size()));
    }
  }

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Workbench& bench) const override {
    // One piece for each register, and four more for interleaved pixels.
    float* memory = bench.floats(static_cast<std::size_t>(program_.register_count + 4) * kPiece);
    float* pixels = memory + program_.register_count * kPiece;
    bench.registers.resize(program_.register_count);
    for (int r = 0; r < program_.register_count; ++r) bench.registers[r] = memory + r * kPiece;
    for (const auto [number, value] : program_.constants) {
      std::fill_n(bench.registers[number], kPointBlock, value);
    }

    const int items = rect.x.size() * pixel_items_;
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      for (int done = 0; done < items; done += kPiece) {
        const int count = std::min(kPiece, items - done);
        for (std::size_t i = 0; i < in.size(); ++i) {
          bench.registers[4 * i] = memory + 4 * i * kPiece;
          read(in[i], address(in[i], rect, y, done), count, &bench.registers[4 * i],
               input_channels_[i], pixels, bench.kernels);
        }
        bench.kernels.interpret(program_.code, bench.registers.data(), round_up(count, kPointBlock),
                                rect.x.begin + done, y);
        write(out, address(out, rect, y, done), count, pixels, bench);
      }
    }
  }

 private:
  std::byte* address(const Rows& rows, const Rect& rect, int y, int item) const {
    return rows.at(rect.x.begin, y) + item * (rows.layout.pixel_bytes() / pixel_items_);
  }

  // The loops work on whole blocks. Zeros fill the last one, since stale bytes could be
  // denormals, which are slow.
  static void read(const Rows& in, std::byte* from, int count, float** planes, int channels,
                   float* pixels, const Kernels& kernels) {
    const int padded = round_up(count, kPointBlock);
    float* levels = channels == 1 ? planes[0] : pixels;
    if (in.layout.type == SampleType::F32 && count == padded) {
      levels = reinterpret_cast<float*>(from);
    } else {
      kernels.load[in.type_index()](from, levels, count * channels);
      std::fill(levels + count * channels, levels + padded * channels, 0.0F);
    }
    if (channels == 1) {
      planes[0] = levels;
    } else {
      kernels.split(levels, planes, channels, padded);
    }
  }

  void write(const Rows& out, std::byte* to, int count, float* pixels, Workbench& bench) const {
    const int channels = static_cast<int>(program_.results.size());
    const int padded = round_up(count, kPointBlock);
    std::array<const float*, 4> planes{};
    for (int c = 0; c < channels; ++c) planes[c] = bench.registers[program_.results[c]];
    if (channels > 1 && out.layout.type == SampleType::F32 && count == padded) {
      bench.kernels.merge(planes.data(), reinterpret_cast<float*>(to), channels, count);
      return;
    }
    if (channels > 1) bench.kernels.merge(planes.data(), pixels, channels, padded);
    bench.kernels.store[out.type_index()](channels > 1 ? pixels : planes[0], to, count * channels);
  }

  // The program runs once a pixel, or in its per-sample form once for each of a pixel's samples.
  int pixel_items_ = 1;
  std::vector<int> input_channels_;
  MachineProgram program_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Point& point, InputLayouts in) {
  return with_byte_tables(point, in, std::make_unique<PointStage>(point, in));
}

}  // namespace pixwind::cpu
