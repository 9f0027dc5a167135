#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "codecs/animation/writing.h"
#include "codecs/gif/blocks.h"
#include "codecs/gif/format.h"
#include "codecs/gif/lzw.h"
#include "codecs/palette/mapping.h"
#include "codecs/palette/search.h"

namespace pixwind::codecs {
namespace {

constexpr int kLargestGifNumber = 65535;

void append_gif_number(Bytes& to, std::int64_t number) {
  append_integer(to, 2, Endian::Little, std::clamp<std::int64_t>(number, 0, kLargestGifNumber));
}

int gif_table_bits(std::span<const Rgba> colours) {
  return std::max<int>(std::bit_width(colours.size() - 1), 1);
}

void append_gif_table(Bytes& to, std::span<const Rgba> colours) {
  for (const Rgba& colour : colours) append(to, ByteSpan(colour).first(3));
  to.resize(to.size() + 3 * ((std::size_t{1} << gif_table_bits(colours)) - colours.size()));
}

/// An application's label is a block of its own.
void append_gif_application(Bytes& to, std::string_view label, ByteSpan data) {
  append(to, std::array{kGifExtension, kGifApplication, static_cast<std::uint8_t>(label.size())});
  append(to, bytes_of(label));
  append_gif_blocks(data, to);
}

Bytes interlaced_indices(const Bytes& indices, const Layout& layout) {
  Bytes ordered;
  for (const auto& [first, step] : {std::pair{0, 8}, {4, 8}, {2, 4}, {1, 2}}) {
    for (std::size_t y = first; y < static_cast<std::size_t>(layout.height); y += step) {
      append(ordered, ByteSpan(indices).subspan(y * layout.width, layout.width));
    }
  }
  return ordered;
}

/// The index of a colour in a table, or its size.
std::size_t gif_index_of(std::span<const Rgba> table, Rgba colour) {
  return std::ranges::find(table, colour) - table.begin();
}

/// The palette that an animation came with, if it has the first frame's `colours`; or else those.
std::vector<Rgba> global_gif_table(const WriteContext& first, const std::vector<Rgba>& colours) {
  if (first.pages == 1) return colours;
  const std::vector<Rgba>& known = first.picture.metadata.origin.palette;
  const bool serves = !known.empty() && known.size() <= kByteIndexColours &&
                      std::ranges::all_of(colours, [&](Rgba colour) {
                        return colour[3] == 0 || gif_index_of(known, colour) < known.size();
                      });
  std::vector<Rgba> table = serves ? known : colours;
  // The rest of the table is free for the holes of later frames. No code is shorter for under four.
  table.resize(std::max<std::size_t>(std::bit_ceil(table.size()), 4));
  return table;
}

/// A GIF that is being written. A frame has a table of its own unless the global one has all its
/// colours.
class GifWriter final : public FileState {
 public:
  explicit GifWriter(const WriteContext& first)
      : file_(first.file),
        canvas_(canvas_of(first.picture)),
        interlaced_(first.settings.interlace),
        mapping_(MappingOptions::of(first.settings)) {
    if (first.pages == 1) {  // a viewer shows nothing of what lies outside the screen
      canvas_.width = std::max(canvas_.width, canvas_.x + first.picture.layout.width);
      canvas_.height = std::max(canvas_.height, canvas_.y + first.picture.layout.height);
    }
    if (std::max(canvas_.width, canvas_.height) > kLargestGifNumber) {
      first.refuse(fmt::format("a GIF's canvas has at most {} pixels a side, not {}x{}",
                               kLargestGifNumber, canvas_.width, canvas_.height));
    }
  }

  void add(const WriteContext& to, const MutableImageView& picture) {
    if (to.pages > 1) has_warned_ = has_warned_ || warn_if_cut_off(to, canvas_);
    const Frame frame = to.picture.metadata.frame.value_or(Frame{});
    const Canvas place = canvas_of(to.picture);
    if (to.page == 0) {
      IndexedPicture indexed = index_roughly(picture, mapping_);
      write_header(to, indexed.colours, frame);
      file_.write(encode(std::move(indexed), picture.layout, place, frame));
    } else {
      batch_.add(to, picture.layout, [=, this, pixels = copy_of(picture)] {
        Bytes bytes =
            encode(index_roughly(pixels.view, mapping_), pixels.view.layout, place, frame);
        return [this, bytes = std::move(bytes)] { file_.write(bytes); };
      });
    }
    if (to.page == to.pages - 1) file_.write(std::array{kGifTrailer});
  }

 private:
  void write_header(const WriteContext& to, const std::vector<Rgba>& colours, const Frame& frame) {
    global_ = global_gif_table(to, colours);
    Bytes bytes;
    append(bytes, bytes_of("GIF89a"));
    append_gif_number(bytes, canvas_.width);
    append_gif_number(bytes, canvas_.height);
    constexpr int kEightBitPrimaries = 0x70;
    bytes.push_back(kGifHasTable | kEightBitPrimaries | (gif_table_bits(global_) - 1));
    bytes.push_back(background_index(to.picture.metadata, colours));
    bytes.push_back(0);  // square pixels
    append_gif_table(bytes, global_);
    if (to.pages > 1 && frame.loops != 1) {
      Bytes repeats{1};
      append_gif_number(repeats, frame.loops - 1);
      append_gif_application(bytes, kGifLoopLabel, repeats);
    }
    const Metadata& metadata = to.picture.metadata;
    if (!metadata.icc.empty()) append_gif_application(bytes, kGifProfileLabel, metadata.icc);
    if (!metadata.comment.empty()) {
      append(bytes, std::array{kGifExtension, kGifComment});
      append_gif_blocks(bytes_of(metadata.comment), bytes);
    }
    file_.write(bytes);
  }

  /// That of the first frame's holes, or else of the colour nearest to the background.
  int background_index(const Metadata& metadata, const std::vector<Rgba>& colours) const {
    const std::size_t hole = gif_index_of(colours, {});
    if (hole < colours.size()) return global_indices(colours).value_or(Bytes(colours.size()))[hole];
    Int4 wanted{255, 255, 255, 255};
    for (int c = 0; c < 3 && metadata.origin.background; ++c)
      wanted[c] = static_cast<int>((*metadata.origin.background)[c]);
    return PaletteSearch(global_).nearest(clamped_to_bytes(wanted));
  }

  /// The global table's index for each of `colours`, where a hole takes any that they leave free.
  std::optional<Bytes> global_indices(const std::vector<Rgba>& colours) const {
    if (colours.size() > global_.size()) return std::nullopt;
    Bytes indices(colours.size());
    std::array<bool, kByteIndexColours> is_taken{};
    for (std::size_t i = 0; i < colours.size(); ++i) {
      if (colours[i][3] == 0) continue;
      const std::size_t index = gif_index_of(global_, colours[i]);
      if (index == global_.size()) return std::nullopt;
      indices[i] = index;
      is_taken[index] = true;
    }
    if (const std::size_t hole = gif_index_of(colours, {}); hole < colours.size()) {
      const std::size_t own = gif_index_of(global_, {});
      indices[hole] =
          own < global_.size() ? own : std::ranges::find(is_taken, false) - is_taken.begin();
    }
    return indices;
  }

  Bytes encode(IndexedPicture picture, const Layout& layout, const Canvas& place,
               const Frame& frame) const {
    // With few colours, the global table's longer codes cost more than a short table of its own.
    const bool is_large = gif_table_bits(picture.colours) + 2 >= gif_table_bits(global_);
    const std::optional<Bytes> global = is_large ? global_indices(picture.colours) : std::nullopt;
    const bool is_global = global.has_value();
    std::size_t hole = gif_index_of(picture.colours, {});
    const bool has_holes = hole < picture.colours.size();
    if (global) {
      for (std::uint8_t& index : picture.indices) index = (*global)[index];
      if (has_holes) hole = (*global)[hole];
    }
    const std::span<const Rgba> table = is_global ? global_ : picture.colours;
    Bytes bytes;
    if (has_holes || frame.delay != 0 || frame.disposal != Disposal::Undefined) {
      append(bytes, std::array<std::uint8_t, 3>{kGifExtension, kGifControl, 4});
      bytes.push_back(static_cast<int>(frame.disposal) << 2 | (has_holes ? 1 : 0));
      append_gif_number(bytes, delay_in(frame, 100));
      bytes.push_back(has_holes ? hole : 0);
      bytes.push_back(0);
    }
    bytes.push_back(kGifImage);
    for (const std::int64_t number : {place.x, place.y, 0L + layout.width, 0L + layout.height}) {
      append_gif_number(bytes, number);
    }
    bytes.push_back((is_global ? 0 : kGifHasTable | (gif_table_bits(table) - 1)) |
                    (interlaced_ ? kGifInterlaced : 0));
    if (!is_global) append_gif_table(bytes, table);
    if (interlaced_) picture.indices = interlaced_indices(picture.indices, layout);
    const int index_bits = std::max(gif_table_bits(table), 2);
    bytes.push_back(index_bits);
    append_gif_blocks(lzw_encode(picture.indices, index_bits), bytes);
    return bytes;
  }

  io::OutputFile& file_;
  Canvas canvas_;
  const bool interlaced_;
  const MappingOptions mapping_;
  std::vector<Rgba> global_;
  FrameBatch batch_;
  bool has_warned_ = false;
};

}  // namespace

std::unique_ptr<RowSink> write_gif(const WriteContext& to) {
  GifWriter& writer = state_of<GifWriter>(to);
  return hold_picture(to, 3, [&](const MutableImageView& picture) { writer.add(to, picture); });
}

}  // namespace pixwind::codecs
