#include "api/run.h"

#include <algorithm>

#include "api/step.h"
#include "base/fail.h"

namespace pixwind {

Run::Run(const RunOptions& options, int files_at_once)
    : options_(options),
      files_at_once_(files_at_once),
      watch_(options),
      journal_(options.report != nullptr ? &report_ : nullptr, options.time_steps),
      job_([this]() -> plan::Evaluator& { return executor(); },
           [this](const std::string& text) {
             has_warned_ = true;
             if (options_.on_warning) options_.on_warning(text);
           }) {
  if (options.band_rows < 0) fail_usage("band_rows cannot be negative");
  job_.settings.files.threads = choice::choose_threads(options.threads);
  job_.settings.set_limits(job_.settings.limits());
  job_.settings.files.like_magick = options.like_magick;
}

std::vector<std::string> Run::names_of(const Inputs& inputs) {
  std::vector<std::string> names;
  for (const Input& input : inputs) {
    if (const auto* name = std::get_if<std::string>(&input.state_->source)) names.push_back(*name);
  }
  return names;
}

void Run::settle_device(const Inputs& inputs) {
  follow_device_images(inputs);
  if (resident_device_.empty()) resident_device_ = choice::choose_home(device_request());
}

void Run::follow_device_images(const Inputs& inputs) {
  for (const Input& input : inputs) {
    const auto* pixels = input.state_->pixels();
    if (pixels == nullptr || pixels->device.empty()) continue;
    if (!resident_device_.empty() && resident_device_ != pixels->device) {
      fail_usage("one picture is on {} and another on {}; download one of them", resident_device_,
                 pixels->device);
    }
    resident_device_ = pixels->device;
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

void Run::take_findings(int index) {
  if (const auto page = std::exchange(job_.peek(index).page_findings, {})) {
    // Pages are finished in any order.
    const auto later = std::ranges::upper_bound(report_.pages, index, {}, &PageFindings::page);
    report_.pages.insert(later, *page)->page = index;
  }
  for (const std::string& finding : std::exchange(job_.peek(index).findings, {})) {
    report_.findings.push_back(job_.size() > 1 ? fmt::format("page {}: {}", index, finding)
                                               : finding);
  }
}

choice::DeviceRequest Run::device_request() {
  std::optional<double> repeats = options_.runs_to_come;
  // Each run to come is taken to have as many pages for this thread as this one has.
  if (repeats) repeats = (*repeats + 1) * pages_in_turn_ - 1;
  return {options_.device,  job_.settings.files.threads,
          repeats,          [this](const std::string& text) { job_.hint(text); },
          resident_device_, files_at_once_};
}

exec::Executor& Run::executor() {
  const std::lock_guard lock(opening_mutex_);
  if (!executor_) {
    const Stopwatch opening;
    device_ = choice::choose_device(device_request());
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
