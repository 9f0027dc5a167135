#include "api/run.h"

#include "core/fail.h"
#include "core/parallel.h"
#include "core/text.h"
#include "exec/holding.h"
#include "exec/turns.h"

namespace pixwind {

void check_view(const ImageView& view, std::string_view name) {
  check_layout(view.layout);
  const int alignment = sample_bytes(view.layout.type);
  if (view.data == nullptr) fail_usage("the {} view has no data", name);
  if (view.layout.height > 1 && std::abs(view.stride_bytes) < view.layout.row_bytes()) {
    fail_usage("the {} view's stride of {} bytes is shorter than its rows of {}", name,
               view.stride_bytes, view.layout.row_bytes());
  }
  if (reinterpret_cast<std::uintptr_t>(view.data) % alignment != 0 ||
      view.stride_bytes % alignment != 0) {
    fail_usage("the {} view's rows are not aligned to its {}-byte samples", name, alignment);
  }
}

Run::Run(const RunOptions& options)
    : options_(options),
      journal_(options.report != nullptr ? &report_ : nullptr, options.time_steps),
      job_([this]() -> plan::Evaluator& { return executor(); }, options.on_warning) {
  if (options.band_rows < 0) fail_usage("band_rows cannot be negative");
  job_.settings.files.threads = exec::choose_threads(options.threads);
}

void Run::write_files(const std::string& output) {
  constexpr int kMostPagesAtOnce = 8;  // each may be held whole, and more than once
  if (job_.size() == 0) fail_usage("no input file to write to {}", quoted_text(output));
  const auto files = codecs::open_output(output, job_.size(), job_.settings.files);
  const int at_once = std::min({job_.size(), job_.settings.files.threads, kMostPagesAtOnce});
  pages_in_turn_ = std::max(1, job_.size() / at_once);
  std::optional<exec::Admission> admission;
  // Some codecs hold a picture whole: the input's, and the output's.
  if (options_.runs_to_come)
    admission.emplace(2 * job_.largest_input_bytes(), job_.settings.limits());
  if (at_once > 1 && !job_.has_frames()) {
    write_side_by_side(*files, at_once);
  } else {
    for (int i = 0; i < job_.size(); ++i) write_in_turn(*files, i);
  }
  files->commit();
  finish();
}

void Run::write_in_turn(codecs::Output& files, int index) {
  ops::Picture& picture = job_.picture(index);
  exec::Executor& engine = executor();
  PictureInfo info = ops::result_info(picture, job_.settings);
  info.layout = files.layout_for(info);
  const std::unique_ptr<RowSink> sink = files.add(info);
  engine.run(ops::result_pixels(picture, info.layout), {.sink = sink.get()});
  take_findings(index);
  job_.release(index);
}

// Each thread computes a page into memory, and then waits for its turn to encode it. Errors too
// wait for their turn, so that it is always the first bad page that is reported.
void Run::write_side_by_side(codecs::Output& files, int at_once) {
  constexpr std::int64_t kLargestPageBytes = 32 << 20;  // a larger one streams, in its turn
  exec::Turns turns;
  parallel_for(job_.size(), at_once, [&](int index, int /*slot*/) {
    std::exception_ptr error;
    try {
      ops::Picture& picture = job_.picture(index);
      const Layout layout = ops::result_info(picture, job_.settings).layout;
      // Another format may want the samples otherwise, and must then not find them rounded.
      const bool is_exact = layout.type == picture.layout().type;
      if (is_exact &&
          layout.row_bytes() * layout.height <=
              std::min(kLargestPageBytes, job_.settings.limits().memory_bytes / at_once)) {
        picture.node = executor().compute(picture.node);
      }
    } catch (...) {
      error = std::current_exception();
    }
    turns.take(index, [&] {
      if (error) std::rethrow_exception(error);
      write_in_turn(files, index);
    });
  });
}

void Run::take_findings(int index) {
  for (const std::string& finding : std::exchange(job_.peek(index).findings, {})) {
    report_.findings.push_back(job_.size() > 1 ? fmt::format("page {}: {}", index, finding)
                                               : finding);
  }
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
  take_findings(0);
  finish();
}

exec::Executor& Run::executor() {
  const std::lock_guard lock(opening_mutex_);
  if (!executor_) {
    const Stopwatch opening;
    const int threads = job_.settings.files.threads;
    std::optional<double> repeats = options_.runs_to_come;
    if (repeats) repeats = (*repeats + 1) * pages_in_turn_ - 1;
    device_ = exec::choose_device(
        {options_.device, threads, repeats, [this](const std::string& text) { job_.hint(text); }});
    journal_.add_event("open the device", opening);
    report_.open_device_ms = opening.elapsed_ms();
    executor_.emplace(exec::PassContext{*device_.backend, job_.settings.limits(), journal_, threads,
                                        options_.band_rows});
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
  report_.reason = executor_ ? device_.reason() : "no pixel was needed";
  report_.total_ms = stopwatch_.elapsed_ms();
  *options_.report = std::move(report_);
}

}  // namespace pixwind
