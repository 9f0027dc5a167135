// The ends of a Run that give pixels, on the host or on a device.

#include <algorithm>

#include "api/run.h"
#include "base/fail.h"
#include "ops/job/seeds.h"
#include "plan/planner.h"
#include "platform/system.h"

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

void Run::apply_or_recall(const Pipeline& pipeline, const Inputs& inputs) {
  std::vector<const detail::InputState::Pixels*> given;
  given.reserve(inputs.size());
  for (const Input& input : inputs) given.push_back(input.state_->pixels());
  if (!pipeline.plan_cache_ || std::ranges::count(given, nullptr) > 0)
    return apply(pipeline, inputs);

  if ((cached_ = pipeline.plan_cache_->take(given))) {
    follow_device_images(inputs);
    job_.settings.set_limits(cached_->limits);
  } else {
    const std::uint64_t seeds = ops::fresh_seeds_drawn();
    apply(pipeline, inputs);
    only_plan();
    // A cached plan stands in for the operators only if they did nothing but build its graph.
    if (executor_ || has_warned_ || !job_.uncommitted.empty() || !report_.findings.empty() ||
        ops::fresh_seeds_drawn() != seeds || !pipeline.inputs().empty()) {
      return;
    }
  }
  plan_cache_ = pipeline.plan_cache_;
}

detail::CachedPlan& Run::only_plan() {
  watch_.expect(1);
  if (cached_) return *cached_;
  if (job_.size() != 1) {
    fail_usage("the pipeline gives {} pictures, where memory takes one", job_.size());
  }
  PictureInfo info = ops::result_info(job_.picture(0), job_.settings);
  take_findings(0);
  cached_ = std::make_unique<detail::CachedPlan>(detail::CachedPlan{
      std::move(slots_), std::move(job_.peek(0)), std::move(info), job_.settings.limits()});
  return *cached_;
}

void Run::to_band(const Band& whole) {
  detail::CachedPlan& cached = only_plan();
  const Layout& layout = whole.view.layout;
  check_output(layout, cached.result.layout);
  const exec::Destination to{.whole = &whole, .progress = 1};
  exec::Executor& engine = executor();
  if (!cached.plan || cached.plan->segments().back().layout() != layout) {
    std::vector<plan::Segment> segments =
        plan::make_plan(ops::result_pixels(cached.picture, layout));
    if (!plan_cache_ || std::ranges::any_of(segments, holds_much)) {
      engine.run(std::move(segments), to);
      return finish();
    }
    cached.plan = std::make_unique<exec::KeptPlan>(std::move(segments));
  }
  // A report tells of this run alone, and a program counts all of its own.
  const bool takes_programs = device_.cpu && !journal_.is_kept();
  engine.run(cached.plan->segments(), to,
             takes_programs ? cached.plan->programs_for(device_.cpu)
                            : std::span<const std::unique_ptr<Program>>());
  finish();
  plan_cache_->keep(std::move(cached_));
}

void Run::to_provided_band(const std::function<Band(const Layout&)>& provide) {
  to_band(provide(only_plan().result.layout));
}

Image Run::allocate_result(const PictureInfo& info) const {
  job_.settings.limits().check_memory(bytes_of(info.layout), "the result");
  Image image(info.layout);
  image.metadata() = info.metadata;
  return image;
}

Image Run::to_image() {
  Image image = allocate_result(only_plan().result);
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
  const detail::CachedPlan& cached = only_plan();
  const MutableImageView output = provide(cached.result.layout);
  check_view(output, "output");
  check_output(output.layout, cached.result.layout);
  const auto overlaps = [&](const detail::CachedPlan::Slot& slot) {
    const Band& input = slot.source->whole;
    return !input.device && may_overlap(input.view, output);
  };
  if (std::ranges::none_of(cached.slots, overlaps)) return to_band(Band::borrow(output));
  const Band apart = Band::allocate(output.layout, {0, output.layout.height});
  to_band(apart);
  copy_rows(apart.view, output);
}

DeviceImage Run::to_device() {
  const PictureInfo& info = only_plan().result;
  job_.settings.limits().check_memory(bytes_of(info.layout), "the result");
  DeviceImage image;
  image.layout_ = info.layout;
  image.metadata_ = info.metadata;
  image.device_ = resident_device_;
  executor();
  const Band whole = device_.backend->allocate(info.layout, {0, info.layout.height});
  to_band(whole);
  image.pixels_ = kept_by_this_process(whole);
  return image;
}

}  // namespace pixwind
