#include "api/run.h"

#include <algorithm>

#include "api/step.h"
#include "codecs/formats.h"
#include "core/fail.h"
#include "core/parallel.h"
#include "core/system.h"
#include "core/text.h"
#include "exec/holding.h"
#include "exec/turns.h"
#include "ops/outputs.h"
#include "ops/seeds.h"
#include "plan/planner.h"

namespace pixwind {
namespace {

bool may_overlap(const ImageView& a, const ImageView& b) {
  const auto begins_before_end = [](const ImageView& first, const ImageView& second) {
    const std::less<> before;
    return before(
        std::min(first.row(0), first.row(first.layout.height - 1)),
        std::max(second.row(0), second.row(second.layout.height - 1)) + second.layout.row_bytes());
  };
  return begins_before_end(a, b) && begins_before_end(b, a);
}

std::int64_t bytes_of(const Layout& picture) {
  return picture.row_bytes() * picture.height;
}

// A plan that is kept does not free the pictures between its segments until the last is done.
bool holds_much(const plan::Segment& segment) {
  constexpr std::int64_t kLargestBytes = 4 << 20;
  return segment.held_in && bytes_of(segment.layout()) > kLargestBytes;
}

void check_output(const Layout& output, Layout result) {
  result.type = output.type;
  if (output == result) return;
  fail_usage("the output is {}, but the result is {}", plan::describe(output),
             plan::describe(result));
}

// A forked child leaves a device's memory alone: the driver would wait for threads that it lacks.
std::shared_ptr<const Band> kept_by_this_process(Band band) {
  return {new Band(std::move(band)), [process = system::process_id()](const Band* kept) {
            if (!kept->device || process == system::process_id()) delete kept;
          }};
}

}  // namespace

Run::Run(const RunOptions& options)
    : options_(options),
      watch_(options),
      journal_(options.report != nullptr ? &report_ : nullptr, options.time_steps),
      job_([this]() -> plan::Evaluator& { return executor(); },
           [this](const std::string& text) {
             has_warned_ = true;
             if (options_.on_warning) options_.on_warning(text);
           }) {
  if (options.band_rows < 0) fail_usage("band_rows cannot be negative");
  job_.settings.files.threads = exec::choose_threads(options.threads);
}

void Run::settle_device(const Inputs& inputs) {
  follow_device_images(inputs);
  if (home_.empty()) home_ = exec::choose_home(device_request());
}

void Run::follow_device_images(const Inputs& inputs) {
  for (const Input& input : inputs) {
    const auto* pixels = input.state_->pixels();
    if (pixels == nullptr || pixels->device.empty()) continue;
    if (!home_.empty() && home_ != pixels->device) {
      fail_usage("one picture is on {} and another on {}; download one of them", home_,
                 pixels->device);
    }
    home_ = pixels->device;
  }
}

void Run::apply(const Pipeline& pipeline, const Inputs& inputs) {
  follow_device_images(inputs);
  const ops::Command reading{.action = [&](ops::Job& job) {
    for (const Input& input : inputs) {
      const std::shared_ptr<Source> place = input.state_->add_to(job);
      if (place)
        slots_.push_back({place->whole.view.layout, input.state_->pixels()->metadata, place});
    }
  }};
  std::vector<const ops::Command*> commands;
  commands.reserve(pipeline.steps_.size() + 1);
  for (const auto& step : pipeline.steps_) commands.push_back(step.get());
  commands.insert(std::ranges::find_if_not(commands, &ops::Command::is_setting), &reading);
  ops::apply_commands(commands, job_);
}

void Run::apply_or_recall(const Pipeline& pipeline, const Inputs& inputs) {
  std::vector<const detail::InputState::Pixels*> given;
  given.reserve(inputs.size());
  for (const Input& input : inputs) given.push_back(input.state_->pixels());
  if (!pipeline.recipes_ || std::ranges::count(given, nullptr) > 0) return apply(pipeline, inputs);

  if ((recipe_ = pipeline.recipes_->take(given))) {
    follow_device_images(inputs);
    codecs::FileSettings& settings = job_.settings.files;
    settings.limits = recipe_->limits;
    settings.threads =
        static_cast<int>(std::clamp<std::int64_t>(settings.limits.threads, 1, settings.threads));
  } else {
    const std::uint64_t seeds = ops::fresh_seeds_drawn();
    apply(pipeline, inputs);
    only_recipe();
    // The next run must be told the same, and do the same, without the operators.
    if (executor_ || has_warned_ || !job_.uncommitted.empty() || !report_.findings.empty() ||
        ops::fresh_seeds_drawn() != seeds || !pipeline.inputs().empty()) {
      return;
    }
  }
  recipes_ = pipeline.recipes_;
}

void Run::to_file(const std::string& output) {
  if (ops::prepare_output(output, job_)) {
    write(*codecs::open_output(output, job_.size(), job_.settings.files));
  }
  finish();
}

std::vector<std::uint8_t> Run::to_bytes(std::string_view format) {
  std::vector<std::uint8_t> contents;
  const auto file = codecs::open_memory_output(format, job_.size(), job_.settings.files, contents);
  const codecs::Format* known = format.empty()
                                    ? codecs::find_format(job_.peek(0).metadata.origin.format)
                                    : codecs::find_format(to_lower(format));
  if (job_.size() > 1 && known != nullptr && !known->holds_pages) {
    fail_usage("the pipeline gives {} pictures, and a {} holds one", job_.size(), known->name);
  }
  ops::suit_to_format(known != nullptr ? known->id : FileFormat::None, "output", job_);
  write(*file);
  finish();
  return contents;
}

void Run::write(codecs::Output& files) {
  constexpr int kMostPagesAtOnce = 8;  // each may be held whole, and more than once
  const int at_once = std::min({job_.size(), job_.settings.files.threads, kMostPagesAtOnce});
  pages_in_turn_ = std::max(1, job_.size() / at_once);
  watch_.expect(job_.size());
  std::optional<exec::Admission> admission;
  // Some codecs hold a picture whole: the input's, and the output's.
  if (options_.runs_to_come)
    admission.emplace(2 * job_.largest_input_bytes(), job_.settings.limits());
  if (at_once > 1 && !job_.has_frames()) {
    write_side_by_side(files, at_once);
  } else {
    for (int i = 0; i < job_.size(); ++i) write_in_turn(files, i);
  }
  watch_.finish();
  files.commit();
}

void Run::write_in_turn(codecs::Output& files, int index) {
  ops::Picture& picture = job_.picture(index);
  exec::Executor& engine = executor();
  PictureInfo info = ops::result_info(picture, job_.settings);
  info.layout = files.layout_for(info);
  const std::unique_ptr<RowSink> sink = files.add(info);
  engine.run(ops::result_pixels(picture, info.layout), {.sink = sink.get(), .progress = 1});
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

detail::Recipe& Run::only_recipe() {
  watch_.expect(1);
  if (recipe_) return *recipe_;
  if (job_.size() != 1) {
    fail_usage("the pipeline gives {} pictures, where memory takes one", job_.size());
  }
  PictureInfo info = ops::result_info(job_.picture(0), job_.settings);
  take_findings(0);
  recipe_ = std::make_unique<detail::Recipe>(detail::Recipe{
      std::move(slots_), std::move(job_.peek(0)), std::move(info), job_.settings.limits()});
  return *recipe_;
}

void Run::to_band(const Band& whole) {
  detail::Recipe& recipe = only_recipe();
  const Layout& layout = whole.view.layout;
  check_output(layout, recipe.result.layout);
  const exec::Destination to{.whole = &whole, .progress = 1};
  exec::Executor& engine = executor();
  if (!recipe.plan || recipe.plan->segments().back().layout() != layout) {
    std::vector<plan::Segment> segments =
        plan::make_plan(ops::result_pixels(recipe.picture, layout));
    if (!recipes_ || std::ranges::any_of(segments, holds_much)) {
      engine.run(std::move(segments), to);
      return finish();
    }
    recipe.plan = std::make_unique<exec::KeptPlan>(std::move(segments));
  }
  // A report tells of this run alone, and a program counts all of its own.
  const bool takes_programs = device_.cpu && !journal_.is_kept();
  engine.run(recipe.plan->segments(), to,
             takes_programs ? recipe.plan->programs_for(device_.cpu)
                            : std::span<const std::unique_ptr<Program>>());
  finish();
  recipes_->keep(std::move(recipe_));
}

Image Run::allocate_result(const PictureInfo& info) const {
  job_.settings.limits().check_memory(bytes_of(info.layout), "the result");
  Image image(info.layout);
  image.metadata() = info.metadata;
  return image;
}

Image Run::to_image() {
  Image image = allocate_result(only_recipe().result);
  to_band(Band::borrow(image.view()));
  return image;
}

std::vector<Image> Run::to_images() {
  watch_.expect(job_.size());
  std::vector<Image> images;
  std::int64_t bytes = 0;
  for (int i = 0; i < job_.size(); ++i) {
    ops::Picture& picture = job_.picture(i);
    const PictureInfo info = ops::result_info(picture, job_.settings);
    job_.settings.limits().check_memory(bytes += bytes_of(info.layout), "the results");
    const Band whole = Band::borrow(images.emplace_back(allocate_result(info)).view());
    executor().run(ops::result_pixels(picture, info.layout), {.whole = &whole, .progress = 1});
    take_findings(i);
    job_.release(i);
  }
  finish();
  return images;
}

void Run::to_view(const Pipeline::ViewProvider& provide) {
  const detail::Recipe& recipe = only_recipe();
  const MutableImageView output = provide(recipe.result.layout);
  check_view(output, "output");
  check_output(output.layout, recipe.result.layout);
  const auto overlaps = [&](const detail::Recipe::Slot& slot) {
    const Band& input = slot.source->whole;
    return !input.device && may_overlap(input.view, output);
  };
  if (std::ranges::none_of(recipe.slots, overlaps)) return to_band(Band::borrow(output));
  const Band apart = Band::allocate(output.layout, {0, output.layout.height});
  to_band(apart);
  copy_rows(apart.view, output);
}

DeviceImage Run::to_device() {
  const PictureInfo& info = only_recipe().result;
  job_.settings.limits().check_memory(bytes_of(info.layout), "the result");
  DeviceImage image;
  image.layout_ = info.layout;
  image.metadata_ = info.metadata;
  image.device_ = home_;
  executor();
  const Band whole = device_.backend->allocate(info.layout, {0, info.layout.height});
  to_band(whole);
  image.pixels_ = kept_by_this_process(whole);
  return image;
}

exec::DeviceRequest Run::device_request() {
  std::optional<double> repeats = options_.runs_to_come;
  if (repeats) repeats = (*repeats + 1) * pages_in_turn_ - 1;
  return {options_.device, job_.settings.files.threads, repeats,
          [this](const std::string& text) { job_.hint(text); }, home_};
}

exec::Executor& Run::executor() {
  const std::lock_guard lock(opening_mutex_);
  if (!executor_) {
    const Stopwatch opening;
    device_ = exec::choose_device(device_request());
    journal_.add_event("open the device", opening);
    report_.open_device_ms = opening.elapsed_ms();
    executor_.emplace(exec::PassContext{*device_.backend, job_.settings.limits(), journal_,
                                        job_.settings.files.threads, options_.band_rows});
  }
  return *executor_;
}

void Run::finish() {
  watch_.finish();
  job_.commit();
  if (options_.report == nullptr) return;
  report_.device = executor_ ? device_.backend->name() : "none";
  report_.reason = executor_ ? device_.reason() : "no pixel was needed";
  report_.total_ms = stopwatch_.elapsed_ms();
  *options_.report = std::move(report_);
}

}  // namespace pixwind
