#include <utility>

#include "codecs/animation/whole_frames.h"

#include <map>
#include <mutex>

#include "codecs/animation/canvas.h"
#include "codecs/common/whole_picture.h"
#include "core/band.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

// The memory for the copies of the canvas that make reading backwards quick.
constexpr std::int64_t kMostSnapshotBytes = 256 << 20;

/// Plays an animation up to the frame that is asked for. Once it has had to go back, it keeps
/// snapshots, from which it goes on the next time.
class Player {
 public:
  Player(std::vector<Page> stored, const Layout& canvas, int last_wanted, const Limits& limits)
      : stored_(std::move(stored)),
        layout_(canvas),
        last_(std::min<int>(last_wanted, std::ssize(stored_) - 1)),
        snapshot_step_(
            1 + static_cast<int>(2.0 * canvas.row_bytes() * canvas.height * (last_ + 1) /
                                 (1 + std::min(kMostSnapshotBytes, limits.memory_bytes / 4)))) {}

  void show(int frame, const MutableImageView& to) {
    const std::lock_guard lock(mutex_);
    has_gone_back_ = has_gone_back_ || frame < painted_ - 1;
    // Taken out while it works, so that an error leaves no half-painted canvas behind.
    std::optional<FrameCanvas> canvas = std::exchange(canvas_, std::nullopt);
    if (!canvas || frame < painted_ - 1) canvas = start_for(frame);
    for (; painted_ <= frame; ++painted_) {
      check_cancelled();
      const Page& page = stored_[painted_];
      const Band pixels = read_whole(page);
      const Canvas place = page.info.metadata.page.value_or(Canvas{});
      canvas->paint(pixels.view, place.x, place.y, page.info.metadata.frame.value_or(Frame{}));
      if (has_gone_back_ && painted_ % snapshot_step_ == 0)
        snapshots_.try_emplace(painted_, *canvas);
    }
    canvas->copy_to(0, to);
    if (frame < last_) canvas_ = std::move(canvas);
  }

 private:
  FrameCanvas start_for(int frame) {
    const auto later = snapshots_.upper_bound(frame);
    painted_ = later != snapshots_.begin() ? std::prev(later)->first + 1 : 0;
    if (painted_ > 0) return std::prev(later)->second;
    return {layout_.width, layout_.height, layout_.type};
  }

  const std::vector<Page> stored_;
  const Layout layout_;
  const int last_;
  const int snapshot_step_;
  std::mutex mutex_;
  std::optional<FrameCanvas> canvas_;
  int painted_ = 0;
  bool has_gone_back_ = false;
  std::map<int, FrameCanvas> snapshots_;  // by the last frame that is on them
};

}  // namespace

std::vector<Page> whole_frames(const SharedReadContext& input, std::vector<Page> stored) {
  const PictureInfo& first = stored[0].info;
  const Canvas size = first.metadata.page.value_or(Canvas{first.layout.width, first.layout.height});
  input->check_size(size.width, size.height);
  const Layout canvas{static_cast<int>(size.width), static_cast<int>(size.height), 4,
                      first.depth > 8 ? SampleType::U16 : SampleType::U8};
  // The canvas, what a frame covers, the frame, and the page.
  input->check_memory(4 * canvas.row_bytes() * canvas.height);

  std::vector<Page> pages;
  CanvasCover cover;
  for (const Page& page : stored) {
    PictureInfo info = page.info;
    const Frame frame = info.metadata.frame.value_or(Frame{});
    const Canvas place = std::exchange(info.metadata.page, std::nullopt).value_or(Canvas{});
    cover.paint(info.layout.has_alpha(),
                fills_canvas(info.layout, place, canvas.width, canvas.height), frame);
    info.layout = {canvas.width, canvas.height, cover.has_holes() ? 4 : 3, canvas.type};
    info.depth = sample_bits(canvas.type);
    info.metadata.frame = cover.as_whole(frame);
    if (!pages.empty() && cover.has_holes()) {  // the frame before must not show through them
      std::optional<Frame>& before = pages.back().info.metadata.frame;
      before->disposal = Disposal::Background;
    }
    pages.push_back({std::move(info)});
  }
  const auto player = std::make_shared<Player>(std::move(stored), canvas, input->last_wanted,
                                               input->settings.limits);
  for (int frame = 0; frame < std::ssize(pages); ++frame) {
    pages[frame].start =
        decoding_whole([player, frame](const MutableImageView& to) { player->show(frame, to); });
  }
  return pages;
}

}  // namespace pixwind::codecs
