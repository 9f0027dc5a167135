#include <algorithm>

#include <utility>

#include "codecs/animation/writing.h"
#include "codecs/apng/format.h"
#include "codecs/common/whole_picture.h"
#include "codecs/png/chunks.h"

namespace pixwind::codecs {
namespace {

/// An APNG that is being written. Each frame is made as a PNG, whose chunks are then taken over.
class ApngWriter final : public FileState {
 public:
  explicit ApngWriter(const WriteContext& first)
      : file_(first.file), changes_(first, 1), frames_(first.pages), settings_(first.settings) {
    settings_.interlace = false;
  }

  void add(const WriteContext& to, const ImageView& picture) {
    const FrameChanges::Change change = changes_.next(to, picture);
    const Frame frame = to.picture.metadata.frame.value_or(Frame{});
    const bool is_first = to.page == 0;
    Metadata metadata = is_first ? to.picture.metadata : Metadata{};
    metadata.page.reset();
    metadata.frame.reset();
    const Layout& layout = change.pixels.view.layout;
    batch_.add(to, layout, [=, this] {
      Bytes png = embedded_file(layout.type == SampleType::U8 ? "png32" : "png64",
                                change.pixels.view, metadata, settings_);
      return [=, this, png = std::move(png)] { write_frame(png, change, frame, is_first); };
    });
    if (to.page < to.pages - 1) return;
    Bytes end;
    append_png_chunk(end, "IEND", {});
    file_.write(end);
  }

 private:
  void append_frame_control(Bytes& to, const FrameChanges::Change& change, Frame frame) {
    constexpr int kLargestFraction = 65535;
    if (std::max(frame.delay, frame.ticks_per_second) > kLargestFraction) {
      frame = {static_cast<int>(std::min<std::int64_t>(delay_in(frame, 100), kLargestFraction))};
    }
    const std::size_t start = begin_png_chunk(to, "fcTL");
    const Layout& layout = change.pixels.view.layout;
    for (const int number : {sequence_++, layout.width, layout.height, change.x, change.y}) {
      append_integer(to, 4, Endian::Big, number);
    }
    append_integer(to, 2, Endian::Big, frame.delay);
    append_integer(to, 2, Endian::Big, frame.ticks_per_second);
    append_integer(to, 2, Endian::Big, 0);  // it stays, and it replaces what is under it
    end_png_chunk(to, start);
  }

  void write_frame(const Bytes& png, const FrameChanges::Change& change, const Frame& frame,
                   bool is_first) {
    Bytes bytes;
    if (is_first) append(bytes, bytes_of(kPngSignature));
    const io::InputFile contents(png, file_.name());
    io::Reader reader(contents);
    std::int64_t position = kPngSignature.size();
    bool has_begun = false;
    while (const std::optional<PngChunkPlace> chunk = next_png_chunk(reader, position)) {
      const ByteSpan data = ByteSpan(png).subspan(chunk->data, chunk->size);
      if (chunk->type == "IDAT" && !std::exchange(has_begun, true)) {
        append_frame_control(bytes, change, frame);
      }
      if (is_first && chunk->type != "IEND") append_png_chunk(bytes, chunk->type, data);
      if (is_first && chunk->type == "IHDR") {
        const std::size_t start = begin_png_chunk(bytes, "acTL");
        append_integer(bytes, 4, Endian::Big, frames_);
        append_integer(bytes, 4, Endian::Big, frame.loops);
        end_png_chunk(bytes, start);
      }
      if (!is_first && chunk->type == "IDAT") {
        const std::size_t start = begin_png_chunk(bytes, "fdAT");
        append_integer(bytes, 4, Endian::Big, sequence_++);
        append(bytes, data);
        end_png_chunk(bytes, start);
      }
    }
    file_.write(bytes);
  }

  io::OutputFile& file_;
  FrameChanges changes_;
  const int frames_;
  FileSettings settings_;
  FrameBatch batch_;
  int sequence_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_apng(const WriteContext& to) {
  ApngWriter& writer = state_of<ApngWriter>(to);
  return hold_picture(to, 2, [&](const MutableImageView& picture) { writer.add(to, picture); });
}

}  // namespace pixwind::codecs
