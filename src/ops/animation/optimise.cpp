#include <utility>

#include "ops/animation/optimise.h"

#include <algorithm>

#include "codecs/animation/writing.h"
#include "codecs/palette/colours.h"
#include "ops/animation/coalesce.h"
#include "ops/animation/sequence.h"
#include "ops/animation/timing.h"
#include "ops/geometry/framing.h"

namespace pixwind::ops {
namespace {

using codecs::Rgba;

Band rgba_frame(const Picture& picture, const Job& job) {
  return host_pixels(picture, 4, SampleType::U8, job, "compare frames");
}

const Rgba* rgba_row(const ImageView& picture, int y) {
  return reinterpret_cast<const Rgba*>(picture.row(y));
}

/// Tells whether two pixels look the same. Only opaque ones may differ by the fuzz.
class PixelLikeness {
 public:
  explicit PixelLikeness(const Settings& settings)
      : most_(static_cast<int>(3 * std::min(settings.fuzz * settings.fuzz, 256.0 * 256))) {}

  bool operator()(Rgba a, Rgba b) const {
    if (a[3] != b[3]) return false;
    int distance = 0;
    for (int c = 0; c < 3; ++c) distance += (a[c] - b[c]) * (a[c] - b[c]);
    return a[3] == 0 || distance <= (a[3] == 255 ? most_ : 0);
  }

 private:
  int most_;
};

/// The smallest rectangle that holds every pixel for which `differs(before, after)` is true.
template <class Differs>
Rect bounds_where(const ImageView& before, const ImageView& after, const Differs& differs) {
  Rect bounds;
  for (int y = 0; y < after.layout.height; ++y) {
    const Rgba* a = rgba_row(before, y);
    const Rgba* b = rgba_row(after, y);
    Span columns{0, after.layout.width};
    while (!columns.empty() && !differs(a[columns.begin], b[columns.begin])) ++columns.begin;
    while (!columns.empty() && !differs(a[columns.end - 1], b[columns.end - 1])) --columns.end;
    bounds = hull(bounds, {columns, {y, y + 1}});
  }
  return bounds;
}

/// A frame cannot be empty.
Rect at_least_a_pixel(const Rect& rect) {
  return rect.empty() ? Rect{{0, 1}, {0, 1}} : rect;
}

/// Gives the picture RGBA `pixels` that lie at `rect` of it.
void take_part(Picture& picture, const Band& pixels, const Rect& rect, int channels) {
  picture.node = with_channels(plan::input(pixels), channels);
  picture.depth = 8;
  picture.page.x += rect.x.begin;
  picture.page.y += rect.y.begin;
}

class DifferenceStep final : public FrameStep {
 public:
  DifferenceStep(const Job& job, FrameDifference kind) : job_(job), kind_(kind) {}

  void apply(Picture& picture, Picture* /*next*/, const Settings& settings) override {
    picture.node = job_.evaluator().hold(picture.node);
    const Band now = rgba_frame(picture, job_);
    const Band before = std::exchange(before_, now);
    frame_of(picture.metadata).disposal = Disposal::None;
    if (before.rows.empty()) return;
    const PixelLikeness alike(settings);
    const Rect rect = at_least_a_pixel(bounds_where(before.view, now.view, [&](Rgba a, Rgba b) {
      if (kind_ == FrameDifference::Clear) return a[3] >= 128 && b[3] < 128;
      return !alike(a, b) && (kind_ == FrameDifference::Any || b[3] >= 128);
    }));
    picture.node = window(picture.node, {rect.x.size(), rect.y.size(), rect.x.begin, rect.y.begin});
    picture.page.x = rect.x.begin;
    picture.page.y = rect.y.begin;
  }

 private:
  const Job& job_;
  const FrameDifference kind_;
  Band before_;
};

/// Makes transparent each pixel of `part` for which `hides(under, pixel)` is true. The part lies at
/// (left, top) of the canvas, and may reach outside it.
template <class Hides>
void hide_pixels(const MutableImageView& part, const ImageView& canvas, std::int64_t left,
                 std::int64_t top, const Hides& hides) {
  const std::int64_t end_y = std::min<std::int64_t>(part.layout.height, canvas.layout.height - top);
  const std::int64_t end_x = std::min<std::int64_t>(part.layout.width, canvas.layout.width - left);
  for (std::int64_t y = std::max<std::int64_t>(-top, 0); y < end_y; ++y) {
    auto* pixels = reinterpret_cast<Rgba*>(part.row(static_cast<int>(y)));
    const Rgba* under = rgba_row(canvas, static_cast<int>(top + y));
    for (std::int64_t x = std::max<std::int64_t>(-left, 0); x < end_x; ++x) {
      if (hides(under[left + x], pixels[x])) pixels[x] = {};
    }
  }
}

codecs::FrameCanvas canvas_for(const Picture& first, const Settings& settings) {
  const Canvas page = first.whole_page();
  const Size size = checked_size({page.width, page.height}, settings.limits());
  settings.limits().check_memory(std::int64_t{4 * 4} * size.width * size.height, "the canvas");
  return {size.width, size.height, SampleType::U8};
}

/// Takes whole frames. Painting can only cover, so where the next frame lets more show through,
/// this one reaches out to there and is disposed of to the background.
class FrameCropStep final : public FrameStep {
 public:
  explicit FrameCropStep(const Job& job) : job_(job) {}

  void apply(Picture& picture, Picture* next, const Settings& settings) override {
    const bool is_first = !shown_;
    if (is_first) {
      shown_ = canvas_for(picture, settings);
      ahead_ = rgba_frame(picture, job_);
    }
    const Band now = std::exchange(ahead_, next != nullptr ? rgba_frame(*next, job_) : Band{});
    const PixelLikeness alike(settings);
    shown_->dispose();
    Rect rect{{0, now.view.layout.width}, now.rows};
    if (!is_first) {
      rect = bounds_where(shown_->view(), now.view, [&](Rgba a, Rgba b) { return !alike(a, b); });
    }
    Rect cleared;
    if (next != nullptr && next->layout().has_alpha()) {
      cleared = bounds_where(now.view, ahead_.view, [&](Rgba a, Rgba b) {
        return b[3] != 255 && a[3] != 0 && !alike(a, b);
      });
    }
    rect = at_least_a_pixel(hull(rect, cleared));
    Frame& frame = frame_of(picture.metadata);
    frame.disposal = cleared.empty() ? Disposal::None : Disposal::Background;
    const Band part = codecs::copy_of(codecs::cropped(now.view, rect));
    // A translucent pixel that is there already would show twice.
    hide_pixels(part.view, shown_->view(), rect.x.begin, rect.y.begin,
                [](Rgba under, Rgba pixel) { return pixel[3] != 255 && under[3] != 0; });
    shown_->paint(part.view, rect.x.begin, rect.y.begin, frame);
    take_part(picture, part, rect, picture.layout().channels);
  }

 private:
  const Job& job_;
  std::optional<codecs::FrameCanvas> shown_;
  Band ahead_;
};

class TransparencyStep final : public FrameStep {
 public:
  explicit TransparencyStep(const Job& job) : job_(job) {}

  void apply(Picture& picture, Picture* /*next*/, const Settings& settings) override {
    const bool is_first = !shown_;
    if (is_first) shown_ = canvas_for(picture, settings);
    const Frame frame = picture.metadata.frame.value_or(Frame{});
    const Band pixels = rgba_frame(picture, job_);
    shown_->dispose();
    const PixelLikeness alike(settings);
    if (!is_first && frame.blends) {
      hide_pixels(pixels.view, shown_->view(), picture.page.x, picture.page.y,
                  [&](Rgba under, Rgba pixel) { return pixel[3] == 255 && alike(under, pixel); });
    }
    shown_->paint(pixels.view, picture.page.x, picture.page.y, frame);
    const Layout& layout = picture.layout();
    take_part(picture, pixels, {}, is_first ? layout.channels : layout.colour_channels() + 1);
  }

 private:
  const Job& job_;
  std::optional<codecs::FrameCanvas> shown_;
};

}  // namespace

void crop_to_differences(Job& job, FrameDifference difference) {
  coalesce(job);
  apply_in_order(job, std::make_unique<DifferenceStep>(job, difference));
}

void optimise_frames(Job& job) {
  coalesce(job);
  apply_in_order(job, std::make_unique<FrameCropStep>(job));
}

void optimise_transparency(Job& job) {
  apply_in_order(job, std::make_unique<TransparencyStep>(job));
}

void remove_duplicates(Job& job) {
  const PixelLikeness alike(job.settings);
  Job::List kept;
  Picture* last = nullptr;
  Band last_pixels;
  for (int i = 0; i < job.size(); ++i) {
    Picture& picture = job.peek(i);
    picture.node = job.evaluator().compute(picture.node);
    const Band pixels = rgba_frame(picture, job);
    if (last != nullptr && last->page == picture.page &&
        last_pixels.view.layout == pixels.view.layout &&
        bounds_where(last_pixels.view, pixels.view, [&](Rgba a, Rgba b) {
          return !alike(a, b);
        }).empty()) {
      constexpr std::int64_t kLongestDelay = 1 << 30;
      Frame& joined = frame_of(last->metadata);
      const Frame& frame = frame_of(picture.metadata);
      joined.delay = static_cast<int>(
          std::min(joined.delay + codecs::delay_in(frame, joined.ticks_per_second), kLongestDelay));
      joined.disposal = frame.disposal;
      job.release(i);
      continue;
    }
    kept.push_back(job.list()[i]);
    last = &picture;
    last_pixels = pixels;
  }
  job.list() = std::move(kept);
}

}  // namespace pixwind::ops
