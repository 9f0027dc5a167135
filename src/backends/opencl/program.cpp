#include "backends/opencl/program.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "backends/opencl/compiled_segment.h"
#include "base/stopwatch.h"
#include "core/parallel.h"

namespace pixwind::opencl {
namespace {

// Both from `make bench-gpu`'s blur from host memory. Smaller pieces wait for the driver's lock,
// and one thread copies at a fraction of the bus's rate.
constexpr std::int64_t kPieceBytes = 2 << 20;
constexpr int kMostCopiers = 10;

/// A band in host memory goes through in pieces. Each thread takes pieces in turn, on queues of its
/// own, so that copying, transfers each way and kernels all overlap.
class OpenClProgram : public Program {
 public:
  OpenClProgram(Device& device, const plan::Segment& segment, int threads)
      : device_(device),
        segment_(segment),
        threads_(std::min(threads, kMostCopiers)),
        steps_(device, segment),
        kept_inputs_(segment.input_count()) {}

  void run(std::span<const Band> given, const Band& output, StepTimes* times) override {
    const Stopwatch keeping;
    const std::vector<Band> inputs = with_gathered_inputs_kept(given);
    if (times != nullptr) times->upload += keeping.elapsed_ms();
    const int piece_rows = choose_piece_rows(inputs, output);
    std::vector<StepTimes> spent(threads_);
    in_pieces(output.rows, piece_rows, [&](Queue& queue, Span rows, int slot) {
      steps_.enqueue(queue, inputs, output.part(rows), times != nullptr ? &spent[slot] : nullptr);
    });
    if (times == nullptr) return;
    for (const StepTimes& own : spent) times->add(own);
  }

  std::string strategy() const override { return steps_.strategy(); }

 private:
  // OpenCL does not promise that several queues can write one buffer at once, even to different
  // rows. NVIDIA's driver is known to do it right.
  bool may_fill_in_pieces() const { return device_.facts().is_nvidia; }

  // A thread fills one queue while the one before is still at work.
  void in_pieces(Span rows, int piece_rows,
                 const std::function<void(Queue&, Span rows, int slot)>& work) const {
    std::atomic<int> next{rows.begin};
    const int threads = std::min(threads_, ceil_div(rows.size(), piece_rows));
    parallel_for(threads, threads, [&](int, int slot) {
      std::array<std::shared_ptr<Queue>, 2> queues;
      for (int top = 0; (top = next.fetch_add(piece_rows)) < rows.end;) {
        if (!queues[0]) queues[0] = device_.borrow_queue();
        work(*queues[0], {top, std::min(top + piece_rows, rows.end)}, slot);
        queues[0]->flush();
        if (queues[1]) queues[1]->finish();
        std::swap(queues[0], queues[1]);
      }
      if (queues[1]) queues[1]->finish();
    });
  }

  // Every band reads all of such an input, so it is uploaded once.
  std::vector<Band> with_gathered_inputs_kept(std::span<const Band> given) {
    std::vector<Band> inputs(given.begin(), given.end());
    for (int i = 0; i < std::ssize(inputs); ++i) {
      const Layout& layout = segment_.steps[i].layout;
      const Band& host = given[i];
      if (host.device || device_.facts().shares_memory || host.rows.size() != layout.height ||
          !segment_.is_gathered_from(i) || steps_.is_too_large(layout, layout.height)) {
        continue;
      }
      if (!kept_inputs_[i].device) {
        const Band copy = device_.allocate(layout, host.rows);
        const auto piece_rows = static_cast<int>(ceil_div(kPieceBytes, copy.view.stride_bytes));
        in_pieces(host.rows, may_fill_in_pieces() ? piece_rows : layout.height,
                  [&](Queue& queue, Span rows, int) {
                    queue.upload(host.view_of(rows), copy.part(rows));
                  });
        kept_inputs_[i] = copy;
      }
      inputs[i] = kept_inputs_[i];
    }
    return inputs;
  }

  int choose_piece_rows(std::span<const Band> inputs, const Band& output) const {
    const Layout& layout = segment_.layout();
    const int all = output.rows.size();
    const auto is_resident = [](const Band& band) { return band.device != nullptr; };
    if (is_resident(output) && std::ranges::all_of(inputs, is_resident)) return all;
    if (is_resident(output) && !may_fill_in_pieces()) return all;
    const auto moved_bytes = [&](int rows) {
      const int top = output.rows.begin + (all - rows) / 2;
      const std::vector<Rect> regions = segment_.regions({{0, layout.width}, {top, top + rows}});
      std::int64_t most = output.device ? 0 : padded_stride_bytes(layout) * rows;
      for (int i = 0; i < std::ssize(inputs); ++i) {
        if (inputs[i].device || segment_.is_gathered_from(i)) continue;
        most = std::max(most, padded_stride_bytes(segment_.steps[i].layout) * regions[i].y.size());
      }
      return static_cast<double>(most);
    };
    const double bytes = device_.facts().shares_memory ? 0 : moved_bytes(all);
    if (bytes < 2 * kPieceBytes) return all;
    // Larger where the halos would else be moved or computed too often.
    const double cost = segment_.cost({{0, layout.width}, output.rows});
    const auto is_wasteful = [&](int rows) {
      const int top = output.rows.begin + (all - rows) / 2;
      const double share = 1.0 * rows / all;
      return moved_bytes(rows) > 1.3 * share * bytes ||
             segment_.cost({{0, layout.width}, {top, top + rows}}) > 1.5 * share * cost;
    };
    int rows = round_up(static_cast<int>(all * (kPieceBytes / bytes)) + 1, 8);
    while (rows < all && is_wasteful(rows)) rows *= 2;
    return std::min(rows, all);
  }

  Device& device_;
  const plan::Segment& segment_;
  const int threads_;
  const CompiledSegment steps_;
  std::vector<Band> kept_inputs_;
};

}  // namespace

std::unique_ptr<Program> make_program(Device& device, const plan::Segment& segment, int threads) {
  return std::make_unique<OpenClProgram>(device, segment, threads);
}

}  // namespace pixwind::opencl
