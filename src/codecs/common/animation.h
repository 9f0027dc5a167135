#pragma once

#include "codecs/decoder.h"

/// Formats whose frames are painted over one another. A page is the whole canvas as a viewer shows
/// it at that frame.
namespace pixwind::codecs {

class Player {
 public:
  virtual ~Player() = default;

  /// Paints the next frame, and returns the canvas as packed 8-bit RGBA.
  virtual const std::uint8_t* next_frame() = 0;
};

using PlayerFactory = std::function<std::unique_ptr<Player>()>;

/// The pages of `frames`, which are RGB or RGBA at the canvas's size. They share one player, so
/// reading them in order paints each frame once.
std::vector<Page> animation_pages(const SharedReadContext& input, std::vector<PictureInfo> frames,
                                  PlayerFactory make_player);

}  // namespace pixwind::codecs
