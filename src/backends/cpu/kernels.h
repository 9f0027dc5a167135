#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "plan/primitives.h"

/// The CPU's inner loops, compiled once for each instruction set (simd/). They know nothing of
/// pictures: they see runs of samples, and touch no byte beyond the counts given.
namespace pixwind::cpu {

/// Stages compute this many rows a call, so that loops can share loads between rows.
constexpr int kGroupRows = 8;

/// Four output rows whose taps are overlapping runs of the same input rows. The input rows fall
/// into seven phases, which feed the outputs 0, 0-1, 0-2, 0-3, 1-3, 2-3 and 3.
struct Sweep {
  static constexpr int kRows = 4;

  const std::byte* const* rows;
  const float* weights;  ///< For each input row, its weight in each output that it feeds.
  std::array<int, 7> phase_rows;
  std::array<float*, kRows> out;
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
constexpr int kPointBlock = 64;

/// An instruction on registers, which are runs of floats.
struct RegisterInstruction {
  plan::Op op;
  int result;
  std::array<int, 4> operands;

  /// Anded with a block's offset: all ones, or 0 for a constant, which is one block long.
  std::array<int, 4> offset_masks;

  std::span<const float> table;
  std::uint32_t key;
};

/// One of plan::Hulls' nudges, on a run of samples.
struct NudgeRun {
  const std::byte* own;
  const std::byte* ahead;
  const std::byte* behind;  ///< Null if the nudge does not check it.
  std::byte* out;
  float step;  ///< With its sign.
};

/// Some pixels of a row of a plan::Spin.
struct SpinRun {
  const plan::Spin& spin;
  ImageView in;
  Layout out;
  int first_x;
  int y;
  std::array<float*, 4> planes;  ///< One run for each output channel, with room for whole blocks.
};

struct Kernels {
  template <class Function>
  using ByType = std::array<Function*, 3>;  // indexed by SampleType

  ByType<void(const std::byte* samples, float* levels, int count)> load;
  ByType<void(const float* levels, std::byte* samples, int count)> store;

  /// out[i] = Σ weights[tap] · runs[tap][i]
  ByType<void(const std::byte* const* runs, const float* weights, int taps, float* out, int count)>
      sum;
  ByType<void(const Sweep& sweep, int count)> sweep;
  void (*resample)(const ResampleRun& run);

  /// Between interleaved pixels and one run for each channel. `count` is whole blocks.
  void (*split)(const float* pixels, float* const* planes, int channels, int count);
  void (*merge)(const float* const* planes, float* pixels, int channels, int count);
  void (*interpret)(std::span<const RegisterInstruction> code, float* const* registers, int count,
                    int x, int y);

  /// 8-bit samples take only a step of ±1; there is none for 16-bit.
  ByType<void(const NudgeRun& run, int count)> nudge;
  void (*spin)(const SpinRun& run, int count);
};

struct InstructionSet {
  const char* name;
  const Kernels* kernels;
};

/// Those that this processor runs, best first.
std::span<const InstructionSet> supported_instruction_sets();

}  // namespace pixwind::cpu
