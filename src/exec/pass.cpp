#include "exec/pass.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/stopwatch.h"
#include "exec/bands.h"
#include "exec/holding.h"
#include "exec/jpeg_pass.h"
#include "exec/overlap.h"
#include "exec/slices.h"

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
  std::vector<std::vector<Rect>> needs(segment.input_count());
  for (const Span band : bands) {
    const std::vector<Rect> regions = segment.regions({{0, segment.layout().width}, band});
    for (std::size_t i = 0; i < needs.size(); ++i) needs[i].push_back(regions[i]);
  }
  std::vector<std::optional<BandReader>> readers(needs.size());
  for (int i = 0; i < std::ssize(needs); ++i) {
    RowSource* stream = segment.source(i).stream.get();
    if (stream != nullptr) readers[i].emplace(*stream, needs[i]);
  }
  return readers;
}

std::vector<Span> choose_bands(const plan::Segment& segment, bool streamed,
                               const PassContext& context) {
  const int height = segment.layout().height;
  if (context.band_rows > 0) return cut_into_bands(height, std::min(context.band_rows, height));
  // Three bands of the input and three of the output may be on their way at once.
  BandSizes sizes = context.backend.band_sizes();
  sizes.streamed_bytes = std::min(sizes.streamed_bytes, context.limits.memory_bytes / 8);
  const std::int64_t most_rows =
      context.limits.memory_bytes / 4 / padded_stride_bytes(segment.layout());
  const int rows = choose_band_rows(segment, sizes, streamed);
  return cut_into_bands(
      height, streamed ? static_cast<int>(std::clamp<std::int64_t>(most_rows, 1, rows)) : rows);
}

// The pictures in temporary files that the pass goes through in order. One that every band reads
// all over is left to the system, which drops its pages when it needs them.
std::vector<const Band*> spills_passed_through(const plan::Segment& segment,
                                               const Destination& to) {
  std::vector<const Band*> spills;
  if (to.whole != nullptr && to.whole->page_out) spills.push_back(to.whole);
  for (int i = 0; i < segment.input_count(); ++i) {
    const Band& whole = segment.source(i).whole;
    if (whole.page_out && !segment.is_gathered_from(i)) spills.push_back(&whole);
  }
  return spills;
}

}  // namespace

void append_copy(plan::Segment& segment) {
  const Layout layout = segment.layout();
  plan::Primitive copy = plan::Logic{};
  if (layout.type != SampleType::Bit) copy = plan::identity_remap(layout);
  segment.steps.push_back({std::move(copy), layout, {0}});
}

PassReport report_of(const plan::Segment& segment, StepTimes times, PassReport report) {
  for (int i = 0; i < segment.size(); ++i) report.steps.push_back(segment.describe(i));
  report.step_ms = std::move(times.steps);
  report.upload_ms = times.upload;
  report.download_ms = times.download;
  return report;
}

void PassContext::check_room(const Layout& picture, int rows) const {
  limits.check_memory(padded_stride_bytes(picture) * rows,
                      fmt::format("a {} picture", plan::describe(picture)));
}

void run_pass(plan::Segment segment, const Destination& to, const PassContext& context,
              Program* prepared) {
  if (run_jpeg_pass(segment, to, context)) return;

  const bool only_copies = segment.size() == 1;
  const bool on_device =
      segment.source(0).whole.device || (to.whole != nullptr && to.whole->device);
  if (only_copies && on_device && to.counter == nullptr) append_copy(segment);
  const Layout& layout = segment.layout();
  const int input_count = segment.input_count();
  const bool computes = segment.size() > 1;

  bool uses_codec = to.sink != nullptr;
  for (int i = 0; i < input_count; ++i) uses_codec = uses_codec || segment.source(i).stream;
  const bool in_bands = uses_codec || !spills_passed_through(segment, to).empty() ||
                        (computes && to.counter != nullptr);
  const std::vector<Span> bands = choose_bands(segment, in_bands, context);
  std::vector<std::optional<BandReader>> readers = make_readers(segment, bands);
  for (int i = 0; i < input_count; ++i) {
    if (!readers[i]) continue;
    const Layout& input = segment.steps[i].layout;
    const int rows = readers[i]->most_rows();
    // As for a flip. A held picture counts against the budget, and can go to a file.
    if (!only_copies && padded_stride_bytes(input) * rows > context.limits.memory_bytes / 4) {
      readers[i].reset();
      hold_stream(std::get<plan::Input>(segment.steps[i].primitive).source, input, context);
    } else {
      context.check_room(input, rows);
    }
  }
  const std::vector<const Band*> spills = spills_passed_through(segment, to);
  if (to.whole == nullptr && computes) context.check_room(layout, bands[0].size());

  PassReport report{.bands = static_cast<int>(bands.size())};
  StepTimes times;
  std::unique_ptr<Program> own_program;
  Program* program = prepared;
  const auto output_band = [&](Span rows) {
    if (to.whole != nullptr) return to.whole->part(rows);
    return to.sink != nullptr ? Band::allocate(layout, rows)
                              : context.backend.allocate(layout, rows);
  };
  Slicer slicer(segment, to.progress);
  BandWork work;
  work.read = [&] {
    const Timed timed("decode", report.decode_ms, context.journal);
    std::vector<Band> inputs(input_count);
    for (int i = 0; i < input_count; ++i)
      inputs[i] = readers[i] ? readers[i]->next() : segment.source(i).whole;
    return inputs;
  };
  work.compute = [&](int number, const std::vector<Band>& inputs) {
    // Only now, so that decoding goes on while kernels compile.
    if (computes && program == nullptr) {
      const Timed timed("prepare", report.prepare_ms, context.journal);
      own_program = context.backend.prepare(segment);
      program = own_program.get();
    }
    const Timed timed("compute", report.compute_ms, context.journal);
    const Span rows = bands[number];
    Band output = computes ? output_band(rows) : inputs[0].part(rows);
    slicer.work_through(rows, [&](Span some) {
      if (computes) {
        program->run(inputs, output.part(some), context.journal.times_steps() ? &times : nullptr);
      } else if (to.whole != nullptr) {
        copy_rows(output.view_of(some), to.whole->view_of(some));
      }
    });
    if (to.counter != nullptr) to.counter->add(output);
    for (const Band* spill : spills) spill->page_out();
    return output;
  };
  work.write = [&](const Band& band) {
    if (to.sink == nullptr) return;
    const Timed timed("encode", report.encode_ms, context.journal);
    to.sink->write(band.view);
    if (band.rows.end == layout.height) to.sink->finish();
  };
  run_bands(report.bands, uses_codec && context.threads > 1, work);

  if (!context.journal.is_kept()) return;
  report.strategy = program != nullptr ? program->strategy() : "nothing to compute";
  if (to.counter != nullptr) report.strategy += "; statistics taken on the device";
  if (to.whole != nullptr && to.whole->page_out) report.strategy += "; held in a temporary file";
  context.journal.add_pass(report_of(segment, std::move(times), std::move(report)));
}

void hold_stream(const std::shared_ptr<Source>& source, const Layout& layout,
                 const PassContext& context) {
  if (!source->stream) return;
  const Band whole = allocate_held(layout, context.limits, &context.backend);
  run_pass({.steps = {{plan::Input{source}, layout, {}}}}, {.whole = &whole}, context);
  *source = {.whole = whole};
}

}  // namespace pixwind::exec
