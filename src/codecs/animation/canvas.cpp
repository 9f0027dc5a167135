#include "codecs/animation/canvas.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace pixwind::codecs {
namespace {

template <class Sample>
using Quadruple = std::array<Sample, 4>;

template <class Sample>
Quadruple<Sample>* quadruples(std::byte* row) {
  return reinterpret_cast<Quadruple<Sample>*>(row);
}

/// Some pixels of a row, from column `first` on, as RGBA.
template <class Sample>
void widen_to_rgba(const ImageView& picture, int y, int first, std::span<Quadruple<Sample>> to) {
  constexpr Sample kTop = std::numeric_limits<Sample>::max();
  const Layout& layout = picture.layout;
  const std::byte* row = picture.row(y);
  if (layout.channels >= 3 && sample_bits(layout.type) == 8 * sizeof(Sample)) {
    const Sample* in = reinterpret_cast<const Sample*>(row) + first * layout.channels;
    if (layout.channels == 4) return static_cast<void>(std::memcpy(to.data(), in, to.size_bytes()));
    for (Quadruple<Sample>& pixel : to) {
      pixel = {in[0], in[1], in[2], kTop};
      in += 3;
    }
    return;
  }
  const auto sample = [&](int index) -> Sample {
    if (layout.type == SampleType::Bit) return is_white(row, index) ? kTop : 0;
    if (layout.type == SampleType::U8) return as_u8(row)[index] * (kTop / 255);
    return (reinterpret_cast<const std::uint16_t*>(row)[index] + 65535 / kTop / 2) / (65535 / kTop);
  };
  const int step = layout.channels < 3 ? 0 : 1;
  int at = first * layout.channels;
  for (Quadruple<Sample>& pixel : to) {
    pixel = {sample(at), sample(at + step), sample(at + 2 * step),
             layout.has_alpha() ? sample(at + layout.channels - 1) : kTop};
    at += layout.channels;
  }
}

/// Porter and Duff's "over", for straight alpha.
template <class Sample>
void lay_over(std::span<const Quadruple<Sample>> top, Quadruple<Sample>* below) {
  constexpr std::uint64_t kTop = std::numeric_limits<Sample>::max();
  for (const Quadruple<Sample>& pixel : top) {
    Quadruple<Sample>& under = *below++;
    if (pixel[3] == kTop || under[3] == 0) {
      under = pixel;
    } else if (pixel[3] != 0) {
      const std::uint64_t own = pixel[3] * kTop;
      const std::uint64_t through = under[3] * (kTop - pixel[3]);
      const std::uint64_t total = own + through;
      for (int c = 0; c < 3; ++c)
        under[c] = (pixel[c] * own + under[c] * through + total / 2) / total;
      under[3] = (total + kTop / 2) / kTop;
    }
  }
}

/// `to` is the part of the canvas that the picture covers from (left, top) on.
template <class Sample>
void paint_part(const ImageView& picture, int left, int top, bool blends,
                const MutableImageView& to) {
  std::vector<Quadruple<Sample>> row(to.layout.width);
  for (int y = 0; y < to.layout.height; ++y) {
    const std::span target(quadruples<Sample>(to.row(y)), row.size());
    widen_to_rgba<Sample>(picture, top + y, left, blends ? std::span(row) : target);
    if (blends) lay_over<Sample>(row, target.data());
  }
}

template <std::size_t kSampleBytes>
void drop_alpha(const std::byte* from, int pixels, std::byte* to) {
  for (; pixels > 0; --pixels, from += 4 * kSampleBytes, to += 3 * kSampleBytes) {
    std::memcpy(to, from, 3 * kSampleBytes);
  }
}

Span span_on_canvas(std::int64_t first, int count, int side) {
  return {static_cast<int>(std::clamp<std::int64_t>(first, 0, side)),
          static_cast<int>(std::clamp<std::int64_t>(first + count, 0, side))};
}

}  // namespace

FrameCanvas::FrameCanvas(int width, int height, SampleType type, const std::array<double, 3>& bare)
    : layout_{width, height, 4, type},
      pixels_(layout_.row_bytes() * height),
      bare_row_(layout_.row_bytes()),
      last_rect_{{0, width}, {0, height}},
      last_disposal_(Disposal::Background) {
  for (int at = 0; at < 4 * width; ++at) {
    const double level = at % 4 == 3 ? 0 : std::clamp(bare[at % 4], 0.0, 255.0);
    if (type == SampleType::U8) {
      bare_row_[at] = std::lround(level);
    } else {
      reinterpret_cast<std::uint16_t*>(bare_row_.data())[at] = std::lround(level * 257);
    }
  }
  dispose();
}

MutableImageView FrameCanvas::part(const Rect& rect) {
  return MutableImageView(pixels_.data(), layout_)
      .crop(rect.x.begin, rect.y.begin, rect.x.size(), rect.y.size());
}

void FrameCanvas::dispose() {
  const Disposal disposal = std::exchange(last_disposal_, Disposal::None);
  if (last_rect_.empty()) return;
  const MutableImageView rect = part(last_rect_);
  if (disposal == Disposal::Previous) copy_rows({covered_.data(), rect.layout}, rect);
  for (int y = 0; disposal == Disposal::Background && y < rect.layout.height; ++y) {
    std::memcpy(rect.row(y), bare_row_.data(), rect.layout.row_bytes());
  }
}

void FrameCanvas::paint(const ImageView& pixels, std::int64_t x, std::int64_t y,
                        const Frame& frame) {
  dispose();
  last_rect_ = {span_on_canvas(x, pixels.layout.width, layout_.width),
                span_on_canvas(y, pixels.layout.height, layout_.height)};
  last_disposal_ = frame.disposal;
  if (last_rect_.empty()) return;
  const MutableImageView rect = part(last_rect_);
  if (frame.disposal == Disposal::Previous) {
    covered_.resize(rect.layout.row_bytes() * rect.layout.height);
    copy_rows(rect, {covered_.data(), rect.layout});
  }
  const auto paint =
      layout_.type == SampleType::U8 ? paint_part<std::uint8_t> : paint_part<std::uint16_t>;
  paint(pixels, static_cast<int>(last_rect_.x.begin - x), static_cast<int>(last_rect_.y.begin - y),
        frame.blends && pixels.layout.has_alpha(), rect);
}

void FrameCanvas::copy_to(int y, const MutableImageView& rows) const {
  const ImageView from = view().rows(y, rows.layout.height);
  if (rows.layout.has_alpha()) return copy_rows(from, rows);
  const auto drop = layout_.type == SampleType::U8 ? drop_alpha<1> : drop_alpha<2>;
  for (int i = 0; i < rows.layout.height; ++i) drop(from.row(i), layout_.width, rows.row(i));
}

void CanvasCover::paint(bool has_alpha, bool fills, const Frame& frame) {
  const bool had_holes = leaves_holes_;
  has_holes_ = has_alpha ? had_holes || !frame.blends : had_holes && !fills;
  leaves_holes_ = frame.disposal == Disposal::Previous
                      ? had_holes
                      : has_holes_ || frame.disposal == Disposal::Background;
}

Frame CanvasCover::as_whole(Frame frame) const {
  frame.disposal = leaves_holes_ ? Disposal::Background : Disposal::None;
  frame.blends = true;
  return frame;
}

bool fills_canvas(const Layout& picture, const Canvas& place, int width, int height) {
  return place.x <= 0 && place.y <= 0 && place.x + picture.width >= width &&
         place.y + picture.height >= height;
}

Rect bounds_of_difference(const ImageView& one, const ImageView& other) {
  const std::ptrdiff_t bytes = one.layout.row_bytes();
  const int pixel_bytes = one.layout.pixel_bytes();
  Rect bounds;
  for (int y = 0; y < one.layout.height; ++y) {
    const std::byte* a = one.row(y);
    const std::byte* b = other.row(y);
    if (std::memcmp(a, b, bytes) == 0) continue;
    const std::ptrdiff_t first = std::mismatch(a, a + bytes, b).first - a;
    std::ptrdiff_t last = bytes - 1;
    while (a[last] == b[last]) --last;
    const Span columns{static_cast<int>(first / pixel_bytes),
                       static_cast<int>(last / pixel_bytes) + 1};
    bounds = hull(bounds, {columns, {y, y + 1}});
  }
  return bounds;
}

}  // namespace pixwind::codecs
