#include "plan/window.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "plan/graph.h"

namespace pixwind::plan {
namespace {

// A source of which only a rectangle is there.
struct SourcePart {
  std::shared_ptr<Source> source;
  Rect rect;
};

Layout sized_as(const Rect& rect, const Layout& layout) {
  return {rect.x.size(), rect.y.size(), layout.channels, layout.type};
}

// The same copy, from a part of its input. What lies beyond that part is needed by no pixel of the
// window, but a device may compute more than is needed, and so gets the nearest pixel.
Remap reading_part(Remap remap, const Rect& part) {
  const auto shift = [](std::vector<int>& indices, Span present) {
    for (int& index : indices) {
      if (index != Remap::kOutside)
        index = std::clamp(index - present.begin, 0, present.size() - 1);
    }
  };
  shift(remap.columns, remap.transposed ? part.y : part.x);
  shift(remap.rows, remap.transposed ? part.x : part.y);
  return remap;
}

Remap cropping_to(const Rect& window) {
  Remap remap{std::vector<int>(window.x.size()), std::vector<int>(window.y.size())};
  std::iota(remap.columns.begin(), remap.columns.end(), window.x.begin);
  std::iota(remap.rows.begin(), remap.rows.end(), window.y.begin);
  return remap;
}

// Appends the steps of an upright Remap of step `from`, and returns the last one's number.
int append_remap(Segment& segment, int from, Remap remap) {
  const auto append = [&](Primitive primitive, const Layout& layout) {
    segment.steps.push_back({std::move(primitive), layout, {from}});
    from = segment.size() - 1;
  };
  Layout layout = segment.steps[from].layout;
  const bool is_packed = layout.type == SampleType::Bit;
  if (is_packed) {
    layout.type = SampleType::U8;
    append(Unpack{}, layout);
  }
  layout.width = static_cast<int>(remap.columns.size());
  layout.height = static_cast<int>(remap.rows.size());
  append(std::move(remap), layout);
  if (is_packed) {
    layout.type = SampleType::Bit;
    append(Threshold{.least = {128}}, layout);
  }
  return from;
}

// `whole` between a Remap that puts each part in its place in a picture of the full size, and one
// that crops the result. Back ends compute only the regions that the last step needs.
Segment wrapped(const Segment& whole, const Rect& window,
                const std::map<const Source*, SourcePart>& parts) {
  const int input_count = whole.input_count();
  Segment segment;
  std::vector<const Rect*> present(whole.size());  // null for a step that is there whole
  for (int i = 0; i < input_count; ++i) {
    Step& step = segment.steps.emplace_back(whole.steps[i]);
    const auto part = parts.find(&whole.source(i));
    if (part == parts.end()) continue;
    step = {Input{part->second.source}, sized_as(part->second.rect, step.layout), {}};
    if (step.layout != whole.steps[i].layout) present[i] = &part->second.rect;
  }

  std::vector<int> numbers(whole.size());
  std::iota(numbers.begin(), numbers.begin() + input_count, 0);
  const auto in_place = [&](int step) {
    if (present[step] != nullptr && numbers[step] == step) {
      numbers[step] = append_remap(
          segment, step, reading_part(identity_remap(whole.steps[step].layout), *present[step]));
    }
    return numbers[step];
  };
  for (int i = input_count; i < whole.size(); ++i) {
    Step step = whole.steps[i];
    auto* remap = std::get_if<Remap>(&step.primitive);
    if (remap != nullptr && present[step.inputs[0]] != nullptr) {
      // It may read out of order, which only an Input allows.
      *remap = reading_part(std::move(*remap), *present[step.inputs[0]]);
    } else {
      for (int& input : step.inputs) input = in_place(input);
    }
    numbers[i] = segment.size();
    segment.steps.push_back(std::move(step));
  }

  const int result = in_place(whole.size() - 1);
  if (sized_as(window, whole.layout()) != whole.layout()) {
    append_remap(segment, result, cropping_to(window));
  }
  return segment;
}

}  // namespace

bool works_in_windows(const Primitive& primitive) {
  return !needs_random_access(primitive) || std::holds_alternative<Remap>(primitive);
}

WholePlan::WholePlan(std::vector<Segment> segments, std::shared_ptr<Source> picture)
    : segments_(std::move(segments)), picture_(std::move(picture)) {}

std::map<const Source*, Rect> WholePlan::needs_of(const Rect& window) const {
  std::map<const Source*, Rect> needs{{nullptr, window}};
  for (std::size_t number = segments_.size(); number-- > 0;) {
    const Segment& segment = segments_[number];
    const Rect wanted = needs[segment.held_in.get()];
    if (wanted.empty()) continue;  // the picture that it makes was dropped
    const std::vector<Rect> regions = segment.regions(wanted);
    for (int i = 0; i < segment.input_count(); ++i) {
      Rect& need = needs[&segment.source(i)];
      need = hull(need, regions[i]);
    }
  }
  needs.try_emplace(picture_.get(), Rect{{0, 1}, {0, 1}});
  return needs;
}

Rect WholePlan::input_for(const Rect& window) const {
  return needs_of(window)[picture_.get()];
}

std::vector<Segment> WholePlan::cut(const Rect& window, const Band& pixels) const {
  std::map<const Source*, Rect> needs = needs_of(window);
  std::map<const Source*, SourcePart> parts;
  parts[picture_.get()] = {std::make_shared<Source>(Source{.whole = pixels}),
                           needs[picture_.get()]};
  std::vector<Segment> segments;
  for (const Segment& whole : segments_) {
    const Rect wanted = needs[whole.held_in.get()];
    if (wanted.empty()) continue;
    Segment& segment = segments.emplace_back(wrapped(whole, wanted, parts));
    if (!whole.held_in) continue;
    segment.held_in = std::make_shared<Source>();
    parts[whole.held_in.get()] = {segment.held_in, wanted};
  }
  return segments;
}

}  // namespace pixwind::plan
