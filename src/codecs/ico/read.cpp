#include <fmt/core.h>

#include <algorithm>

#include "codecs/common/packing.h"
#include "codecs/common/whole_picture.h"
#include "codecs/ico/format.h"
#include "codecs/png/chunks.h"
#include "codecs/png/format.h"

namespace pixwind::codecs {
namespace {

struct IconBitmap {
  int bits = 0;
  int colours = 0;
  std::int64_t palette = 0;  ///< Its position in the file; the rows, and then the mask, follow it.
  std::int64_t end = 0;
};

void decode_icon_row(const Bytes& stored, int bits, const Bytes& palette, int width,
                     std::uint8_t* to) {
  Bytes indices(width);
  if (bits <= 8) unpack_samples(stored.data(), bits, width, indices.data());
  for (int x = 0; x < width; ++x, to += 4) {
    const std::uint8_t* blue_first = bits <= 8 ? &palette[4 * indices[x]] : &stored[x * bits / 8];
    if (bits == 16) {
      const auto word = load_integer(blue_first, 2, Endian::Little);
      for (int c = 0; c < 3; ++c) to[c] = ((word >> 5 * (2 - c) & 31) * 255 + 15) / 31;
    } else {
      std::reverse_copy(blue_first, blue_first + 3, to);
    }
    to[3] = bits == 32 ? blue_first[3] : 0;
  }
}

/// The mask counts unless the pixels have alpha of their own; all zeros is none.
void decode_icon_bitmap(const ReadContext& input, const IconBitmap& bitmap,
                        const MutableImageView& to) {
  const int width = to.layout.width;
  io::Reader reader(input.file);
  reader.seek(bitmap.palette);
  Bytes palette = reader.read_vector(4 * bitmap.colours);
  palette.resize(4 * 256);
  bool has_alpha = false;
  for (int y = to.layout.height - 1; y >= 0; --y) {
    std::uint8_t* const row = as_u8(to.row(y));
    decode_icon_row(reader.read_vector(icon_row_bytes(width, bitmap.bits)), bitmap.bits, palette,
                    width, row);
    for (int x = 0; x < width; ++x) has_alpha = has_alpha || row[4 * x + 3] != 0;
  }
  if (has_alpha) return;
  const bool has_mask = reader.position() < bitmap.end;
  for (int y = to.layout.height - 1; y >= 0; --y) {
    const Bytes mask =
        has_mask ? reader.read_vector(icon_row_bytes(width, 1)) : Bytes(icon_row_bytes(width, 1));
    for (int x = 0; x < width; ++x)
      as_u8(to.row(y))[4 * x + 3] = (mask[x / 8] << x % 8 & 0x80) != 0 ? 0 : 255;
  }
}

Page icon_page(const SharedReadContext& input, io::Reader& reader, std::int64_t position,
               std::int64_t size) {
  reader.seek(position);
  const Bytes header = reader.read_vector(kIconBitmapHeaderBytes);
  if (text_of(header).starts_with(kPngSignature)) {
    const auto contents = [=] {
      io::Reader own(input->file);
      own.seek(position);
      input->check_memory(size);
      return own.read_vector(std::min(size, own.remaining()));
    };
    return {embedded_page(*input, contents(), kPngFormat).info, [=](const PictureInfo& info) {
              return embedded_decoder(*input, contents(), kPngFormat, info.layout);
            }};
  }
  const auto number = [&](int at, int bytes) {
    return static_cast<std::int64_t>(load_integer(&header[at], bytes, Endian::Little));
  };
  const std::int64_t width = number(4, 4);
  const std::int64_t height = number(8, 4) / 2;  // the mask's rows count too
  const int bits = static_cast<int>(number(14, 2));
  constexpr std::array kDepths{1, 4, 8, 16, 24, 32};
  if (std::ranges::count(kDepths, bits) == 0 || number(16, 4) != 0 || number(32, 4) > 256 ||
      number(0, 4) < kIconBitmapHeaderBytes) {
    input->refuse(fmt::format("cannot decode this icon: a bitmap of {} bits, with compression {}",
                              bits, number(16, 4)));
  }
  input->check_size(width, height);
  input->check_memory(4 * width * height);
  const int colours = bits <= 8 && number(32, 4) == 0 ? 1 << bits : static_cast<int>(number(32, 4));
  const IconBitmap bitmap{bits, colours, position + number(0, 4), position + size};
  return {
      {{static_cast<int>(width), static_cast<int>(height), 4}},
      decoding_whole([=](const MutableImageView& to) { decode_icon_bitmap(*input, bitmap, to); })};
}

}  // namespace

std::vector<Page> scan_ico(const SharedReadContext& input) {
  io::Reader reader(input->file);
  const std::size_t count =
      load_integer(&reader.read_vector(kIconHeaderBytes)[4], 2, Endian::Little);
  check_wanted_pages(*input, count);
  const Bytes entries = reader.read_vector(static_cast<std::int64_t>(count) * kIconEntryBytes);
  std::vector<Page> pages(count);
  for (int index = input->first_wanted; index < std::ssize(pages) && index <= input->last_wanted;
       ++index) {
    const auto number = [&](int at) {
      return static_cast<std::int64_t>(
          load_integer(&entries[index * kIconEntryBytes + at], 4, Endian::Little));
    };
    pages[index] = icon_page(input, reader, number(12), number(8));
    pages[index].info.metadata.origin.format = FileFormat::Ico;
  }
  return pages;
}

}  // namespace pixwind::codecs
