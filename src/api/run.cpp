#include "api/run.h"

#include "core/fail.h"
#include "core/text.h"

namespace pixwind {

Run::Run(const RunOptions& options) : options_(options) {
  if (options.band_rows < 0) fail_usage("band_rows cannot be negative");
  job_.settings.files.threads = exec::choose_threads(options.threads);
  job_.measurer = [this]() -> plan::Measurer& { return executor(); };
  job_.settings.files.warn = [this](const std::string& message) {
    const std::lock_guard lock(warning_mutex_);
    if (options_.on_warning) options_.on_warning(message);
  };
}

void Run::write_files(const std::string& output) {
  if (job_.pictures.empty()) fail_usage("no input file to write to {}", quoted_text(output));
  const auto files =
      codecs::open_output(output, static_cast<int>(job_.pictures.size()), job_.settings.files);
  exec::Executor& engine = executor();
  for (ops::Picture& picture : job_.pictures) {
    PictureInfo info = ops::result_info(picture, job_.settings);
    info.layout = files->layout_for(info);
    const std::unique_ptr<RowSink> sink = files->add(info);
    engine.run(ops::result_pixels(picture, info.layout), {.sink = sink.get()});
    picture = {};  // a long list is never in memory at once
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
                                        options_.report != nullptr ? &report_.passes : nullptr});
  }
  return *executor_;
}

ops::Picture& Run::only_picture() {
  if (job_.pictures.size() != 1) {
    fail_usage("the pipeline gives {} pictures, where memory takes one", job_.pictures.size());
  }
  return job_.pictures[0];
}

void Run::finish() {
  if (options_.report == nullptr) return;
  report_.device = device_.backend->name();
  report_.reason = device_.reason;
  report_.total_ms = stopwatch_.elapsed_ms();
  *options_.report = std::move(report_);
}

}  // namespace pixwind
