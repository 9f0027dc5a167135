#include "codecs/animation/writing.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

// Frames differ in their cost, so each thread gets several.
constexpr int kFramesForEachThread = 4;
constexpr std::int64_t kMostBatchBytes = 64 << 20;

FrameCanvas checked_canvas(const WriteContext& to, const Canvas& size) {
  const Limits& limits = to.settings.limits;
  limits.check_size(static_cast<double>(size.width), static_cast<double>(size.height),
                    to.file.name());
  const SampleType type = to.picture.layout.type;
  limits.check_memory(4 * size.width * size.height * 4 * sample_bytes(type), to.file.name());
  return {static_cast<int>(size.width), static_cast<int>(size.height), type};
}

}  // namespace

Canvas canvas_of(const PictureInfo& picture) {
  Canvas canvas = picture.metadata.page.value_or(Canvas{});
  if (canvas.width <= 0) canvas.width = picture.layout.width;
  if (canvas.height <= 0) canvas.height = picture.layout.height;
  return canvas;
}

std::int64_t delay_in(const Frame& frame, int ticks_per_second) {
  const std::int64_t own = std::max(frame.ticks_per_second, 1);
  return (std::int64_t{std::max(frame.delay, 0)} * ticks_per_second + own / 2) / own;
}

bool warn_if_cut_off(const WriteContext& to, const Canvas& canvas) {
  const Canvas place = canvas_of(to.picture);
  const Layout& layout = to.picture.layout;
  // Resizing rounds a frame's offset and its size apart, which may push it one pixel over the edge.
  if (place.x >= 0 && place.y >= 0 && place.x + layout.width <= canvas.width + 1 &&
      place.y + layout.height <= canvas.height + 1) {
    return false;
  }
  to.warn(fmt::format(
      "frame {}, of {}x{}{:+}{:+}, reaches outside the first one's canvas of {}x{}; -layers "
      "TrimBounds makes room for all",
      to.page, layout.width, layout.height, place.x, place.y, canvas.width, canvas.height));
  return true;
}

void FrameBatch::add(const WriteContext& to, const Layout& pixels, Encode encode) {
  waiting_.push_back(std::move(encode));
  bytes_ += pixels.row_bytes() * pixels.height;
  const int threads = to.settings.threads;
  if (to.page < to.pages - 1 && std::ssize(waiting_) < kFramesForEachThread * threads &&
      bytes_ < std::min(kMostBatchBytes, to.settings.limits.memory_bytes / 8)) {
    return;
  }
  bytes_ = 0;
  const std::vector<Encode> frames = std::exchange(waiting_, {});
  std::vector<Write> encoded(frames.size());
  parallel_for(static_cast<int>(frames.size()), threads,
               [&](int index, int /*slot*/) { encoded[index] = frames[index](); });
  for (const Write& write : encoded) write();
}

FrameChanges::FrameChanges(const WriteContext& first, int alignment)
    : size_(canvas_of(first.picture)),
      alignment_(alignment),
      canvas_(checked_canvas(first, size_)) {}

FrameChanges::Change FrameChanges::next(const WriteContext& to, const ImageView& picture) {
  has_warned_ = has_warned_ || warn_if_cut_off(to, size_);
  const Canvas place = canvas_of(to.picture);
  canvas_.paint(picture, place.x, place.y, to.picture.metadata.frame.value_or(Frame{}));
  const ImageView now = canvas_.view();
  Rect rect{{0, now.layout.width}, {0, now.layout.height}};
  if (!before_.empty()) rect = bounds_of_difference({before_.data(), now.layout}, now);
  if (rect.empty()) rect = {{0, 1}, {0, 1}};
  rect.x.begin -= rect.x.begin % alignment_;
  rect.y.begin -= rect.y.begin % alignment_;
  before_.assign(as_u8(now.data), as_u8(now.row(now.layout.height)));
  return {rect.x.begin, rect.y.begin, copy_of(cropped(now, rect))};
}

Band copy_of(const ImageView& pixels) {
  Band copy = Band::allocate(pixels.layout, {0, pixels.layout.height});
  copy_rows(pixels, copy.view);
  return copy;
}

}  // namespace pixwind::codecs
