#include "exec/pass.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/stopwatch.h"
#include "exec/bands.h"
#include "exec/overlap.h"

namespace pixwind::exec {
namespace {

std::vector<Span> cut_into_bands(int height, int band_rows) {
  std::vector<Span> bands;
  for (int top = 0; top < height; top += band_rows) {
    bands.push_back({top, std::min(height, top + band_rows)});
  }
  return bands;
}

// A reader for each input that is a stream.
std::vector<std::optional<BandReader>> make_readers(const plan::Segment& segment,
                                                    const std::vector<Span>& bands) {
  std::vector<std::vector<Span>> needs(segment.input_count());
  for (const Span band : bands) {
    const std::vector<Rect> regions = segment.regions({{0, segment.layout().width}, band});
    for (std::size_t i = 0; i < needs.size(); ++i) needs[i].push_back(regions[i].y);
  }
  std::vector<std::optional<BandReader>> readers(needs.size());
  for (int i = 0; i < std::ssize(needs); ++i) {
    RowSource* stream = segment.source(i).stream.get();
    if (stream != nullptr) readers[i].emplace(*stream, std::move(needs[i]));
  }
  return readers;
}

// Only a back end can move pixels to or from its device, and it needs a step to do so.
void append_copy(plan::Segment& segment) {
  const Layout layout = segment.layout();
  plan::Primitive copy = plan::Logic{};
  if (layout.type != SampleType::Bit) {
    copy = plan::Remap{plan::identity_indices(layout.width), plan::identity_indices(layout.height)};
  }
  segment.steps.push_back({std::move(copy), layout, {0}});
}

// Adds the time from its making to its end to a total.
class Timed {
 public:
  explicit Timed(double& total_ms) : total_ms_(total_ms) {}
  ~Timed() { total_ms_ += stopwatch_.elapsed_ms(); }

 private:
  double& total_ms_;
  Stopwatch stopwatch_;
};

std::vector<Span> choose_bands(const plan::Segment& segment, bool streamed,
                               const PassContext& context) {
  const int height = segment.layout().height;
  return cut_into_bands(height,
                        context.band_rows > 0
                            ? std::min(context.band_rows, height)
                            : choose_band_rows(segment, context.backend.band_sizes(), streamed));
}

}  // namespace

void PassContext::check_room(const Layout& picture, int rows) const {
  limits.check_memory(padded_stride_bytes(picture) * rows,
                      fmt::format("a {} picture", plan::describe(picture)));
}

void run_pass(plan::Segment segment, const Destination& to, const PassContext& context) {
  const bool on_device =
      segment.source(0).whole.device || (to.whole != nullptr && to.whole->device);
  if (segment.size() == 1 && on_device && to.counter == nullptr) append_copy(segment);
  const Layout& layout = segment.layout();
  const int input_count = segment.input_count();
  const bool computes = segment.size() > 1;

  bool uses_codec = to.sink != nullptr;
  for (int i = 0; i < input_count; ++i) uses_codec = uses_codec || segment.source(i).stream;
  const std::vector<Span> bands =
      choose_bands(segment, uses_codec || (computes && to.counter != nullptr), context);
  std::vector<std::optional<BandReader>> readers = make_readers(segment, bands);
  for (int i = 0; i < input_count; ++i) {
    if (readers[i]) context.check_room(segment.steps[i].layout, readers[i]->most_rows());
  }
  if (to.whole == nullptr && computes) context.check_room(layout, bands[0].size());

  PassReport report{.bands = static_cast<int>(bands.size())};
  std::unique_ptr<Program> program;
  const auto output_band = [&](Span rows) {
    if (to.whole != nullptr) return to.whole->part(rows);
    return to.sink != nullptr ? Band::allocate(layout, rows)
                              : context.backend.allocate(layout, rows);
  };
  BandWork work;
  work.read = [&] {
    const Timed timed(report.decode_ms);
    std::vector<Band> inputs(input_count);
    for (int i = 0; i < input_count; ++i)
      inputs[i] = readers[i] ? readers[i]->next() : segment.source(i).whole;
    return inputs;
  };
  work.compute = [&](int number, const std::vector<Band>& inputs) {
    if (computes && !program) {  // only now, so that decoding goes on while kernels compile
      const Timed timed(report.prepare_ms);
      program = context.backend.prepare(segment);
    }
    const Timed timed(report.compute_ms);
    const Span rows = bands[number];
    Band output = computes ? output_band(rows) : inputs[0].part(rows);
    if (computes) {
      program->run(inputs, output);
    } else if (to.whole != nullptr) {
      copy_rows(output.view, to.whole->view_of(rows));
    }
    if (to.counter != nullptr) to.counter->add(output);
    return output;
  };
  work.write = [&](const Band& band) {
    if (to.sink == nullptr) return;
    const Timed timed(report.encode_ms);
    to.sink->write(band.view);
    if (band.rows.end == layout.height) to.sink->finish();
  };
  run_bands(report.bands, uses_codec && context.threads > 1, work);

  if (!context.journal.is_kept()) return;
  for (int i = 0; i < segment.size(); ++i) report.steps.push_back(segment.describe(i));
  report.strategy = program ? program->strategy() : "nothing to compute";
  if (to.counter != nullptr) report.strategy += "; statistics taken on the device";
  context.journal.add_pass(std::move(report));
}

}  // namespace pixwind::exec
