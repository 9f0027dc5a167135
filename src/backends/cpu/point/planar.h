#pragma once

#include <memory>
#include <vector>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {

/// A point program on *planes*: runs of one channel each. A Sample reads the plane that its `input`
/// numbers, and nothing reads the position: a Random, an X and a Y are planes too.
struct PlanarProgram {
  plan::Point point;
  std::vector<SampleType> input_types;
  SampleType output_type = SampleType::F32;
};

/// The most samples of each plane that are run at once. A typical program's then fit the L1 cache.
constexpr int kPointPiece = 4 * kPointBlock;

/// Such a program, ready for any number of threads.
class PlanarRunner {
 public:
  virtual ~PlanarRunner() = default;

  /// Readies a thread's scratch memory, for calls of run() until another stage uses it.
  virtual void begin(Scratch& /*scratch*/) const {}

  /// `planes` are the inputs and then the results. `count` is whole blocks.
  virtual void run(std::byte* const* planes, int count, Scratch& scratch) const = 0;
};

/// Runs it on the accumulator machine of kernels.h.
std::unique_ptr<PlanarRunner> interpreted(const PlanarProgram& program);

/// Compiles it to x86 code, which takes some 50 µs and runs about three times as fast. Null on
/// other processors, and where the system lets no process make code.
std::unique_ptr<PlanarRunner> compiled(const PlanarProgram& program, int vector_bytes);

}  // namespace pixwind::cpu
