#include "exec/executor.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/stopwatch.h"
#include "exec/bands.h"
#include "exec/overlap.h"
#include "plan/planner.h"

namespace pixwind::exec {
namespace {

Source& source_of(const plan::Segment& segment, int input) {
  return *std::get<plan::Input>(segment.steps[input].primitive).source;
}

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
    RowSource* stream = source_of(segment, i).stream.get();
    if (stream != nullptr) readers[i].emplace(*stream, std::move(needs[i]));
  }
  return readers;
}

// Only a back end can move pixels to or from its device, and it needs a step to do so.
void append_copy(plan::Segment& segment) {
  const Layout layout = segment.layout();
  const plan::Remap copy{plan::identity_indices(layout.width),
                         plan::identity_indices(layout.height)};
  segment.steps.push_back({copy, layout, {0}});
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

}  // namespace

void Executor::run(const plan::NodePtr& picture, RowSink& sink) {
  run_plan(picture, &sink, nullptr);
}

void Executor::run(const plan::NodePtr& picture, const Band& whole) {
  run_plan(picture, nullptr, &whole);
}

void Executor::run_plan(const plan::NodePtr& picture, RowSink* sink, const Band* whole) {
  std::vector<plan::Segment> segments = plan::make_plan(picture);
  hold_streams_read_twice(segments);
  for (plan::Segment& segment : segments) {
    if (segment.held_in) {
      const Layout& layout = segment.layout();
      check_room(padded_stride_bytes(layout) * layout.height, layout);
      segment.held_in->whole = backend_.allocate(layout);
      run_segment(segment, nullptr, &segment.held_in->whole);
    } else {
      const bool on_device =
          source_of(segment, 0).whole.device || (whole != nullptr && whole->device);
      if (segment.size() == 1 && on_device) append_copy(segment);
      run_segment(segment, sink, whole);
    }
    segment = {};  // lets go of pictures that no later segment reads
  }
}

void Executor::hold_streams_read_twice(const std::vector<plan::Segment>& segments) {
  std::set<const Source*> seen;
  for (const plan::Segment& segment : segments) {
    for (int i = 0; i < segment.input_count(); ++i) {
      Source& source = source_of(segment, i);
      if (!source.stream || seen.insert(&source).second) continue;
      const Layout& layout = segment.steps[i].layout;
      check_room(padded_stride_bytes(layout) * layout.height, layout);
      const Band whole = Band::allocate(layout, {0, layout.height});
      run_segment({.steps = {segment.steps[i]}}, nullptr, &whole);
      source = {.whole = whole};
    }
  }
}

void Executor::check_room(std::int64_t bytes, const Layout& layout) const {
  if (settings_.limits == nullptr) return;
  settings_.limits->check_memory(bytes, fmt::format("a {} picture", plan::describe(layout)));
}

void Executor::run_segment(const plan::Segment& segment, RowSink* sink, const Band* whole) {
  const Layout& layout = segment.layout();
  const int input_count = segment.input_count();
  PassReport report;

  bool streamed = sink != nullptr;
  for (int i = 0; i < input_count; ++i) streamed = streamed || source_of(segment, i).stream;
  const std::vector<Span> bands = cut_into_bands(
      layout.height, settings_.band_rows > 0
                         ? std::min(settings_.band_rows, layout.height)
                         : choose_band_rows(segment, backend_.band_sizes(), streamed));
  std::vector<std::optional<BandReader>> readers = make_readers(segment, bands);
  for (int i = 0; i < input_count; ++i) {
    if (readers[i]) check_room(readers[i]->largest_bytes(), segment.steps[i].layout);
  }
  if (sink != nullptr) check_room(padded_stride_bytes(layout) * bands[0].size(), layout);

  std::unique_ptr<Program> program;
  BandWork work;
  work.read = [&] {
    const Timed timed(report.decode_ms);
    std::vector<Band> inputs(input_count);
    for (int i = 0; i < input_count; ++i) {
      inputs[i] = readers[i] ? readers[i]->next() : source_of(segment, i).whole;
    }
    return inputs;
  };
  work.compute = [&](int number, const std::vector<Band>& inputs) {
    const Span rows = bands[number];
    if (segment.size() == 1) {  // the picture is its source, unchanged
      if (whole != nullptr) copy_rows(inputs[0].view_of(rows), whole->view_of(rows));
      return inputs[0].part(rows);
    }
    if (!program) {
      const Timed timed(report.prepare_ms);
      program = backend_.prepare(segment);
    }
    const Timed timed(report.compute_ms);
    Band output = whole != nullptr ? whole->part(rows) : Band::allocate(layout, rows);
    program->run(inputs, output);
    return output;
  };
  work.write = [&](const Band& band) {
    if (sink == nullptr) return;
    const Timed timed(report.encode_ms);
    sink->write(band.view);
    if (band.rows.end == layout.height) sink->finish();
  };
  run_bands(static_cast<int>(bands.size()), streamed && settings_.threads > 1, work);

  if (settings_.passes == nullptr) return;
  for (int i = 0; i < segment.size(); ++i) report.steps.push_back(segment.describe(i));
  report.strategy = program ? program->strategy() : "nothing to compute";
  report.bands = static_cast<int>(bands.size());
  settings_.passes->push_back(std::move(report));
}

}  // namespace pixwind::exec
