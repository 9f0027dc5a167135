#include <fmt/core.h>
#include <gif_lib.h>

#include <algorithm>

#include "codecs/animation/whole_frames.h"
#include "codecs/common/owner.h"
#include "codecs/common/whole_picture.h"
#include "codecs/gif/blocks.h"
#include "codecs/gif/format.h"
#include "codecs/gif/lzw.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

void close_gif(GifFileType* gif) {
  DGifCloseFile(gif, nullptr);
}

/// The indices of one frame, from giflib. It is given a file of that frame alone, which has its
/// closing bytes even if the real one lacks them.
class GifIndices {
 public:
  GifIndices(const ReadContext& input, io::Reader& reader, const GifFrame& frame) : input_(input) {
    reader.seek(frame.pixels);
    const int index_bits = reader.get();
    Bytes codes = read_gif_blocks(reader);
    ends_file_ = reader.remaining() == 0;
    if (index_bits > 8 && index_bits < kLongestLzwCode)
      codes = narrowed_lzw_codes(codes, index_bits);
    constexpr std::size_t kBeforeImage = 13;
    append(file_, bytes_of("GIF89a"));
    file_.resize(kBeforeImage);
    file_.push_back(kGifImage);
    for (const int number : {0, 0, frame.width, frame.height}) {
      append_integer(file_, 2, Endian::Little, number);
    }
    file_.push_back(0);
    file_.push_back(index_bits < kLongestLzwCode ? std::min(index_bits, 8) : index_bits);
    append_gif_blocks(codes, file_);
    unread_ = file_;

    int error = 0;
    gif_.reset(DGifOpen(this, read_bytes, &error));
    if (!gif_) throw std::bad_alloc();
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    check(DGifGetRecordType(gif_.get(), &type));
    check(DGifGetImageHeader(gif_.get()));
  }

  void read_line(Bytes& indices) {
    check(DGifGetLine(gif_.get(), indices.data(), static_cast<int>(indices.size())));
  }

 private:
  static int read_bytes(GifFileType* gif, GifByteType* to, int size) noexcept {
    ByteSpan& unread = static_cast<GifIndices*>(gif->UserData)->unread_;
    const std::size_t count = std::min<std::size_t>(size, unread.size());
    std::copy_n(unread.begin(), count, to);
    unread = unread.subspan(count);
    return static_cast<int>(count);
  }

  void check(int status) const {
    if (status == GIF_OK) return;
    const char* cause =
        ends_file_ && unread_.empty() ? "it ends too soon" : GifErrorString(gif_->Error);
    input_.refuse(
        fmt::format("cannot decode this GIF: {}", cause != nullptr ? cause : "it is damaged"));
  }

  const ReadContext& input_;
  Bytes file_;
  ByteSpan unread_;
  bool ends_file_ = false;
  Owner<GifFileType, close_gif> gif_;
};

template <std::size_t kChannels>
void expand_gif_row(ByteSpan indices, const std::array<Rgba, 256>& colours, std::byte* to) {
  for (const std::uint8_t index : indices) {
    std::memcpy(to, colours[index].data(), kChannels);
    to += kChannels;
  }
}

void decode_gif_frame(const ReadContext& input, const GifFrame& frame, const MutableImageView& to) {
  io::Reader reader(input.file);
  std::array<Rgba, 256> colours = read_gif_table(reader, frame.table);
  if (frame.transparent_index >= 0) colours[frame.transparent_index][3] = 0;
  GifIndices source(input, reader, frame);
  Bytes indices(frame.width);
  const auto expand = to.layout.has_alpha() ? expand_gif_row<4> : expand_gif_row<3>;
  const auto read_rows = [&](int first, int step) {
    for (int y = first; y < frame.height; y += step) {
      check_cancelled();
      source.read_line(indices);
      expand(indices, colours, to.row(y));
    }
  };
  if (!frame.interlaced) return read_rows(0, 1);
  read_rows(0, 8);
  for (int step = 8; step > 1; step /= 2) read_rows(step / 2, step);
}

/// What all the frames have in common.
Metadata gif_metadata(const ReadContext& input, const GifContents& file) {
  Metadata metadata{.icc = file.icc, .comment = file.comment, .palette_class = true};
  metadata.origin = {FileFormat::Gif, ColourSpace::Rgb, Compression::Lzw};
  io::Reader reader(input.file);
  const std::array<Rgba, 256> colours = read_gif_table(reader, file.table);
  metadata.origin.palette.assign(colours.begin(), colours.begin() + file.table.colours);
  if (file.background_index < file.table.colours) {
    const Rgba colour = colours[file.background_index];
    metadata.origin.background = {1.0 * colour[0], 1.0 * colour[1], 1.0 * colour[2], 255};
  }
  input.check_memory(metadata_size(metadata) * std::ssize(file.frames));
  return metadata;
}

}  // namespace

std::vector<Page> scan_gif(const SharedReadContext& input) {
  const GifContents file = scan_gif_blocks(*input);
  if (file.frames.empty()) return {};
  const bool is_animation = file.frames.size() > 1;
  const Metadata common = gif_metadata(*input, file);
  const int width = std::max(file.width, file.frames[0].x + file.frames[0].width);
  const int height = std::max(file.height, file.frames[0].y + file.frames[0].height);

  std::vector<Page> pages;
  for (const GifFrame& frame : file.frames) {
    PictureInfo info{{frame.width, frame.height, frame.transparent_index >= 0 ? 4 : 3}, 8, common};
    input->check_memory(info.layout.row_bytes() * frame.height);
    Metadata& metadata = info.metadata;
    const Canvas place{width, height, frame.x, frame.y};
    if (place != Canvas{frame.width, frame.height}) metadata.page = place;
    if (is_animation || frame.delay != 0) {
      metadata.frame = {.delay = frame.delay, .disposal = frame.disposal, .loops = file.loops};
    }
    if (metadata.origin.background && frame.transparent_index == file.background_index) {
      metadata.origin.background->back() = 0;
    }
    pages.push_back({std::move(info), decoding_whole([input, frame](const MutableImageView& to) {
                       decode_gif_frame(*input, frame, to);
                     })});
  }
  return is_animation && !input->settings.like_magick ? whole_frames(input, std::move(pages))
                                                      : pages;
}

}  // namespace pixwind::codecs
