#include "pixwind/pipeline.h"

#include <algorithm>

#include "api/run.h"
#include "ops/command.h"

namespace pixwind {

struct Pipeline::Step : ops::Command {};

namespace {

// Applies the steps, with `add_input` after any settings that they begin with.
template <class Steps>
void apply_steps(const Steps& steps, ops::Job& job, const ops::Action& add_input) {
  auto step = steps.begin();
  for (; step != steps.end() && (*step)->is_setting(); ++step) (*step)->apply(job);
  add_input(job);
  for (; step != steps.end(); ++step) (*step)->apply(job);
}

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
  run.write_files(output);
}

void Pipeline::write(const std::string& output, const RunOptions& options) const {
  Run run(options);
  apply_steps(steps_, run.job(), [](ops::Job&) {});
  run.write_files(output);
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
