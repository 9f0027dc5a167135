#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "backends/jpeg_program.h"
#include "backends/tensor_packing.h"
#include "core/band.h"
#include "plan/evaluator.h"
#include "plan/segment.h"

namespace pixwind {

/// A segment made ready for one device. One thread at a time may use it.
class Program {
 public:
  virtual ~Program() = default;

  /// Fills `output` with its rows of the result, and returns when they are there. `inputs` has a
  /// band for each Input step, with at least the rows that Segment::regions() names. Any band may
  /// be in host memory, or in memory that this back end allocated.
  ///
  /// If `times` is given, the time of each step is added to it, which may slow the work a little.
  virtual void run(std::span<const Band> inputs, const Band& output, StepTimes* times) = 0;

  /// For --explain: how the steps are carried out.
  virtual std::string strategy() const = 0;
};

/// Gathers a Tally, band by band.
class Counter {
 public:
  virtual ~Counter() = default;

  /// The band is in host memory, or in memory that this back end allocated.
  virtual void add(const Band& band) = 0;

  /// Called once, after the last band.
  virtual plan::Tally finish() = 0;
};

/// How much a back end wants to be given at once.
struct BandSizes {
  /// Bytes of input or output in a band that overlaps with decoding or encoding.
  std::int64_t streamed_bytes;

  /// The most that a band's rows of any one step should take.
  std::int64_t step_bytes;
};

/// A device that computes segments. All of them give the same pixels; they fuse and tile as they
/// like. Failures are ErrorCode::Device.
class Backend {
 public:
  virtual ~Backend() = default;

  /// For --explain: "cpu (avx2, 2 threads)".
  virtual std::string name() const = 0;

  virtual BandSizes band_sizes() const = 0;

  /// Rows of a picture, where this back end reads and writes them fastest.
  virtual Band allocate(const Layout& picture, Span rows) { return Band::allocate(picture, rows); }

  /// The segment has a step beyond its inputs, and outlives the program.
  virtual std::unique_ptr<Program> prepare(const plan::Segment& segment) = 0;

  /// False if prepare_jpeg() would decline every pass, which spares describing them.
  virtual bool may_take_jpeg() const { return false; }

  /// Null if the host's codecs are to do the ends of the pass. The pass outlives the program.
  virtual std::unique_ptr<JpegProgram> prepare_jpeg(const JpegPass& /*pass*/) { return nullptr; }

  virtual std::unique_ptr<Counter> start_tally(const Layout& picture) = 0;

  /// The pictures are in host memory, or in memory that this back end allocated.
  virtual TensorMemory pack_tensor(const Band& pictures, const TensorPacking& packing,
                                   int threads) {
    return pack_on_host(pictures, packing, threads);
  }
};

}  // namespace pixwind
