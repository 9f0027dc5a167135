#pragma once

#include "codecs/decoder.h"
#include "codecs/palette/colours.h"

/// The blocks that a GIF is made of. giflib can neither go to a frame nor pass over one whose codes
/// it refuses, so it is only given the pixels to decode.
namespace pixwind::codecs {

constexpr std::string_view kGifProfileLabel = "ICCRGBG1012";
constexpr std::string_view kGifLoopLabel = "NETSCAPE2.0";

constexpr std::uint8_t kGifExtension = '!';
constexpr std::uint8_t kGifImage = ',';
constexpr std::uint8_t kGifTrailer = ';';
constexpr std::uint8_t kGifControl = 0xf9;
constexpr std::uint8_t kGifComment = 0xfe;
constexpr std::uint8_t kGifApplication = 0xff;
constexpr std::uint8_t kGifHasTable = 0x80;
constexpr std::uint8_t kGifInterlaced = 0x40;

/// Where a table of colours lies in the file.
struct GifTable {
  std::int64_t position = 0;
  int colours = 0;
};

struct GifFrame {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool interlaced = false;
  int transparent_index = -1;
  int delay = 0;  ///< In hundredths of a second.
  Disposal disposal = Disposal::Undefined;
  GifTable table;
  std::int64_t pixels = 0;  ///< The position of its coded pixels.
};

struct GifContents {
  int width = 0;
  int height = 0;
  GifTable table;
  int background_index = 0;
  int loops = 1;  ///< As in Frame.
  std::string comment;
  Bytes icc;
  std::vector<GifFrame> frames;  ///< Up to the one after the last that is wanted.
};

GifContents scan_gif_blocks(const ReadContext& input);

/// 256 colours, of which those past the table are black. Without a table they are grays.
std::array<Rgba, 256> read_gif_table(io::Reader& reader, const GifTable& table);

/// Joins the data blocks at the reader. A file may end before they do.
Bytes read_gif_blocks(io::Reader& reader);

}  // namespace pixwind::codecs
