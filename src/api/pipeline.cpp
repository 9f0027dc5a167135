#include "pixwind/pipeline.h"

#include <algorithm>

#include "api/run.h"
#include "ops/command.h"
#include "ops/comparing.h"
#include "ops/escapes.h"
#include "ops/inputs.h"
#include "ops/outputs.h"

namespace pixwind {

struct Pipeline::Step : ops::Command {};

namespace {

// Applies the steps, with `add_input`, if given, after any settings that they begin with.
template <class Steps>
void apply_steps(const Steps& steps, ops::Job& job, const ops::Action& add_input) {
  const ops::Command input{.action = add_input};
  std::vector<const ops::Command*> commands;
  commands.reserve(steps.size() + 1);
  for (const auto& step : steps) commands.push_back(step.get());
  if (add_input)
    commands.insert(std::ranges::find_if_not(commands, &ops::Command::is_setting), &input);
  ops::apply_commands(commands, job);
}

void deliver(Run& run, const std::string& output) {
  if (ops::prepare_output(output, run.job())) {
    run.write_files(output);
  } else {
    run.finish();
  }
}

ops::Action add_view(const ImageView& view, const Metadata& metadata) {
  check_view(view, "input");
  return [&](ops::Job& job) { job.add(Band::borrow(view), metadata); };
}

bool may_overlap(const ImageView& a, const ImageView& b) {
  const auto begins_before_end = [](const ImageView& first, const ImageView& second) {
    const std::less<> before;
    return before(
        std::min(first.row(0), first.row(first.layout.height - 1)),
        std::max(second.row(0), second.row(second.layout.height - 1)) + second.layout.row_bytes());
  };
  return begins_before_end(a, b) && begins_before_end(b, a);
}

}  // namespace

Pipeline::Pipeline(std::string_view options) {
  append(ops::split_words(options));
}

Pipeline Pipeline::from_words(const std::vector<std::string>& words) {
  return Pipeline().append(words);
}

Pipeline& Pipeline::append(const std::vector<std::string>& words) {
  std::vector<std::shared_ptr<const Step>> added;
  for (ops::Words rest = words; !rest.empty();) {
    added.push_back(std::make_shared<const Step>(Step{ops::take_command(rest)}));
  }
  steps_.insert(steps_.end(), added.begin(), added.end());
  return *this;
}

Pipeline& Pipeline::read(const std::string& input) {
  steps_.push_back(std::make_shared<const Step>(Step{ops::input_command(input)}));
  return *this;
}

void Pipeline::run(const std::string& input, const std::string& output,
                   const RunOptions& options) const {
  Run run(options);
  apply_steps(steps_, run.job(), ops::input_command(input).action);
  deliver(run, output);
}

void Pipeline::write(const std::string& output, const RunOptions& options) const {
  Run run(options);
  apply_steps(steps_, run.job(), {});
  deliver(run, output);
}

Image Pipeline::run(const ImageView& input, const RunOptions& options) const {
  Run run(options);
  apply_steps(steps_, run.job(), add_view(input, {}));
  return run.to_image();
}

Image Pipeline::run(const Image& input, const RunOptions& options) const {
  Run run(options);
  apply_steps(steps_, run.job(), add_view(input.view(), input.metadata()));
  return run.to_image();
}

void Pipeline::run(const ImageView& input, const MutableImageView& output,
                   const RunOptions& options) const {
  check_view(input, "input");
  check_view(output, "output");
  Image copy;
  if (may_overlap(input, output)) {
    copy = Image(input.layout);
    copy_rows(input, copy.mutable_view());
  }
  Run run(options);
  apply_steps(steps_, run.job(), add_view(copy.view().data != nullptr ? copy.view() : input, {}));
  run.to_band(Band::borrow(output));
}

std::vector<Description> Pipeline::describe(const RunOptions& options) const {
  Run run(options);
  ops::Job& job = run.job();
  apply_steps(steps_, job, {});
  const bool decodes = job.settings.ping == false;
  std::vector<Description> descriptions;
  for (int i = 0; i < job.size(); ++i) {
    ops::Picture& picture = job.peek(i);
    descriptions.push_back(ops::describe({picture, job.settings, job, i, job.size()}));
    for (codecs::ExifField& field : ops::exif_of(picture)) {
      descriptions.back().exif[field.name] = std::move(field.value);
    }
    if (!decodes) job.release(i);
  }
  decodes ? run.write_files("null:") : run.finish();
  return descriptions;
}

std::string Pipeline::identify(const RunOptions& options) const {
  Run run(options);
  ops::Job& job = run.job();
  apply_steps(steps_, job, {});
  const bool decodes = job.settings.ping == false;
  std::string text = ops::describe_list(job, ops::Reading::Header, decodes);
  decodes ? run.write_files("null:") : run.finish();
  return text;
}

Comparison Pipeline::compare(const std::string& difference, const RunOptions& options) const {
  Run run(options);
  ops::Job& job = run.job();
  apply_steps(steps_, job, {});
  if (job.size() != 2) {
    fail_usage("compare takes two pictures, not {}{}", job.size(),
               job.size() > 2 ? "; choose pages as in scan.tif[0]" : "");
  }
  ops::Picture& first = job.peek(0);
  const ops::Picture& second = job.peek(1);
  Comparison comparison = ops::compare(first, second, job.settings, job.evaluator());
  job.list().pop_back();
  if (difference.empty() || ops::after_prefix(difference, "null")) job.list().clear();
  deliver(run, difference.empty() ? "null:" : difference);
  return comparison;
}

std::vector<std::string> Pipeline::words() const {
  std::vector<std::string> all;
  for (const auto& step : steps_) all.insert(all.end(), step->words.begin(), step->words.end());
  return all;
}

Image read_image(const std::string& input) {
  const RunOptions options{.device = "cpu"};
  Run run(options);
  run.job().add(std::move(codecs::open_input(input, run.job().settings.files)[0]));
  return run.to_image();
}

void write_image(const std::string& output, const ImageView& image, const Metadata& metadata) {
  const RunOptions options{.device = "cpu"};
  Run run(options);
  add_view(image, metadata)(run.job());
  run.write_files(output);
}

}  // namespace pixwind
