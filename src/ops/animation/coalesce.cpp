#include "ops/animation/coalesce.h"

#include "codecs/animation/canvas.h"
#include "ops/animation/sequence.h"
#include "ops/geometry/framing.h"

namespace pixwind::ops {
namespace {

/// Plays the pictures on the first one's canvas. One that hides all before it stays as it is, and
/// is not even fetched unless the next needs it.
class CoalesceStep final : public FrameStep {
 public:
  CoalesceStep(const Job& job, bool after_disposal) : job_(job), after_disposal_(after_disposal) {}

  void apply(Picture& picture, Picture* next, const Settings& settings) override {
    if (size_.width == 0) {
      const Canvas page = picture.whole_page();
      size_ = checked_size({page.width, page.height}, settings.limits());
      type_ = picture.depth > 8 ? SampleType::U16 : SampleType::U8;
    }
    Frame frame = picture.metadata.frame.value_or(Frame{});
    const Layout layout = picture.layout();
    is_gray_ = is_gray_ && layout.colour_channels() == 1;
    cover_.paint(layout.has_alpha(),
                 codecs::fills_canvas(layout, picture.page, size_.width, size_.height), frame);
    const bool is_alone = stands_alone(picture);
    is_clear_ = fits(picture) && frame.disposal == Disposal::Background;
    const bool is_needed =
        next != nullptr && (!stands_alone(*next) ||
                            next->metadata.frame.value_or(Frame{}).disposal == Disposal::Previous);
    if (is_alone && is_needed) picture.node = job_.evaluator().hold(picture.node);
    frame.blends = frame.blends && !is_alone;
    if (!is_alone || is_needed) paint(picture, frame, settings);
    if (!is_alone) show_canvas(picture);
    picture.page = {size_.width, size_.height};
    if (picture.metadata.frame || next != nullptr) picture.metadata.frame = cover_.as_whole(frame);
  }

 private:
  bool fits(const Picture& picture) const {
    const Layout& layout = picture.layout();
    return layout.width == size_.width && layout.height == size_.height && picture.page.x == 0 &&
           picture.page.y == 0;
  }

  bool stands_alone(const Picture& picture) const {
    const bool blends = picture.metadata.frame.value_or(Frame{}).blends;
    return !after_disposal_ && fits(picture) &&
           (!picture.layout().has_alpha() || is_clear_ || !blends);
  }

  void paint(const Picture& picture, const Frame& frame, const Settings& settings) {
    if (!canvas_) {
      settings.limits().check_memory(
          std::int64_t{3 * 4} * sample_bytes(type_) * size_.width * size_.height, "the canvas");
      const Colour& bare = settings.background;
      canvas_.emplace(size_.width, size_.height, type_,
                      std::array{bare.red, bare.green, bare.blue});
    }
    const Band pixels =
        host_pixels(picture, picture.layout().channels, type_, job_, "play the animation");
    canvas_->paint(pixels.view, picture.page.x, picture.page.y, frame);
  }

  void show_canvas(Picture& picture) {
    if (after_disposal_) canvas_->dispose();
    const int alpha = after_disposal_ || cover_.has_holes() ? 1 : 0;
    const Band whole =
        Band::allocate({size_.width, size_.height, 3 + alpha, type_}, {0, size_.height});
    canvas_->copy_to(0, whole.view);
    picture.set_computed(with_channels(plan::input(whole), (is_gray_ ? 1 : 3) + alpha));
  }

  const Job& job_;
  const bool after_disposal_;
  Size size_{};
  SampleType type_ = SampleType::U8;
  bool is_gray_ = true;
  bool is_clear_ = true;  // whether nothing is on the canvas once the last frame is disposed of
  codecs::CanvasCover cover_;
  std::optional<codecs::FrameCanvas> canvas_;
};

}  // namespace

void coalesce(Job& job) {
  apply_in_order(job, std::make_unique<CoalesceStep>(job, false));
}

void show_disposals(Job& job) {
  apply_in_order(job, std::make_unique<CoalesceStep>(job, true));
}

}  // namespace pixwind::ops
