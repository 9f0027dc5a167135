#include "backends/cpu/cpu.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "backends/cpu/counter.h"
#include "backends/cpu/shortcuts.h"
#include "backends/cpu/tiling.h"
#include "base/fail.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "core/parallel.h"
#include "core/watch.h"

namespace pixwind::cpu {
namespace {

// A program that has made this many pictures will make more, which repay tables and compiling
// however small they are.
constexpr int kPassesBeforeJit = 4;

Rows rows_of(const Band& band, const Layout& picture) {
  return {picture, band.view.data, band.view.stride_bytes, 0, band.rows.begin, band.rows.size(),
          true};
}

class CpuProgram : public Program {
 public:
  CpuProgram(const plan::Segment& segment, const Kernels& kernels, int threads)
      : planned_steps_(segment.size()),
        shortcuts_(segment),
        segment_(shortcuts_.segment()),
        kernels_(kernels),
        workers_(threads) {
    make_stages(1);
  }

  void run(std::span<const Band> inputs, const Band& output, StepTimes* times) override {
    if (output.rows.begin == 0 && passes_ < kPassesBeforeJit && ++passes_ == kPassesBeforeJit) {
      make_stages(std::numeric_limits<double>::infinity());
    }
    const int threads = static_cast<int>(workers_.size());
    const Tiling tiling = make_tiling(segment_, output.rows, threads);
    const int strips = static_cast<int>(tiling.strips.size());
    const int tiles = strips * static_cast<int>(tiling.runs.size());
    most_strips_ = std::max(most_strips_, strips);
    tiles_ += tiles;
    parallel_for(tiles, threads, [&](int tile, int slot) {
      if (!workers_[slot]) workers_[slot] = std::make_unique<Worker>(kernels_);
      workers_[slot]->spent.steps.resize(times != nullptr ? planned_steps_ : 0);
      run_tile({tiling.strips[tile % strips], tiling.runs[tile / strips]}, inputs, output,
               *workers_[slot]);
    });
    for (const std::unique_ptr<Worker>& worker : workers_) {
      if (worker && times != nullptr) times->add(std::exchange(worker->spent, {}));
    }
  }

  std::string strategy() const override {
    return fmt::format("all steps in one pass through row rings; {} tiles, {} across", tiles_,
                       most_strips_);
  }

 private:
  struct Worker {
    explicit Worker(const Kernels& kernels) : scratch(kernels) {}

    Scratch scratch;
    Buffer rings;
    Span scheduled_rows;
    Schedule schedule;
    StepTimes spent;  // with no steps, none is timed
  };

  void make_stages(double passes) {
    stages_.clear();
    for (int i = 0; i < segment_.size(); ++i)
      stages_.push_back(shortcuts_.make_stage(i, kernels_, passes));
  }

  void run_tile(const Rect& tile, std::span<const Band> inputs, const Band& output,
                Worker& worker) const {
    if (worker.scheduled_rows != tile.y) {
      worker.schedule = make_schedule(segment_, tile.y);
      worker.scheduled_rows = tile.y;
    }
    const std::vector<Rect> regions = segment_.regions(tile);
    const std::vector<Rows> results = lay_out(regions, inputs, output, worker);
    std::vector<Rows> in;
    for (const auto [number, rows] : worker.schedule.calls) {
      check_cancelled();  // one tile may take minutes
      in.clear();
      for (const int input : segment_.steps[number].inputs) in.push_back(results[input]);
      std::optional<Stopwatch> stopwatch;
      if (!worker.spent.steps.empty()) stopwatch.emplace();
      stages_[number]->run(in, results[number], {regions[number].x, rows}, worker.scratch);
      if (stopwatch)
        worker.spent.steps[shortcuts_.planned_number(number)] += stopwatch->elapsed_ms();
    }
  }

  // Where each step's result lives: the bands at the two ends, and rings between them.
  std::vector<Rows> lay_out(const std::vector<Rect>& regions, std::span<const Band> inputs,
                            const Band& output, Worker& worker) const {
    std::vector<Rows> results;
    results.reserve(segment_.size());
    for (const Band& band : inputs) {
      results.push_back(rows_of(band, segment_.steps[results.size()].layout));
    }
    std::size_t bytes = 0;
    for (std::size_t i = inputs.size(); i + 1 < regions.size(); ++i) {
      const Layout& layout = segment_.steps[i].layout;
      const std::size_t row_bytes = layout.bytes_of(regions[i].x.size());
      const std::ptrdiff_t stride = sizeof(float) * row_floats(ceil_div(row_bytes, sizeof(float)));
      const int capacity = worker.schedule.ring_rows[i];
      results.push_back(
          {layout, nullptr, stride, regions[i].x.begin, regions[i].y.begin, capacity});
      bytes += stride * capacity;
    }
    worker.rings.reserve(bytes);
    std::byte* next = worker.rings.data();
    for (Rows& ring : std::span(results).subspan(inputs.size())) {
      ring.data = next;
      next += ring.stride_bytes * ring.capacity;
    }
    results.push_back(rows_of(output, segment_.layout()));
    return results;
  }

  const int planned_steps_;
  const Shortcuts shortcuts_;
  const plan::Segment& segment_;
  const Kernels& kernels_;
  std::vector<std::unique_ptr<Stage>> stages_;
  std::vector<std::unique_ptr<Worker>> workers_;  // for each of parallel_for's slots
  int passes_ = 0;
  int tiles_ = 0;
  int most_strips_ = 0;
};

class CpuBackend : public Backend {
 public:
  CpuBackend(const InstructionSet& set, int threads) : set_(set), threads_(threads) {}

  std::string name() const override {
    return fmt::format("cpu ({}, {} thread{})", set_.name, threads_, threads_ == 1 ? "" : "s");
  }

  BandSizes band_sizes() const override {
    // Small enough to stay in the cache from the decoder to the encoder, and to need few fresh
    // pages.
    return {std::int64_t{std::clamp(threads_, 2, 16)} << 18,
            std::numeric_limits<std::int64_t>::max()};
  }

  std::unique_ptr<Counter> start_tally(const Layout& picture) override {
    return make_counter(picture, threads_);
  }

  std::unique_ptr<Program> prepare(const plan::Segment& segment) override {
    return std::make_unique<CpuProgram>(segment, *set_.kernels, threads_);
  }

 private:
  InstructionSet set_;
  int threads_;
};

}  // namespace

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const InstructionSet& set : supported_instruction_sets()) names.emplace_back(set.name);
  return names;
}

std::shared_ptr<Backend> open(std::string_view instruction_set, int threads) {
  for (const InstructionSet& set : supported_instruction_sets()) {
    if (set.name == instruction_set) return std::make_shared<CpuBackend>(set, threads);
  }
  fail(ErrorCode::Device, "this processor has no instruction set {}; it has {}",
       quoted_text(instruction_set), join(instruction_sets(), ", "));
}

}  // namespace pixwind::cpu
