#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "codecs/common/kept_palette.h"
#include "codecs/common/packing.h"
#include "codecs/metadata/icc.h"
#include "codecs/palette/mapping.h"
#include "codecs/png/format.h"
#include "codecs/png/reduction.h"
#include "core/band.h"

namespace pixwind::codecs {
namespace {

/// What the settings ask of a PNG's form.
struct PngWishes {
  explicit PngWishes(const WriteContext& to)
      : colour_type(to.settings.defines.number("png:color-type", 0, 6)),
        bits(static_cast<int>(to.settings.defines.number("png:bit-depth", 1, 16).value_or(0))),
        keeps_indices(to.flag("png:preserve-colormap").value_or(false) &&
                      !to.picture.metadata.origin.palette.empty()) {
    if (to.variant.size() > 3 || to.picture.layout.type == SampleType::Bit) return;
    const int profile = icc_channels(to.picture.metadata.icc);
    const bool reduces = to.settings.like_magick && is_worth_holding(to);
    const bool free = reduces && !colour_type && !to.flag("png:keep-channels").value_or(false);
    may_be_gray = profile != 3 && colour_type != 3 && !keeps_indices;
    needs_palette = colour_type == 3 || keeps_indices || (!colour_type && may_keep_palette(to));
    may_have_palette = profile != 1 && (needs_palette || free);
    allowed = {.to_8_bits = (reduces || needs_palette) && bits != 16,
               .to_gray = free && may_be_gray,
               .without_alpha = free,
               .to_numbers = may_have_palette || (reduces && to.picture.layout.channels == 1) ||
                             (bits != 0 && bits < 8),
               .needs_palette = needs_palette};
  }

  std::optional<double> colour_type;
  int bits;  // 0 for any
  bool keeps_indices;
  bool may_be_gray = false;
  bool needs_palette = false;  // if the colours allow, and even if the file is no smaller for it
  bool may_have_palette = false;
  Reductions::Kinds allowed;
};

void encode_png(const WriteContext& to, const ImageView& rows, const PngForm& form) {
  const std::unique_ptr<RowSink> encoder = make_png_encoder(to, rows.layout, form);
  encoder->write(rows);
  encoder->finish();
}

Bytes png_in_memory(const WriteContext& to, const ImageView& rows, const PngForm& form) {
  Bytes bytes;
  io::OutputFile file(bytes);
  encode_png({file, to.state, to.format, to.variant, to.settings, to.picture}, rows, form);
  file.commit();
  return bytes;
}

/// The least of 1, 2, 4 and 8, from `least` on, for which `fits` is true.
int fewest_bits(int least, const std::function<bool(int)>& fits) {
  int bits = 1;
  while (bits < 8 && (bits < least || !fits(bits))) bits *= 2;
  return bits;
}

PngForm palette_form(const IndexedPicture& indexed, int least_bits) {
  return {fewest_bits(least_bits, [&](int bits) { return indexed.colours.size() <= 1U << bits; }),
          indexed.colours};
}

/// If the colours are grays that fewer than 8 bits hold, makes the indices those levels.
std::optional<PngForm> low_gray_form(IndexedPicture& indexed, int least_bits) {
  const auto ramp_of = [](int bits) {
    std::vector<Rgba> ramp;
    for (int level = 0; level <= 255; level += 255 / ((1 << bits) - 1)) {
      const auto gray = static_cast<std::uint8_t>(level);
      ramp.push_back({gray, gray, gray, 255});
    }
    return ramp;
  };
  const int bits =
      fewest_bits(least_bits, [&](int tried) { return renumber(indexed, ramp_of(tried)); });
  return bits < 8 ? std::optional(PngForm{bits}) : std::nullopt;
}

/// A sink that holds the rows for as long as the picture may turn out to need less than its layout.
/// A photograph rules that out in its first rows, and then streams.
class ReducingPngSink final : public RowSink {
 public:
  explicit ReducingPngSink(const WriteContext& to)
      : to_(to), wishes_(to), reductions_(to.picture.layout, wishes_.allowed) {}

  void write(const ImageView& rows) override {
    if (!encoder_) reductions_.look_at(rows);
    if (!encoder_ && !reductions_.any() && !to_.settings.interlace) {
      warn_of_wishes(to_.picture.layout, {});
      encoder_ = make_png_encoder(to_, to_.picture.layout);
      if (held_rows_ > 0) encoder_->write(std::exchange(held_, {}).view.rows(0, held_rows_));
    }
    if (encoder_) return encoder_->write(rows);
    const Layout& layout = to_.picture.layout;
    if (held_rows_ == 0) {
      to_.settings.limits.check_memory(2 * layout.row_bytes() * layout.height, to_.file.name());
      held_ = Band::allocate(layout, {0, layout.height});
    }
    copy_rows(rows, held_.view.rows(held_rows_, rows.layout.height));
    held_rows_ += rows.layout.height;
  }

  void finish() override {
    if (encoder_) return encoder_->finish();
    Bytes storage;
    PngForm form;
    const ImageView picture = reductions_.apply(held_.view, storage, form);
    if (reductions_.has_few_colours() && write_numbers(picture)) return;
    warn_of_wishes(picture.layout, form);
    encode_png(to_, picture, form);
  }

 private:
  /// Returns whether it wrote the file, with a palette or as gray of few bits.
  bool write_numbers(const ImageView& picture) {
    std::optional<IndexedPicture> indexed = index_any_channels(picture);
    if (!indexed) return false;
    const Layout layout{picture.layout.width, picture.layout.height, 1, SampleType::U8};
    const ImageView numbers(indexed->indices.data(), layout);
    const bool is_gray = picture.layout.channels == 1 && wishes_.may_be_gray;
    std::optional<PngForm> form = is_gray ? low_gray_form(*indexed, wishes_.bits) : std::nullopt;
    if (!form) {
      // The library's callers get their channels back, which a palette of grays would not give.
      const bool keeps_channels =
          Palette(indexed->colours, 8, false).channels() == picture.layout.channels;
      const bool is_asked = to_.settings.like_magick || wishes_.keeps_indices;
      if (!wishes_.may_have_palette || (!keeps_channels && !is_asked)) return false;
      order_palette(*indexed);
      form = palette_form(*indexed, wishes_.bits);
      if (is_gray && form->bits == 8) return false;
    }
    warn_of_wishes(layout, *form);
    // In a small picture, the palette may cost more than it saves.
    constexpr std::int64_t kMostPixelsToCompare = 1 << 18;
    if (form->palette.empty() || wishes_.needs_palette || wishes_.bits != 0 ||
        std::ssize(indexed->indices) > kMostPixelsToCompare) {
      encode_png(to_, numbers, *form);
    } else {
      to_.file.write(std::ranges::min(png_in_memory(to_, picture, {}),
                                      png_in_memory(to_, numbers, *form), {}, &Bytes::size));
    }
    return true;
  }

  void order_palette(IndexedPicture& indexed) {
    const std::vector<Rgba>& stored = to_.picture.metadata.origin.palette;
    if (wishes_.keeps_indices && renumber(indexed, stored)) {
      const auto is_repeated = [&](std::uint8_t index) {
        return std::ranges::count(stored, stored[index]) > 1;
      };
      const std::set<std::uint8_t> used(indexed.indices.begin(), indexed.indices.end());
      has_kept_indices_ = std::ranges::none_of(used, is_repeated);
      return;
    }
    // The tRNS chunk may end after the last colour that is not opaque.
    std::vector<Rgba> colours = indexed.colours;
    std::stable_partition(colours.begin(), colours.end(),
                          [](const Rgba& colour) { return colour[3] != 255; });
    renumber(indexed, colours);
  }

  void warn_of_wishes(const Layout& layout, const PngForm& form) const {
    const int bits = form.bits != 0 ? form.bits : sample_bits(layout.type);
    if (wishes_.colour_type == 3 && form.palette.empty())
      to_.warn(
          "has no palette, which png:color-type asks for, since none would hold its pixels; png8: "
          "reduces them");
    if (wishes_.bits != 0 && bits > wishes_.bits && to_.variant.size() <= 3) {
      to_.warn(fmt::format(
          "needs {} bits, more than png:bit-depth asks for; -depth or -colors reduces it", bits));
    }
    if (wishes_.keeps_indices && !has_kept_indices_)
      to_.warn(
          "png:preserve-colormap cannot keep its indices, since colours are new or come twice in "
          "the palette");
  }

  const WriteContext& to_;
  const PngWishes wishes_;
  Reductions reductions_;
  Band held_;
  int held_rows_ = 0;
  bool has_kept_indices_ = false;
  std::unique_ptr<RowSink> encoder_;
};

}  // namespace

std::unique_ptr<RowSink> write_png(const WriteContext& to) {
  if (!is_png8(to.variant, to.settings)) return std::make_unique<ReducingPngSink>(to);
  return hold_picture(to, 2, [&to](const MutableImageView& picture) {
    IndexedPicture indexed = index_roughly(picture, MappingOptions::of(to.settings));
    if (PngWishes(to).keeps_indices && !renumber(indexed, to.picture.metadata.origin.palette)) {
      to.warn("png:preserve-colormap cannot keep its indices, since colours are new");
    }
    const Layout layout{picture.layout.width, picture.layout.height, 1, SampleType::U8};
    encode_png(to, {indexed.indices.data(), layout}, palette_form(indexed, 0));
  });
}

}  // namespace pixwind::codecs
