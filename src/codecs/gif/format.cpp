#include "codecs/gif/format.h"

#include "codecs/common/header_reader.h"
#include "codecs/common/whole_picture.h"

namespace pixwind::codecs {
namespace {

std::vector<HeaderFacts> describe_gif(const io::InputFile& input) {
  HeaderReader file(input, Endian::Little);
  const auto table_size = [](int flags) { return (flags & 0x80) != 0 ? 2 << (flags & 7) : 0; };
  const int global = table_size(file.small(10, 1));
  const int index = file.small(11, 1);
  std::optional<std::array<double, 4>> background;
  if (index < global) background = file.colour(13 + 3 * index, 1);
  std::vector<HeaderFacts> frames;
  for (std::uint64_t at = 13 + 3 * global; file.holds(at); ++at) {
    const int block = file.small(at, 1);
    if (block == ',') {
      const int flags = file.small(at + 9, 1);
      frames.push_back({.colours = table_size(flags) != 0 ? table_size(flags) : global,
                        .rgb_palette = true,
                        .interlaced = (flags & 0x40) != 0,
                        .background = background});
      at += 11 + 3 * table_size(flags);
    } else if (block == '!') {
      if (background && file.small(at + 1, 1) == 0xf9) {  // it may make that colour transparent
        const bool hides = (file.small(at + 3, 1) & 1) != 0 && file.small(at + 6, 1) == index;
        background->back() = hides ? 0 : 255;
      }
      at += 2;
    } else {
      break;
    }
    while (const int length = file.small(at, 1)) at += 1 + length;
  }
  return frames;
}

}  // namespace

const Format kGifFormat{
    .id = FileFormat::Gif,
    .name = "GIF",
    .words = "gif",
    .mime_type = "image/gif",
    .reads = "Every frame",
    .writes = "Still pictures and animations, with up to 256 colours a frame; interlace",
    .defines = "dither:diffusion-amount",
    .holds = {.pages = true,
              .frames = true,
              .alpha = true,
              .largest_side = 65535,
              .icc = true,
              .comment = true},
    .habits = {.reported_depth = 8, .names_compression = true, .size_on_last_page = true},
    .recognise =
        [](std::string_view head) {
          return head.starts_with("GIF87a") || head.starts_with("GIF89a");
        },
    .scan = scan_gif,
    .describe = describe_gif,
    .layout = colour_bytes_layout,
    .write = write_gif,
};

}  // namespace pixwind::codecs
