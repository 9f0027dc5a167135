#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "plan/primitives.h"
#include "plan/random.h"

/// The CPU's inner loops, compiled once for each instruction set (simd/). They know nothing of
/// pictures: they see runs of samples, and touch no byte beyond the counts given.
namespace pixwind::cpu {

/// Stages compute this many rows a call, so that loops can share loads between rows.
constexpr int kGroupRows = 8;

/// A weight, ready to fill a vector with one load: a float, or twice a weight in fixed point.
using Weight = std::uint32_t;

inline Weight fixed_weight(float weight) {
  return 0x10001U *
         static_cast<std::uint16_t>(static_cast<int>(weight * plan::FixedPoint::kWeightOne));
}

/// Rows that a loop fetches into the cache as it goes, for its later calls. Light loops would
/// otherwise spend most of their time waiting for memory.
struct Upcoming {
  const std::byte* in = nullptr;
  const std::byte* out = nullptr;

  [[gnu::always_inline]] void fetch(std::ptrdiff_t offset) const {
    __builtin_prefetch(in + offset, 0, 2);
    __builtin_prefetch(out + offset, 0, 2);
  }
};

/// Four output rows whose taps are overlapping runs of the same input rows. The input rows fall
/// into seven phases, which feed the outputs 0, 0-1, 0-2, 0-3, 1-3, 2-3 and 3.
struct Sweep {
  static constexpr int kRows = 4;

  const std::byte* const* rows;
  const Weight* weights;  ///< For each input row, its weight in each output that it feeds.
  std::array<int, 7> phase_rows;
  std::array<std::byte*, kRows> out;

  /// Rows that the next sweep will be the first to read. The processor cannot foresee so many
  /// streams, so this sweep fetches them.
  std::span<const std::byte* const> upcoming;
};

/// A run of output pixels of a horizontal Resample, on a group of rows at once.
struct ResampleRun {
  std::array<const float*, kGroupRows> in;  ///< At the first input pixel that the run reads.
  std::array<float*, kGroupRows> out;       ///< Two rows may be one, if their inputs are.
  int channels;
  int in_pixels;
  int out_pixels;
  int first_pixel;   ///< The position of `in`.
  const int* first;  ///< These two start at the run's first output.
  const int* starts;
  const float* weights;
  float* scratch;  ///< kGroupRows · channels · (in_pixels + out_pixels) floats, aligned.
};

/// Point programs run over pieces of a row that are whole blocks of this many floats.
constexpr int kPointBlock = 128;

/// A run of floats that a point program reads or writes.
struct Register {
  int number = 0;

  /// Anded with a block's offset: all ones for a whole piece, or 0 for a single block.
  int offset_mask = 0;
};

/// An instruction of the accumulator machine that runs point programs. The accumulator is eight
/// vectors in the processor's registers: it is the first operand, and takes the result.
struct MachineInstruction {
  /// Op::Sample loads operands[0], and Op::Constant stores the accumulator there.
  static constexpr plan::Op kLoad = plan::Op::Sample;
  static constexpr plan::Op kStore = plan::Op::Constant;

  plan::Op op;
  std::array<Register, 3> operands;  ///< The second to the fourth.
  std::span<const float> table;
};

/// One of plan::Despeckle' nudges, on a run of samples.
struct NudgeRun {
  const std::byte* own;
  const std::byte* ahead;
  const std::byte* behind;  ///< Null if the nudge does not check it.
  std::byte* out;
  float step;  ///< With its sign.
};

/// All of plan::Despeckle on bytes, for a group of rows and a direction that is not level. Each run
/// lies one step along the direction from the one before, and the outputs are the middle ones.
struct HullColumns {
  std::array<const std::byte*, kGroupRows + 2 * plan::Despeckle::kReach> in;
  std::array<std::byte*, kGroupRows> out;
};

/// Some pixels of a row of a plan::RotationalBlur.
struct RotationalBlurRun {
  const plan::RotationalBlur& blur;
  ImageView in;
  Layout out;
  int first_x;
  int y;
  std::array<float*, 4> planes;  ///< One run for each output channel, with room for whole blocks.
};

/// Some pixels of a row of a plan::Warp.
struct WarpRun {
  const plan::Warp& warp;
  ImageView in;
  int first_x;
  int y;
  std::array<float*, 4> planes;  ///< As for a RotationalBlurRun.
};

/// Some pixels of a row of a plan::Gather.
struct GatherRun {
  const plan::Gather& gather;
  ImageView in;
  std::array<const float*, 5> given;  ///< Runs of u, v, W, H and S, in whole blocks.
  std::array<float*, 4> planes;       ///< As for a RotationalBlurRun.
};

/// The taps of a plan::Rank, for a run of samples or of packed bits. A tap of bits starts
/// `dx mod 8` bits into its run, and unless that is 0 reads one byte past it.
struct RankRun {
  std::span<const std::byte* const> taps;
  const plan::Rank& rank;
  std::byte* out;
  Upcoming upcoming;
};

/// The medians of 3×3 bytes for two rows, which share most of their comparisons.
struct MedianPair {
  std::array<const std::byte*, 4> in;  ///< At the first tap.
  std::array<std::byte*, 2> out;
  std::array<Upcoming, 2> upcoming;
  int spacing;  ///< The bytes of a pixel.
};

/// A plan::Rank of bytes whose taps fill a rectangle, for a group of rows.
struct WindowRankRun {
  std::span<const std::byte* const> rows;  ///< kGroupRows + height − 1, at the first tap.
  std::array<std::byte*, kGroupRows> out;  ///< No two are the same.
  int width;
  int height;
  int channels;
  int index;
  float* scratch;  ///< 16 · kGroupRows · width floats, aligned.
};

/// Reads sixteen bytes at one place of a row, and writes them in another order at a place of
/// another.
struct Shuffle {
  static constexpr int kBytes = 16;

  int from = 0;
  int to = 0;
  std::array<std::uint8_t, kBytes> order{};
};

/// Shuffles to make in turn, so that each may write over the last bytes of the one before.
struct ShuffleRun {
  std::span<const Shuffle> shuffles;
  const std::byte* in;
  std::byte* out;
  Upcoming upcoming;
  int in_offset;  ///< How many bytes into their rows the pointers are.
  int out_offset;
};

/// One row of a plan::Sauvola. Sums may wrap around, since only their differences count.
struct SauvolaRun {
  const std::uint32_t*
      values;  ///< Running totals of the columns' sums, from the first's left edge.
  const std::uint32_t* squares;
  int side;
  float inverse_area;
  const std::uint32_t* limits;
  const std::uint8_t* own;
  std::uint8_t* out;  ///< 0 or 255.
};

struct Kernels {
  template <class Function>
  using ByType = std::array<Function*, 3>;  // for U8, U16 and F32

  /// Those that read samples as levels have a fourth form, for whole pixels of RGBA bytes whose
  /// colours they multiply by alpha.
  static constexpr int kWeighedBytes = 3;
  template <class Function>
  using ByReading = std::array<Function*, 4>;

  ByReading<void(const std::byte* samples, float* levels, int count)> load;
  ByType<void(const float* levels, std::byte* samples, int count)> store;

  /// out[i] = Σ weights[tap] · runs[tap][i], from the type that the index names to floats.
  ByReading<void(const std::byte* const* runs, const float* weights, int taps, std::byte* out,
                 int count)>
      sum;

  /// The same from floats, stored in the type that the index names.
  ByType<void(const std::byte* const* runs, const float* weights, int taps, std::byte* out,
              int count)>
      sum_into;

  /// The same, for runs that each start `spacing` floats after the one before.
  ByType<void(const std::byte* const* runs, const float* weights, int taps, int spacing,
              std::byte* out, int count)>
      sum_along;
  ByReading<void(const Sweep& sweep, int count)> sweep;
  void (*resample)(const ResampleRun& run);

  /// Sums in fixed point are 16-bit integers. The sweep gives them from bytes.
  void (*fixed_sweep)(const Sweep& sweep, int count);
  void (*fixed_to_levels)(const std::int16_t* sums, float* levels, int count);

  /// out[i] = Σ weights[tap] · sums[i + tap · spacing], as bytes or as sums again.
  using FixedSum = void(const std::int16_t* sums, int spacing, std::span<const Weight> weights,
                        std::byte* out, int count);
  FixedSum* fixed_sum_to_bytes;
  FixedSum* fixed_sum;

  /// Between interleaved pixels and one run for each channel. These five take whole blocks.
  ByType<void(const std::byte* pixels, std::byte* const* planes, int channels, int count)> split;
  ByType<void(const std::byte* const* planes, std::byte* pixels, int channels, int count)> merge;
  void (*random)(plan::RowKeys row, int x, float* out, int count);
  void (*ramp)(int first, int step, float* out, int count);  ///< first + i · step
  void (*interpret)(std::span<const MachineInstruction> code, float* const* registers, int count);

  /// Maps as many of the first bytes as fill vectors through a table of 256. Returns how many.
  int (*look_up)(const std::uint8_t* table, const std::byte* from, std::byte* to, int count);

  /// plan::unweighed(), from `count` RGBA floats to bytes. It fetches as many `upcoming` bytes.
  /// This and the next are null where the processor has no vectors.
  void (*unweigh)(const std::byte* sums, std::byte* out, const std::byte* upcoming, int count);
  void (*shuffle)(ShuffleRun run);

  /// The mean of 1, 2, 4, … or 256 runs of bytes, with ties rounded up. It fetches the `upcoming`
  /// runs meanwhile.
  void (*mean)(std::span<const std::byte* const> runs, std::span<const std::byte* const> upcoming,
               std::byte* out, int count);

  /// The width of the x86 vectors that point programs may be compiled for, or 0.
  int native_vector_bytes;

  /// 8-bit samples take only a step of ±1; there is none for 16-bit.
  ByType<void(const NudgeRun& run, int count)> nudge;
  void (*hull_columns)(const HullColumns& columns, int count);
  void (*rotational_blur)(const RotationalBlurRun& run, int count);
  void (*warp)(const WarpRun& run, int count);
  void (*gather)(const GatherRun& run, int count);
  ByType<void(const RankRun& run, int count)> rank;
  void (*median_pair)(const MedianPair& pair, int count);
  void (*window_rank)(const WindowRankRun& run, int count);  ///< Null without vectors.

  /// These count pixels. The first two leave spare bits as they fall.
  void (*rank_bits)(const RankRun& run, int count);
  void (*logic)(int truth, const std::byte* a, const std::byte* b, std::byte* out, int count);
  void (*unpack)(const std::byte* bits, std::byte* out, int count);
  void (*threshold)(const plan::Threshold& threshold, const std::byte* pixels, int channels,
                    std::byte* out, int count);

  /// Adds the samples of `entering` and their squares to sums, and takes away those of `leaving`.
  void (*slide)(const std::uint8_t* entering, const std::uint8_t* leaving, std::uint32_t* values,
                std::uint32_t* squares, int count);
  void (*sauvola)(const SauvolaRun& run, int count);
};

struct InstructionSet {
  const char* name;
  const Kernels* kernels;
};

/// Those that this processor runs, best first.
std::span<const InstructionSet> supported_instruction_sets();

}  // namespace pixwind::cpu
