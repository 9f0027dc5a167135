#include "exec/executor.h"

#include <set>

#include "base/fail.h"
#include "exec/holding.h"
#include "exec/host_step.h"
#include "plan/planner.h"

namespace pixwind::exec {
namespace {

double weight_of(const plan::Segment& segment) {
  return 1 + segment.cost({{0, segment.layout().width}, {0, segment.layout().height}});
}

}  // namespace

void Executor::run(const plan::NodePtr& picture, const Destination& to) {
  run(plan::make_plan(picture), to);
}

void Executor::run(std::vector<plan::Segment> segments, const Destination& to,
                   std::span<const std::unique_ptr<Program>> programs) {
  std::set<const Source*> seen;  // a stream can be read only once
  for (const plan::Segment& segment : segments) {
    for (const plan::Step& step : std::span(segment.steps).first(segment.input_count())) {
      const std::shared_ptr<Source>& source = std::get<plan::Input>(step.primitive).source;
      if (!seen.insert(source.get()).second) hold_stream(source, step.layout, context_);
    }
  }

  double weight = 0;
  if (segments.size() > 1) {
    for (const plan::Segment& segment : segments) weight += weight_of(segment);
  }

  // Moving each segment away lets go of the pictures that no later one reads.
  for (std::size_t i = 0; i < segments.size(); ++i) {
    plan::Segment& segment = segments[i];
    const std::shared_ptr<Source> held = segment.held_in;
    if (held) held->whole = allocate_whole(segment.layout());
    Destination own = held ? Destination{.whole = &held->whole} : to;
    own.progress = segments.size() > 1 ? to.progress * weight_of(segment) / weight : to.progress;
    run_pass(std::move(segment), own, context_, programs.empty() ? nullptr : programs[i].get());
  }
}

plan::NodePtr Executor::hold(const plan::NodePtr& picture) {
  const bool is_cheap = std::holds_alternative<plan::Point>(picture->primitive) ||
                        std::holds_alternative<plan::Unpack>(picture->primitive);
  if (!is_cheap || picture->inputs.size() != 1) return compute(picture);
  // Its input is often a quarter of the size, and running it again costs less than the memory.
  plan::Node held = *picture;
  held.inputs[0] = hold(picture->inputs[0]);
  return std::make_shared<const plan::Node>(std::move(held));
}

plan::NodePtr Executor::compute(const plan::NodePtr& picture) {
  if (const auto* input = std::get_if<plan::Input>(&picture->primitive)) {
    hold_stream(input->source, picture->layout, context_);
    return picture;
  }
  const auto source = std::make_shared<Source>(Source{.whole = allocate_whole(picture->layout)});
  run(picture, {.whole = &source->whole});
  return std::make_shared<const plan::Node>(
      plan::Node{plan::Input{source}, picture->layout, {}, picture->unit_floats});
}

plan::Tally Executor::tally(const plan::NodePtr& picture) {
  if (1.0 * picture->layout.width * picture->layout.height >= 0x1p32) {
    fail(ErrorCode::Limit, "statistics need a picture of fewer than 4294967296 pixels");
  }
  if (picture->layout.type == SampleType::Bit) return tally(levels_as(picture, SampleType::U8));
  const std::unique_ptr<Counter> counter = context_.backend.start_tally(picture->layout);
  run(picture, {.counter = counter.get()});
  return counter->finish();
}

Band Executor::fetch(const plan::NodePtr& picture, std::string_view purpose) {
  Band copy = allocate_held(picture->layout, context_.limits, nullptr);
  run(picture, {.whole = &copy});
  if (!purpose.empty()) context_.journal.add_host_step(std::string(purpose));
  return copy;
}

plan::NodePtr Executor::on_host(const plan::NodePtr& picture, plan::HostStep step) {
  const Layout layout = step.layout;
  const auto result = std::make_shared<Source>();
  const auto* input = std::get_if<plan::Input>(&picture->primitive);
  const bool streams = input != nullptr && input->source->stream;
  context_.journal.add_host_step(
      fmt::format("{}, timed with the {}", step.name, streams ? "decoding" : "encoding"));
  if (streams) {
    result->stream =
        through_step(std::move(input->source->stream), std::move(step), context_.threads);
  } else {
    result->whole = allocate_held(layout, context_.limits, nullptr);
    run(picture, {.sink = into_step(result->whole.view, std::move(step), context_.threads).get()});
  }
  return plan::input(result, layout);
}

Band Executor::allocate_whole(const Layout& layout) const {
  return allocate_held(layout, context_.limits, &context_.backend);
}

}  // namespace pixwind::exec
