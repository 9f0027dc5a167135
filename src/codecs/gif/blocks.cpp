#include "codecs/gif/blocks.h"

#include "codecs/common/whole_picture.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

int read_gif_number(io::Reader& reader, int size) {
  std::array<std::uint8_t, 2> bytes{};
  reader.read(bytes.data(), size);
  return static_cast<int>(load_integer(bytes.data(), size, Endian::Little));
}

GifTable pass_gif_table(io::Reader& reader, int flags) {
  const GifTable table{reader.position(), (flags & kGifHasTable) != 0 ? 2 << (flags & 7) : 0};
  reader.skip(3 * table.colours);
  return table;
}

void skip_gif_blocks(io::Reader& reader) {
  for (int size = 0; (size = reader.get()) > 0;) reader.skip(size);
}

void read_gif_extension(const ReadContext& input, io::Reader& reader, GifContents& file,
                        GifFrame& next) {
  const int label = read_gif_number(reader, 1);
  const std::int64_t start = reader.position();
  skip_gif_blocks(reader);
  input.check_metadata(reader.position() - start);
  reader.seek(start);
  const Bytes data = read_gif_blocks(reader);
  const auto word_at = [&](std::size_t at) {
    return static_cast<int>(load_integer(&data[at], 2, Endian::Little));
  };
  if (label == kGifControl && data.size() >= 4) {
    const int disposal = data[0] >> 2 & 7;
    // Some early writers gave 4 for "previous", and browsers still take it so.
    next.disposal =
        disposal <= 4 ? static_cast<Disposal>(std::min(disposal, 3)) : Disposal::Undefined;
    next.delay = word_at(1);
    next.transparent_index = (data[0] & 1) != 0 ? data[3] : -1;
  }
  if (label == kGifComment && file.comment.empty()) file.comment = text_of(data);
  if (label != kGifApplication) return;
  constexpr std::size_t kLabelSize = kGifLoopLabel.size();
  if (text_of(data).starts_with(kGifProfileLabel))
    file.icc.assign(data.begin() + kLabelSize, data.end());
  if (text_of(data).starts_with(kGifLoopLabel) && data.size() >= kLabelSize + 3 &&
      data[kLabelSize] == 1) {
    const int repeats = word_at(kLabelSize + 1);
    file.loops = repeats != 0 ? repeats + 1 : 0;
  }
}

/// Adds the next frame, if there is one.
bool scan_gif_frame(const ReadContext& input, io::Reader& reader, GifContents& file) {
  GifFrame frame;
  for (int block = 0; (block = reader.get()) != kGifImage;) {
    if (block < 0 || block == kGifTrailer) return false;
    if (block == kGifExtension) {
      read_gif_extension(input, reader, file, frame);
    } else if (block != 0) {  // some writers leave a spare terminator
      input.refuse("cannot decode this GIF: a block is of no known kind");
    }
  }
  for (int* number : {&frame.x, &frame.y, &frame.width, &frame.height}) {
    *number = read_gif_number(reader, 2);
  }
  input.check_size(frame.width, frame.height);
  const int flags = read_gif_number(reader, 1);
  frame.interlaced = (flags & kGifInterlaced) != 0;
  frame.table = pass_gif_table(reader, flags);
  if (frame.table.colours == 0) frame.table = file.table;
  frame.pixels = reader.position();
  read_gif_number(reader, 1);
  skip_gif_blocks(reader);
  file.frames.push_back(frame);
  return true;
}

}  // namespace

GifContents scan_gif_blocks(const ReadContext& input) {
  io::Reader reader(input.file);
  reader.seek(6);
  GifContents file;
  file.width = read_gif_number(reader, 2);
  file.height = read_gif_number(reader, 2);
  const int flags = read_gif_number(reader, 1);
  file.background_index = read_gif_number(reader, 1);
  reader.skip(1);
  file.table = pass_gif_table(reader, flags);
  try {
    while (std::ssize(file.frames) - 1 <= input.last_wanted &&
           scan_gif_frame(input, reader, file)) {
      check_cancelled();
      check_wanted_pages(input, file.frames.size());
    }
  } catch (const Error& error) {
    // Junk in the place of the trailer is common, and spoils none of the frames before it.
    if (error.code() != ErrorCode::Format || file.frames.empty()) throw;
    input.warn("what follows its last whole frame is damaged, and was left out");
  }
  return file;
}

std::array<Rgba, 256> read_gif_table(io::Reader& reader, const GifTable& table) {
  reader.seek(table.position);
  std::array<Rgba, 256> colours;
  for (int i = 0; i < 256; ++i) {
    const std::uint8_t gray = table.colours == 0 ? i : 0;
    colours[i] = {gray, gray, gray, 255};
    if (i < table.colours) reader.read(colours[i].data(), 3);
  }
  return colours;
}

Bytes read_gif_blocks(io::Reader& reader) {
  Bytes data;
  for (int size = 0; (size = reader.get()) > 0;) {
    const std::size_t before = data.size();
    data.resize(before + size);
    data.resize(before + reader.read_some(&data[before], size));
  }
  return data;
}

}  // namespace pixwind::codecs
