#include <algorithm>

#include <limits>

#include <utility>

#include "ops/animation/coalesce.h"
#include "ops/animation/optimise.h"
#include "ops/arguments/arguments.h"
#include "ops/compose/compose.h"
#include "ops/geometry/framing.h"
#include "ops/job/option.h"
#include "ops/quantize/reduce.h"

namespace pixwind::ops {
namespace {

void apply_option(std::string_view name, Job& job) {
  find_option(name).parse({})(job);
}

/// Moves the pictures onto the smallest canvas that holds them all, and returns where that lay.
Canvas trim_bounds(Job& job) {
  Canvas ends{std::numeric_limits<int>::min(), std::numeric_limits<int>::min(), job.peek(0).page.x,
              job.peek(0).page.y};  // the far edges, and the near ones
  for (int i = 0; i < job.size(); ++i) {
    const Picture& picture = job.peek(i);
    ends = {std::max(ends.width, picture.page.x + picture.layout().width),
            std::max(ends.height, picture.page.y + picture.layout().height),
            std::min(ends.x, picture.page.x), std::min(ends.y, picture.page.y)};
  }
  const Canvas bounds{ends.width - ends.x, ends.height - ends.y, ends.x, ends.y};
  for (int i = 0; i < job.size(); ++i) {
    Canvas& page = job.peek(i).page;
    page = {bounds.width, bounds.height, page.x - bounds.x, page.y - bounds.y};
  }
  return bounds;
}

void merge_layers(Job& job) {
  const Canvas first = job.peek(0).page;
  const Canvas bounds = trim_bounds(job);
  apply_option("-flatten", job);
  job.for_each([=](Picture& picture, const Settings&) {
    picture.page = {
        first.width != 0 ? first.width : bounds.width + std::max<std::int64_t>(bounds.x, 0),
        first.height != 0 ? first.height : bounds.height + std::max<std::int64_t>(bounds.y, 0),
        bounds.x, bounds.y};
  });
}

void remove_zero_delays(Job& job) {
  Job::List kept;
  for (int i = 0; i < job.size(); ++i) {
    if (job.peek(i).metadata.frame.value_or(Frame{}).delay != 0) kept.push_back(job.list()[i]);
  }
  if (kept.empty())
    return job.settings.files.warn("-layers RemoveZero: no frame has a delay, so all are kept");
  job.list() = std::move(kept);
}

/// The offsets of both count from their canvases, and the gravity places one canvas on the other.
Picture compose_layer(bool takes_timing, std::vector<Picture>& pictures, const Settings& settings) {
  Picture& below = pictures[0];
  const Picture& source = pictures[1];
  const Box offset = Region(source.placement.value_or(below.placement.value_or("+0+0"))).literal();
  const Canvas lower = below.whole_page();
  const Canvas upper = source.whole_page();
  const Box box =
      settings.gravity.place({upper.width, upper.height, offset.x, offset.y},
                             checked_size({lower.width, lower.height}, settings.limits()));
  composite(below, source, box.x + upper.x - lower.x, box.y + upper.y - lower.y, settings);
  if (takes_timing) below.metadata.frame = source.metadata.frame;
  return std::move(below);
}

void composite_layers(Job& job) {
  // From the end, so that the frames before it need not be made yet.
  int separator = job.size() - 1;
  const auto is_null = [&](const Picture& picture) {
    return picture.stored && picture.stored->format == "NULL";
  };
  while (separator > 0 && !is_null(job.peek(separator))) --separator;
  if (separator == 0 || separator == job.size() - 1) {
    fail_usage("needs two lists of pictures, with null: between them");
  }
  Job::List sources = std::exchange(job.list(), {});
  Job::List below(sources.begin(), sources.begin() + separator);
  sources.erase(sources.begin(), sources.begin() + separator + 1);
  const bool repeats_below = below.size() == 1 && sources.size() > 1;
  const auto nth = [](Job::List& list, std::size_t i) {
    return list.size() == 1 ? Job::clone(list[0]) : std::move(list[i]);
  };
  for (std::size_t i = 0; i < (repeats_below ? sources.size() : below.size()); ++i) {
    job.list().push_back(nth(below, i));
    if (sources.size() > 1 && i >= sources.size()) continue;
    job.list().push_back(nth(sources, i));
    job.merge_last(2, std::bind_front(compose_layer, repeats_below));
  }
}

void optimise_all(Job& job) {
  optimise_frames(job);
  optimise_transparency(job);
  if (job.size() > 1) offer_shared_palette(job);
}

constexpr struct {
  std::string_view name;
  void (*apply)(Job&);
} kLayerMethods[] = {
    {"Coalesce", coalesce},
    {"Dispose", show_disposals},
    {"CompareAny", [](Job& job) { crop_to_differences(job, FrameDifference::Any); }},
    {"CompareClear", [](Job& job) { crop_to_differences(job, FrameDifference::Clear); }},
    {"CompareOverlay", [](Job& job) { crop_to_differences(job, FrameDifference::Overlay); }},
    {"Optimize", optimise_all},
    {"OptimizeFrame", optimise_frames},
    {"OptimizePlus", optimise_frames},
    {"OptimizeTransparency", optimise_transparency},
    {"RemoveDups", remove_duplicates},
    {"RemoveZero", remove_zero_delays},
    {"Composite", composite_layers},
    {"Merge", merge_layers},
    {"Flatten", [](Job& job) { apply_option("-flatten", job); }},
    {"Mosaic", [](Job& job) { apply_option("-mosaic", job); }},
    {"TrimBounds", [](Job& job) { trim_bounds(job); }},
};

}  // namespace

void declare_layers(Options& options) {
  options.push_back({
      .name = "-coalesce",
      .summary = "Turn the frames of an animation into whole pictures, as a viewer shows them",
      .details =
          "The canvas is the first picture's page. Use it before -resize and most other operators.",
      .differences =
          "Every frame that may be followed by a transparent pixel gets the disposal Background.",
      .parse = [](Words) { return coalesce; },
  });
  options.push_back({
      .name = "-deconstruct",
      .summary = "The same as -layers CompareAny",
      .parse =
          [](Words) { return [](Job& job) { crop_to_differences(job, FrameDifference::Any); }; },
  });
  options.push_back({
      .name = "-layers",
      .arguments = "METHOD",
      .summary = "Work on the pictures as frames or layers of one canvas",
      .details =
          "METHOD is one of:\n"
          "  Coalesce              as -coalesce\n"
          "  Dispose               the canvas after each frame has been disposed of\n"
          "  CompareAny            crop each frame to where it differs from the one before\n"
          "  CompareClear          the same, for the pixels that become transparent\n"
          "  CompareOverlay        the same, for the other pixels\n"
          "  OptimizeFrame         crop the frames as far as the animation plays the same\n"
          "  OptimizePlus          the same\n"
          "  OptimizeTransparency  make transparent the pixels that change nothing\n"
          "  Optimize              OptimizeFrame, OptimizeTransparency, and a shared palette\n"
          "  RemoveDups            join neighbours that are the same, and add their delays\n"
          "  RemoveZero            drop the frames that have no delay\n"
          "  Composite             lay the pictures after null: on those before it\n"
          "  Flatten, Mosaic       as -flatten and -mosaic\n"
          "  Merge                 flatten onto the smallest canvas that holds them all\n"
          "  TrimBounds            give them that canvas, and leave them apart\n"
          "-fuzz says which pixels count as the same.",
      .differences =
          "Frames are compared, and optimised, at 8 bits.\n"
          "The Compare and Optimize methods coalesce first. They never choose the "
          "disposal Previous, "
          "never add a frame, and give a frame without changes one pixel at +0+0.\n"
          "Optimize takes the shared palette from the first frames, and leaves a frame that it "
          "does not suit its own colours.",
      .choices = names_of(kLayerMethods),
      .parse = [](Words words) { return parse_choice(words[0], kLayerMethods, "method").apply; },
  });
}

}  // namespace pixwind::ops
