#include "api/run.h"

#include "core/fail.h"
#include "core/text.h"

namespace pixwind {

Run::Run(const RunOptions& options)
    : options_(options),
      job_([this]() -> plan::Evaluator& { return executor(); }, options.on_warning) {
  if (options.band_rows < 0) fail_usage("band_rows cannot be negative");
  job_.settings.files.threads = exec::choose_threads(options.threads);
}

void Run::write_files(const std::string& output) {
  if (job_.size() == 0) fail_usage("no input file to write to {}", quoted_text(output));
  const auto files = codecs::open_output(output, job_.size(), job_.settings.files);
  for (int i = 0; i < job_.size(); ++i) {
    ops::Picture& picture = job_.picture(i);
    exec::Executor& engine = executor();
    PictureInfo info = ops::result_info(picture, job_.settings);
    info.layout = files->layout_for(info);
    const std::unique_ptr<RowSink> sink = files->add(info);
    engine.run(ops::result_pixels(picture, info.layout), {.sink = sink.get()});
    job_.release(i);
  }
  files->commit();
  finish();
}

Image Run::to_image() {
  ops::Picture& picture = only_picture();
  PictureInfo info = ops::result_info(picture, job_.settings);
  job_.settings.limits().check_memory(info.layout.row_bytes() * info.layout.height, "the result");
  Image image(info.layout);
  image.metadata() = std::move(info.metadata);
  to_band(Band::borrow(image.view()));
  return image;
}

void Run::to_band(const Band& whole) {
  const MutableImageView& output = whole.view;
  ops::Picture& picture = only_picture();
  Layout layout = ops::result_info(picture, job_.settings).layout;
  layout.type = output.layout.type;
  if (output.layout != layout) {
    fail_usage("the output is {}, but the result is {}", plan::describe(output.layout),
               plan::describe(layout));
  }
  executor().run(ops::result_pixels(picture, layout), {.whole = &whole});
  finish();
}

exec::Executor& Run::executor() {
  if (!executor_) {
    const Stopwatch opening;
    const int threads = job_.settings.files.threads;
    device_ = exec::choose_device(options_.device, threads);
    report_.open_device_ms = opening.elapsed_ms();
    executor_.emplace(exec::PassContext{*device_.backend, job_.settings.limits(), threads,
                                        options_.band_rows,
                                        options_.report != nullptr ? &report_ : nullptr});
  }
  return *executor_;
}

ops::Picture& Run::only_picture() {
  if (job_.size() != 1) {
    fail_usage("the pipeline gives {} pictures, where memory takes one", job_.size());
  }
  return job_.picture(0);
}

void Run::finish() {
  job_.commit();
  if (options_.report == nullptr) return;
  report_.device = executor_ ? device_.backend->name() : "none";
  report_.reason = executor_ ? device_.reason : "no pixel was needed";
  report_.total_ms = stopwatch_.elapsed_ms();
  *options_.report = std::move(report_);
}

}  // namespace pixwind
