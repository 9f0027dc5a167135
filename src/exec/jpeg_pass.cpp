#include "exec/jpeg_pass.h"

#include "core/watch.h"
#include "exec/holding.h"

namespace pixwind::exec {
namespace {

// The files that may stream are held to the same share of the memory limit, in pass.cpp.
bool may_be_whole(const plan::Segment& segment, const PassContext& context) {
  const auto fits = [&](const plan::Step& step) {
    return padded_stride_bytes(step.layout) * step.layout.height <= context.limits.memory_bytes / 4;
  };
  return (context.band_rows == 0 || context.band_rows >= segment.layout().height) &&
         fits(segment.steps.back()) &&
         std::all_of(segment.steps.begin(), segment.steps.begin() + segment.input_count(), fits);
}

// An input that the device does not decode is read now, by the host's decoder.
std::vector<Band> whole_inputs(const JpegPass& pass, const PassContext& context) {
  std::vector<Band> inputs(pass.frames.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (pass.frames[i] != nullptr) continue;
    const plan::Step& step = pass.segment.steps[i];
    const std::shared_ptr<Source>& source = std::get<plan::Input>(step.primitive).source;
    hold_stream(source, step.layout, context);
    inputs[i] = source->whole;
  }
  return inputs;
}

void deliver(const JpegPass& pass, const JpegPassData& data, const Destination& to) {
  if (to.counter != nullptr) to.counter->add(data.pixels);
  if (to.sink == nullptr) return;
  if (pass.encoding != nullptr) return to.sink->finish_with(data.scan);
  to.sink->write(data.pixels.view);
  to.sink->finish();
}

bool run_prepared(JpegProgram& program, const JpegPass& pass, const Destination& to,
                  const PassContext& context, PassReport report) {
  JpegTimes times;
  JpegPassData data{.inputs = whole_inputs(pass, context),
                    .times = context.journal.times_steps() ? &times : nullptr};
  if (to.whole != nullptr) {
    data.pixels = *to.whole;
  } else if (pass.encoding == nullptr) {
    data.pixels = allocate_held(pass.segment.layout(), context.limits,
                                to.sink != nullptr ? nullptr : &context.backend);
  }

  check_cancelled();
  if (const Timed timed("decode, compute and encode", report.compute_ms, context.journal);
      !program.run(data)) {
    context.journal.add_host_step("a JPEG that the device gave back, as flawed or unusual");
    return false;
  }
  {
    const Timed timed("write", report.encode_ms, context.journal);
    deliver(pass, data, to);
  }
  if (Watch* watch = Watch::current()) watch->advance(to.progress);
  check_cancelled();

  if (!context.journal.is_kept()) return true;
  report.strategy = program.strategy();
  report.decode_ms = times.decode;
  report.encode_ms += times.encode;
  report.compute_ms -= times.decode + times.encode;
  if (pass.decodes()) report.decode_on = program.device();
  if (pass.encoding != nullptr) report.encode_on = program.device();
  context.journal.add_pass(report_of(pass.segment, std::move(times.pixels), std::move(report)));
  return true;
}

}  // namespace

bool run_jpeg_pass(const plan::Segment& segment, const Destination& to,
                   const PassContext& context) {
  if (!context.backend.may_take_jpeg() || !may_be_whole(segment, context)) return false;
  std::vector<const jpeg::Frame*> frames;
  for (int i = 0; i < segment.input_count(); ++i) {
    const RowSource* stream = segment.source(i).stream.get();
    frames.push_back(stream != nullptr ? stream->jpeg_frame() : nullptr);
  }
  std::optional<plan::Segment> copying;
  if (segment.size() == 1) copying = segment;
  const JpegPass pass{copying ? *copying : segment, std::move(frames),
                      to.sink != nullptr ? to.sink->jpeg_encoding() : nullptr, copying.has_value()};
  if (!pass.decodes() && pass.encoding == nullptr) return false;
  if (copying) append_copy(*copying);

  PassReport report{.bands = 1};
  std::unique_ptr<JpegProgram> program;
  {
    const Timed timed("prepare", report.prepare_ms, context.journal);
    program = context.backend.prepare_jpeg(pass);
  }
  return program && run_prepared(*program, pass, to, context, std::move(report));
}

}  // namespace pixwind::exec
