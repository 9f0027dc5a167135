#include "backends/opencl/program.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "backends/opencl/primitives/fusion.h"
#include "base/fail.h"
#include "base/stopwatch.h"
#include "core/parallel.h"

namespace pixwind::opencl {
namespace {

// Both from `make bench-gpu`'s blur from host memory. Smaller pieces wait for the driver's lock,
// and one thread copies at a fraction of the bus's rate.
constexpr std::int64_t kPieceBytes = 2 << 20;
constexpr int kMostCopiers = 10;

// Times work on a queue, which means waiting for it.
class QueueTimer {
 public:
  QueueTimer(Queue& queue, bool enabled) : queue_(queue), enabled_(enabled) {}

  void add_to(double& total_ms) {
    if (!enabled_) return;
    queue_.finish();
    total_ms += std::exchange(stopwatch_, {}).elapsed_ms();
  }

 private:
  Queue& queue_;
  bool enabled_;
  Stopwatch stopwatch_;
};

/// A band in host memory goes through in pieces. Each thread takes pieces in turn, on queues of its
/// own, so that copying, transfers each way and kernels all overlap.
class OpenClProgram : public Program {
 public:
  OpenClProgram(Device& device, const plan::Segment& segment, int threads)
      : device_(device),
        segment_(segment),
        threads_(std::min(threads, kMostCopiers)),
        last_reader_(segment.size(), -1),
        kept_inputs_(segment.input_count()) {
    std::vector<std::optional<Launch>> launches = make_launches(device, segment);
    for (int i = 0; i < segment.size(); ++i) {
      if (!launches[i]) continue;
      for (const int input : launches[i]->inputs) last_reader_[input] = i;
      cl_kernel kernel = device.kernel(launches[i]->name, launches[i]->definitions());
      compiled_.push_back({i, kernel, std::move(*launches[i])});
    }
  }

  void run(std::span<const Band> given, const Band& output, StepTimes* times) override {
    const Stopwatch keeping;
    const std::vector<Band> inputs = with_gathered_inputs_kept(given);
    if (times != nullptr) times->upload += keeping.elapsed_ms();
    const int piece_rows = choose_piece_rows(inputs, output);
    std::vector<StepTimes> spent(threads_, {std::vector<double>(segment_.size())});
    in_pieces(output.rows, piece_rows, [&](Queue& queue, Span rows, int slot) {
      enqueue(queue, inputs, output.part(rows), spent[slot], times != nullptr);
    });
    if (times == nullptr) return;
    for (const StepTimes& own : spent) times->add(own);
  }

  std::string strategy() const override {
    std::string text = "kernels";
    for (const Compiled& compiled : compiled_) {
      text += fmt::format("{} {} for #{}", &compiled == compiled_.data() ? "" : ",",
                          compiled.launch.name, compiled.step);
    }
    return text;
  }

 private:
  /// A launch with its kernel built, and the step that it computes.
  struct Compiled {
    int step;
    cl_kernel kernel;
    Launch launch;
  };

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

  bool is_too_large(const Layout& picture, int rows) const {
    return padded_stride_bytes(picture) * rows > largest_band_bytes(device_.facts());
  }

  // Every band reads all of such an input, so it is uploaded once.
  std::vector<Band> with_gathered_inputs_kept(std::span<const Band> given) {
    std::vector<Band> inputs(given.begin(), given.end());
    for (int i = 0; i < std::ssize(inputs); ++i) {
      const Layout& layout = segment_.steps[i].layout;
      const Band& host = given[i];
      if (host.device || device_.facts().shares_memory || host.rows.size() != layout.height ||
          !segment_.is_gathered_from(i) || is_too_large(layout, layout.height)) {
        continue;
      }
      if (!kept_inputs_[i].device) {
        const Band copy = device_.allocate(layout, host.rows);
        in_pieces(host.rows, static_cast<int>(ceil_div(kPieceBytes, copy.view.stride_bytes)),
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

  void enqueue(Queue& queue, std::span<const Band> inputs, const Band& output, StepTimes& spent,
               bool timed) const {
    QueueTimer timer(queue, timed);
    const std::vector<Rect> regions = segment_.regions({{0, segment_.layout().width}, output.rows});
    std::vector<Band> results(segment_.size());
    for (int i = 0; i < std::ssize(inputs); ++i) {
      const bool in_tiles = segment_.is_gathered_from(i) &&
                            is_too_large(segment_.steps[i].layout, regions[i].y.size());
      results[i] = in_tiles ? inputs[i] : queue.with_rows(inputs[i], regions[i].y);
    }
    timer.add_to(spent.upload);
    for (const Compiled& compiled : compiled_) {
      const plan::Step& step = segment_.steps[compiled.step];
      results[compiled.step] = &compiled == &compiled_.back()
                                   ? queue.in_place_of(output)
                                   : queue.allocate(step.layout, regions[compiled.step].y);
      const Band& first = results[compiled.launch.inputs[0]];
      if (plan::gathers(step.primitive) && !first.device) {
        enqueue_tiles(queue, compiled, first, results[compiled.step], {0, step.layout.width});
      } else {
        enqueue_whole(queue, compiled, results);
      }
      for (const int input : compiled.launch.inputs) {
        if (last_reader_[input] == compiled.step) results[input] = {};
      }
      timer.add_to(spent.steps[compiled.step]);
    }
    queue.deliver(results.back(), output);
    timer.add_to(spent.download);
  }

  void enqueue_whole(Queue& queue, const Compiled& compiled,
                     const std::vector<Band>& results) const {
    const plan::Step& step = segment_.steps[compiled.step];
    const Band& out = results[compiled.step];
    Arguments arguments;
    arguments.add(out, step.layout);
    for (const int input : compiled.launch.inputs)
      arguments.add(results[input], segment_.steps[input].layout);
    arguments.append(compiled.launch.extra);
    queue.launch(compiled.kernel, arguments, compiled.launch.groups(step.layout, out.rows),
                 compiled.launch.group);
  }

  // For an input that the device cannot hold: each tile of the result gets the part that it reads.
  // A work-item of these kernels is a pixel.
  void enqueue_tiles(Queue& queue, const Compiled& compiled, const Band& host, const Band& out,
                     Span columns) const {
    const plan::Step& step = segment_.steps[compiled.step];
    const Layout& whole = segment_.steps[step.inputs[0]].layout;
    const Launch& launch = compiled.launch;
    const Rect part =
        plan::gathered_region(step.primitive, {columns, out.rows}, step.layout, whole);
    const ImageView from = host.view_of(part.y).crop(part.x.begin, 0, part.x.size(), part.y.size());
    const int groups = ceil_div(columns.size(), launch.group[0]);
    if (!is_too_large(from.layout, part.y.size())) {
      const Band copy = queue.allocate(from.layout, part.y);
      queue.upload(from, copy);
      Arguments arguments;
      arguments.add(out, step.layout).add(copy, whole, part.x.begin).append(launch.extra);
      queue.launch(compiled.kernel, arguments,
                   {groups, ceil_div(out.rows.size(), launch.group_rows)}, launch.group,
                   columns.begin);
    } else if (groups > 1 && columns.size() > out.rows.size()) {
      const int middle = columns.begin + groups / 2 * launch.group[0];
      enqueue_tiles(queue, compiled, host, out, {columns.begin, middle});
      enqueue_tiles(queue, compiled, host, out, {middle, columns.end});
    } else if (out.rows.size() > launch.group_rows) {
      const int middle = out.rows.begin + out.rows.size() / 2;
      enqueue_tiles(queue, compiled, host, out.part({out.rows.begin, middle}), columns);
      enqueue_tiles(queue, compiled, host, out.part({middle, out.rows.end}), columns);
    } else {
      fail(ErrorCode::Device, "{} has too little memory for the {} pixels that one tile reads",
           device_.facts().name, plan::describe(from.layout));
    }
  }

  Device& device_;
  const plan::Segment& segment_;
  const int threads_;
  std::vector<int> last_reader_;  // for each step, the last one whose launch reads it
  std::vector<Compiled> compiled_;
  std::vector<Band> kept_inputs_;
};

}  // namespace

std::int64_t largest_band_bytes(const DeviceFacts& facts) {
  return std::min(
      {facts.largest_allocation_bytes / 2, facts.memory_bytes / 16, std::int64_t{1} << 30});
}

std::unique_ptr<Program> make_program(Device& device, const plan::Segment& segment, int threads) {
  return std::make_unique<OpenClProgram>(device, segment, threads);
}

}  // namespace pixwind::opencl
