#include <algorithm>
#include <cstring>

#include "backends/cpu/byte_tables.h"
#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

using plan::Op;

// Pixels a piece. A register is then 1 KiB, and a typical program's fit the L1 cache.
constexpr int kPiece = 4 * kPointBlock;

/// Runs a point program as a register machine. Registers are numbered: four for each input, then
/// the constants, then the temporaries.
class PointStage : public Stage {
 public:
  PointStage(const plan::Point& point, InputLayouts in) {
    for (const Layout& layout : in) input_channels_.push_back(layout.channels);
    if (const auto form = plan::per_sample_form(point, input_channels_)) {
      pixel_items_ = static_cast<int>(point.results.size());
      input_channels_.assign(in.size(), 1);
      allocate_registers(*form);
    } else {
      allocate_registers(point);
    }
  }

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Workbench& bench) const override {
    // One piece for each register, and four more for interleaved pixels.
    float* memory = bench.floats(static_cast<std::size_t>(register_count_ + 4) * kPiece);
    float* pixels = memory + register_count_ * kPiece;
    bench.registers.resize(register_count_);
    for (int r = 0; r < register_count_; ++r) bench.registers[r] = memory + r * kPiece;
    for (const Constant& c : constants_) std::fill_n(bench.registers[c.number], c.length, c.value);

    const int items = rect.x.size() * pixel_items_;
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      for (int done = 0; done < items; done += kPiece) {
        const int count = std::min(kPiece, items - done);
        for (std::size_t i = 0; i < in.size(); ++i) {
          bench.registers[4 * i] = memory + 4 * i * kPiece;
          read(in[i], address(in[i], rect, y, done), count, &bench.registers[4 * i],
               input_channels_[i], pixels, bench.kernels);
        }
        bench.kernels.interpret(code_, bench.registers.data(), round_up(count, kPointBlock),
                                rect.x.begin + done, y);
        write(out, address(out, rect, y, done), count, pixels, bench);
      }
    }
  }

 private:
  struct Constant {
    int number;
    int length;
    float value;
  };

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
    const int channels = static_cast<int>(results_.size());
    const int padded = round_up(count, kPointBlock);
    std::array<const float*, 4> planes{};
    for (int c = 0; c < channels; ++c) planes[c] = bench.registers[results_[c]];
    if (channels > 1 && out.layout.type == SampleType::F32 && count == padded) {
      bench.kernels.merge(planes.data(), reinterpret_cast<float*>(to), channels, count);
      return;
    }
    if (channels > 1) bench.kernels.merge(planes.data(), pixels, channels, padded);
    bench.kernels.store[out.type_index()](channels > 1 ? pixels : planes[0], to, count * channels);
  }

  void allocate_registers(const plan::Point& point) {
    const int size = static_cast<int>(point.code.size());
    std::vector<int> last_use(size);
    for (int i = 0; i < size; ++i) {
      for (const int operand : point.code[i].operands) {
        if (operand != plan::kNoOperand) last_use[operand] = i;
      }
    }
    for (const int result : point.results) last_use[result] = size;

    register_count_ = 4 * static_cast<int>(input_channels_.size());
    std::vector<int> numbers(size);
    std::vector<int> idle;
    for (int i = 0; i < size; ++i) {
      const plan::Instruction& instruction = point.code[i];
      if (instruction.op == Op::Sample) {
        numbers[i] = 4 * instruction.input + instruction.channel;
        continue;
      }
      if (instruction.op == Op::Constant) {
        numbers[i] = register_count_++;
        const int length = last_use[i] == size ? kPiece : kPointBlock;  // results are read whole
        constants_.push_back({numbers[i], length, instruction.constant});
        continue;
      }
      RegisterInstruction& lowered =
          code_.emplace_back(RegisterInstruction{.op = instruction.op, .key = instruction.key});
      if (instruction.table) lowered.table = *instruction.table;
      for (int k = 0; k < 4 && instruction.operands[k] != plan::kNoOperand; ++k) {
        const int operand = instruction.operands[k];
        const Op source = point.code[operand].op;
        lowered.operands[k] = numbers[operand];
        lowered.offset_masks[k] = source == Op::Constant ? 0 : -1;
        if (source != Op::Constant && source != Op::Sample && last_use[operand] == i) {
          idle.push_back(numbers[operand]);
          last_use[operand] = -1;  // once, even if the instruction names it twice
        }
      }
      if (idle.empty()) idle.push_back(register_count_++);
      numbers[i] = lowered.result = idle.back();
      idle.pop_back();
    }
    for (const int result : point.results) results_.push_back(numbers[result]);
  }

  // The program runs once a pixel, or in its per-sample form once for each of a pixel's samples.
  int pixel_items_ = 1;
  std::vector<int> input_channels_;
  std::vector<Constant> constants_;
  std::vector<RegisterInstruction> code_;
  std::vector<int> results_;
  int register_count_ = 0;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Point& point, InputLayouts in) {
  return with_byte_tables(point, in, std::make_unique<PointStage>(point, in));
}

}  // namespace pixwind::cpu
