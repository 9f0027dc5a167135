#include "codecs/png/reduction.h"

#include <algorithm>
#include <limits>
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

template <class Sample>
std::array<std::uint16_t, 4> rgba_of(const Sample* pixel, int channels) {
  const int step = channels >= 3 ? 1 : 0;
  return {pixel[0], pixel[step], pixel[2 * step],
          channels % 2 == 0 ? pixel[channels - 1] : std::numeric_limits<Sample>::max()};
}

/// Calls `visit` with each pixel's RGBA, in the picture's own range.
template <class Visit>
void visit_pixels(const ImageView& picture, const Visit& visit) {
  const int channels = picture.layout.channels;
  const auto visit_row = [&](const auto* row) {
    for (int x = 0; x < picture.layout.width; ++x, row += channels) visit(rgba_of(row, channels));
  };
  for (int y = 0; y < picture.layout.height; ++y) {
    check_cancelled();
    picture.layout.type == SampleType::U8
        ? visit_row(as_u8(picture.row(y)))
        : visit_row(reinterpret_cast<const std::uint16_t*>(picture.row(y)));
  }
}

}  // namespace

Reductions::Reductions(const Layout& layout, const Kinds& allowed)
    : layout_(layout), left_(allowed) {
  // A palette of more grays than four bits can number saves nothing.
  if (layout.channels == 1 && !allowed.needs_palette) most_colours_ = 16;
  const bool deep = layout.type == SampleType::U16;
  left_.to_numbers = left_.to_numbers && (!deep || left_.to_8_bits);
  left_.to_8_bits = left_.to_8_bits && deep;
  left_.to_gray = left_.to_gray && layout.channels >= 3;
  left_.without_alpha = left_.without_alpha && layout.has_alpha();
}

bool Reductions::any() const {
  return left_.to_8_bits || left_.to_gray || left_.without_alpha || left_.to_numbers;
}

void Reductions::look_at(const ImageView& rows) {
  for (int y = 0; y < rows.layout.height && any(); ++y) {
    layout_.type == SampleType::U8
        ? look_at_row(as_u8(rows.row(y)))
        : look_at_row(reinterpret_cast<const std::uint16_t*>(rows.row(y)));
  }
}

template <class Sample>
void Reductions::look_at_row(const Sample* row) {
  constexpr int kOpaque = std::numeric_limits<Sample>::max();
  Kinds left = left_;
  Pixel before{};
  for (int x = 0; x < layout_.width; ++x, row += layout_.channels) {
    const Pixel pixel = rgba_of(row, layout_.channels);
    if (x > 0 && pixel == before) continue;
    before = pixel;
    if constexpr (sizeof(Sample) == 2) {
      const auto is_byte = [](int sample) { return sample >> 8 == (sample & 255); };
      if (!std::ranges::all_of(pixel, is_byte)) left.to_8_bits = left.to_numbers = false;
    }
    if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) left.to_gray = false;
    if (left.without_alpha && pixel[3] != kOpaque) {
      if (!transparent_) transparent_ = pixel;
      left.without_alpha = pixel[3] == 0 && pixel == transparent_;
    }
    if (left.to_numbers) {
      std::uint32_t key = 0;
      for (const std::uint16_t sample : pixel) key = key << 8 | (sample & 255);
      left.to_numbers = colours_.number_of(key) < most_colours_;
    }
  }
  left_ = left;
}

ImageView Reductions::apply(const ImageView& picture, Bytes& storage, PngForm& form) const {
  const int colours = left_.to_gray ? 1 : layout_.colour_channels();
  // A palette has alphas of its own.
  bool drops_alpha = left_.without_alpha && !(transparent_ && left_.to_numbers);
  if (drops_alpha && transparent_) {
    const Pixel key = *transparent_;
    visit_pixels(picture, [&](const Pixel& pixel) {
      if (pixel[3] != 0 && pixel[0] == key[0] && pixel[1] == key[1] && pixel[2] == key[2])
        drops_alpha = false;
    });
    for (int c = 0; c < colours && drops_alpha; ++c)
      form.transparent.push_back(left_.to_8_bits ? key[c] & 255 : key[c]);
  }
  const Layout layout{layout_.width, layout_.height,
                      colours + (layout_.has_alpha() && !drops_alpha ? 1 : 0),
                      left_.to_8_bits ? SampleType::U8 : layout_.type};
  if (layout == layout_) return picture;
  storage.resize(layout.row_bytes() * layout.height);
  const auto copy_to = [&](auto* to) {
    visit_pixels(picture, [&, has_alpha = layout.has_alpha()](const Pixel& pixel) {
      for (int c = 0; c < colours; ++c)
        *to++ = pixel[c];  // either byte of a sample that has 8 bits
      if (has_alpha) *to++ = pixel[3];
    });
  };
  layout.type == SampleType::U8 ? copy_to(storage.data())
                                : copy_to(reinterpret_cast<std::uint16_t*>(storage.data()));
  return {storage.data(), layout};
}

std::optional<IndexedPicture> index_any_channels(const ImageView& picture) {
  if (picture.layout.channels >= 3) return index_exactly(picture);
  const Layout layout{picture.layout.width, picture.layout.height, 4, SampleType::U8};
  Bytes wide(layout.row_bytes() * layout.height);
  auto to = wide.begin();
  visit_pixels(picture, [&](const auto& pixel) { to = std::copy(pixel.begin(), pixel.end(), to); });
  return index_exactly({wide.data(), layout});
}

}  // namespace pixwind::codecs
