#include "codecs/common/animation.h"

#include <algorithm>
#include <mutex>

#include "core/buffer.h"

namespace pixwind::codecs {
namespace {

class SharedPlayer {
 public:
  SharedPlayer(PlayerFactory make, int last_frame)
      : make_(std::move(make)), last_frame_(last_frame) {}

  void copy_frame(int frame, const Layout& layout, std::byte* to) {
    const std::lock_guard lock(mutex_);
    // Taken out while it works, so that an error leaves no half-painted canvas behind.
    std::unique_ptr<Player> player = std::move(player_);
    if (!player || frame < next_frame_) {
      player = make_();
      next_frame_ = 0;
    }
    for (; next_frame_ < frame; ++next_frame_) player->next_frame();
    const std::uint8_t* canvas = player->next_frame();
    ++next_frame_;
    const std::size_t pixels = std::size_t{1} * layout.width * layout.height;
    if (layout.has_alpha()) {
      std::memcpy(to, canvas, 4 * pixels);
    } else {
      for (std::size_t i = 0; i < pixels; ++i) std::memcpy(to + 3 * i, canvas + 4 * i, 3);
    }
    if (frame < last_frame_) player_ = std::move(player);
  }

 private:
  const PlayerFactory make_;
  const int last_frame_;
  std::mutex mutex_;
  std::unique_ptr<Player> player_;
  int next_frame_ = 0;
};

class FrameDecoder final : public Decoder {
 public:
  FrameDecoder(SharedPlayer& player, int frame, const Layout& layout)
      : layout_(layout), pixels_(layout.row_bytes() * layout.height) {
    player.copy_frame(frame, layout, pixels_.data());
  }

  void read(int y, const MutableImageView& rows) override {
    copy_rows(ImageView(pixels_.data(), layout_).rows(y, rows.layout.height), rows);
  }

 private:
  const Layout layout_;
  const Buffer pixels_;
};

}  // namespace

std::vector<Page> animation_pages(const SharedReadContext& input, std::vector<PictureInfo> frames,
                                  PlayerFactory make_player) {
  const int count = static_cast<int>(frames.size());
  const auto player = std::make_shared<SharedPlayer>(std::move(make_player),
                                                     std::min(input->last_wanted, count - 1));
  std::vector<Page> pages;
  for (int frame = 0; frame < count; ++frame) {
    const Layout& layout = frames[frame].layout;
    // The canvas, the one to go back to, and the page.
    input->check_memory(std::int64_t{3 * 4} * layout.width * layout.height);
    pages.push_back({std::move(frames[frame]), [player, frame](const PictureInfo& info) {
                       return std::make_unique<FrameDecoder>(*player, frame, info.layout);
                     }});
  }
  return pages;
}

}  // namespace pixwind::codecs
