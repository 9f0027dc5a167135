#include "pixwind/window.h"

#include <algorithm>
#include <set>

#include "api/run.h"
#include "base/fail.h"
#include "choice/devices.h"
#include "ops/job/command.h"
#include "plan/planner.h"
#include "plan/window.h"

namespace pixwind {

struct WindowPlan::Planned {
  Layout picture;
  Metadata metadata;  // of the result
  plan::WholePlan whole;
};

namespace {

[[noreturn]] void refuse_windows(std::string_view need) {
  fail_usage("{}, so it cannot run in chunks", need);
}

// Notes the segments that an executor would run, in place of running them. It only reads files.
class SegmentRecorder final : public exec::Executor {
 public:
  explicit SegmentRecorder(const Executor& host) : Executor(host), host_(host) {}

  void record(const plan::NodePtr& picture) {
    for (plan::Segment& segment : plan::make_plan(picture)) {
      for (const plan::Step& step : std::span(segment.steps).first(segment.input_count())) {
        const std::shared_ptr<Source>& source = std::get<plan::Input>(step.primitive).source;
        if (source->stream) host_.compute(plan::input(source, step.layout));
      }
      segments.push_back(std::move(segment));
    }
  }

  plan::NodePtr compute(const plan::NodePtr& picture) override {
    if (std::holds_alternative<plan::Input>(picture->primitive)) return host_.compute(picture);
    record(picture);
    segments.back().held_in = std::make_shared<Source>();
    return std::make_shared<const plan::Node>(plan::Node{
        plan::Input{segments.back().held_in}, picture->layout, {}, picture->unit_floats});
  }

  plan::Tally tally(const plan::NodePtr& /*picture*/) override {
    refuse_windows("needs statistics of the whole picture");
  }

  Band fetch(const plan::NodePtr& /*picture*/, std::string_view /*purpose*/) override {
    refuse_windows("needs the whole picture in one place");
  }

  plan::NodePtr on_host(const plan::NodePtr& /*picture*/, plan::HostStep /*step*/) override {
    refuse_windows("needs the whole picture in one place");
  }

  std::vector<plan::Segment> segments;

 private:
  Executor host_;
};

void check_gathers(const plan::NodePtr& picture, std::set<plan::NodePtr>& seen) {
  if (!seen.insert(picture).second) return;
  if (!plan::works_in_windows(picture->primitive))
    refuse_windows("reads from all over the picture");
  for (const plan::NodePtr& input : picture->inputs) check_gathers(input, seen);
}

// `after_operators`, if given, is done to each picture as part of every operator.
ops::Picture& build_result(const Pipeline& pipeline, const ops::Picture& picture, ops::Job& job,
                           const ops::Job::Change& after_operators = {}) {
  const std::vector<std::string> words = pipeline.words();
  std::vector<ops::Command> commands;
  for (ops::Words rest = words; !rest.empty();) {
    ops::Command& command = commands.emplace_back(ops::take_command(rest));
    if (after_operators && command.option != nullptr &&
        command.option->kind == ops::Kind::Operator) {
      command.action = [&, action = command.action](ops::Job& own) {
        action(own);
        own.for_each(after_operators);
      };
    }
  }
  commands.insert(std::ranges::find_if_not(commands, &ops::Command::is_setting),
                  {.action = [&](ops::Job& own) { own.add(picture); }});
  std::vector<const ops::Command*> pointers(commands.size());
  std::ranges::transform(commands, pointers.begin(), [](const auto& command) { return &command; });
  ops::apply_commands(pointers, job);
  if (job.size() != 1) refuse_windows(fmt::format("the pipeline gives {} pictures", job.size()));
  return job.picture(0);
}

bool is_all_in_windows(const plan::Segment& segment) {
  return std::ranges::all_of(segment.steps, plan::works_in_windows, &plan::Step::primitive);
}

Rect checked_window(const Rectangle& window, const Layout& result) {
  const auto [x, y, width, height] = window;
  if (x < 0 || y < 0 || width < 1 || height < 1 || width > result.width - x ||
      height > result.height - y) {
    fail_usage("the window {}x{}{:+}{:+} is empty, or not inside the result's {}x{}", width, height,
               x, y, result.width, result.height);
  }
  return {{x, x + width}, {y, y + height}};
}

}  // namespace

WindowPlan::WindowPlan(const Pipeline& pipeline, const Layout& picture, const Metadata& metadata) {
  check_layout(picture);
  const RunOptions on_cpu{.device = "cpu"};
  Run host(on_cpu);
  SegmentRecorder recorder(host.executor());
  const auto evaluator = [&]() -> plan::Evaluator& { return recorder; };
  const auto absent = std::make_shared<Source>();
  const ops::Picture input =
      ops::picture_of(plan::input(absent, picture), sample_bits(picture.type), metadata);

  ops::Job job(evaluator);
  ops::Picture& result = build_result(pipeline, input, job);
  PictureInfo info = ops::result_info(result, job.settings);
  recorder.record(ops::result_pixels(result, info.layout));
  if (!std::ranges::all_of(recorder.segments, is_all_in_windows)) {
    // A plan does not know its options. Building it again with a check after each one finds it.
    std::set<plan::NodePtr> seen;
    ops::Job again(evaluator);
    build_result(pipeline, input, again,
                 [&](ops::Picture& each, const ops::Settings&) { check_gathers(each.node, seen); });
    refuse_windows("the pipeline reads from all over the picture");
  }
  planned_ = std::make_shared<const Planned>(
      Planned{picture, std::move(info.metadata), {std::move(recorder.segments), absent}});
}

const Layout& WindowPlan::result_layout() const {
  return planned_->whole.layout();
}

Rectangle WindowPlan::input_for(const Rectangle& window) const {
  const auto [x, y] = planned_->whole.input_for(checked_window(window, result_layout()));
  return {x.begin, y.begin, x.size(), y.size()};
}

Image WindowPlan::run(const Rectangle& window, const ImageView& input,
                      const RunOptions& options) const {
  const Layout& result = result_layout();
  const Rectangle part = input_for(window);
  const Layout needed{part.width, part.height, planned_->picture.channels, planned_->picture.type};
  check_view(input, "input");
  if (input.layout != needed) {
    fail_usage("the input is {}, but the window needs {}", plan::describe(input.layout),
               plan::describe(needed));
  }
  RunOptions own = options;
  if (2 * window.width < result.width && choice::leaves_choice(own.device)) own.device = "cpu";
  Run run(own);
  Image image({window.width, window.height, result.channels, result.type});
  image.metadata() = planned_->metadata;
  const Band whole = Band::borrow(image.view());
  run.executor().run(planned_->whole.cut(checked_window(window, result), Band::borrow(input)),
                     {.whole = &whole});
  run.finish();
  return image;
}

}  // namespace pixwind
