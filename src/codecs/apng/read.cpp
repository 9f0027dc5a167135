#include <fmt/core.h>

#include "codecs/animation/whole_frames.h"
#include "codecs/apng/format.h"
#include "codecs/common/deflate.h"
#include "codecs/common/whole_picture.h"
#include "codecs/png/chunks.h"
#include "codecs/png/format.h"

namespace pixwind::codecs {
namespace {

struct ApngFrame {
  int width = 0;
  int height = 0;
  Canvas place;
  Frame timing;
  std::vector<PngChunkPlace> chunks;
};

struct ApngContents {
  Bytes header;  ///< IHDR's data.
  Bytes tables;  ///< The PLTE and tRNS chunks.
  std::uint64_t declared_frames = 0;
  int loops = 0;
  std::vector<ApngFrame> frames;
};

ApngFrame parse_frame_control(const ReadContext& input, const ApngContents& file, ByteSpan data) {
  constexpr std::size_t kSize = 26;
  if (data.size() != kSize || data[24] > 2)
    input.refuse("cannot decode this APNG: a frame's header is damaged");
  const auto number = [](ByteSpan bytes, int at, int size) {
    return static_cast<std::int64_t>(load_integer(&bytes[at], size, Endian::Big));
  };
  const std::int64_t width = number(data, 4, 4);
  const std::int64_t height = number(data, 8, 4);
  const Canvas place{number(file.header, 0, 4), number(file.header, 4, 4), number(data, 12, 4),
                     number(data, 16, 4)};
  input.check_size(width, height);
  if (place.x + width > place.width || place.y + height > place.height) {
    input.refuse("cannot decode this APNG: a frame reaches outside the canvas");
  }
  const auto ticks_per_second = static_cast<int>(number(data, 22, 2));
  return {static_cast<int>(width),
          static_cast<int>(height),
          place,
          {.delay = static_cast<int>(number(data, 20, 2)),
           .ticks_per_second = ticks_per_second != 0 ? ticks_per_second : 100,
           .disposal = static_cast<Disposal>(data[24] + 1),
           .blends = data[25] != 0,
           .loops = file.loops}};
}

/// It has no frames unless an acTL chunk comes before the pixels.
ApngContents scan_apng_chunks(const ReadContext& input) {
  constexpr std::size_t kHeaderSize = 13;
  ApngContents file;
  io::Reader reader(input.file);
  std::int64_t position = kPngSignature.size();
  while (const std::optional<PngChunkPlace> chunk = next_png_chunk(reader, position)) {
    const std::string& type = chunk->type;
    const bool is_animated = file.declared_frames > 1 && file.header.size() == kHeaderSize;
    if (type == "IEND" || (type == "IDAT" && !is_animated)) break;
    const auto data = [&] {
      input.check_metadata(chunk->size);
      return reader.read_vector(chunk->size);
    };
    if (type == "IHDR" && file.header.empty() && chunk->size == kHeaderSize) file.header = data();
    if ((type == "PLTE" || type == "tRNS") && chunk->size <= 3 * 256)
      append_png_chunk(file.tables, type, data());
    if (type == "acTL" && chunk->size == 8 && file.declared_frames == 0) {
      const Bytes control = data();
      file.declared_frames = load_integer(control.data(), 4, Endian::Big);
      file.loops = static_cast<int>(load_integer(&control[4], 4, Endian::Big) & 0x7fff'ffff);
    }
    if (type == "fcTL" && is_animated) {
      file.frames.push_back(parse_frame_control(input, file, data()));
      check_wanted_pages(input, file.frames.size());
    }
    if ((type == "IDAT" || type == "fdAT") && !file.frames.empty()) {
      file.frames.back().chunks.push_back(*chunk);
    }
  }
  return file;
}

/// A PNG of the frame alone.
Bytes png_of_frame(const ReadContext& input, const ApngContents& file, const ApngFrame& frame) {
  Bytes png(kPngSignature.begin(), kPngSignature.end());
  Bytes header = file.header;
  store_integer(header.data(), 4, Endian::Big, frame.width);
  store_integer(&header[4], 4, Endian::Big, frame.height);
  append_png_chunk(png, "IHDR", header);
  append(png, file.tables);
  io::Reader reader(input.file);
  for (const PngChunkPlace& chunk : frame.chunks) {
    input.check_memory(std::ssize(png) + 2 * std::int64_t{chunk.size});
    reader.seek(chunk.data - 4);
    const Bytes whole =
        reader.read_vector(std::int64_t{chunk.size} + 8);  // with its type and checksum
    const ByteSpan checked = ByteSpan(whole).first(whole.size() - 4);
    const std::size_t before_pixels = chunk.type == "fdAT" ? 8 : 4;
    if (checked.size() < before_pixels ||
        crc_of(checked) != load_integer(&whole[checked.size()], 4, Endian::Big)) {
      input.refuse("cannot decode this APNG: a frame's checksum is wrong");
    }
    append_png_chunk(png, "IDAT", checked.subspan(before_pixels));
  }
  append_png_chunk(png, "IEND", {});
  return png;
}

}  // namespace

std::vector<Page> scan_apng(const SharedReadContext& input) {
  const auto file = std::make_shared<ApngContents>(scan_apng_chunks(*input));
  std::vector<ApngFrame>& frames = file->frames;
  while (!frames.empty() && frames.back().chunks.empty()) frames.pop_back();
  if (frames.size() < file->declared_frames && file->declared_frames > 1) {
    input->warn(fmt::format("has only {} of its {} frames", frames.size(), file->declared_frames));
  }
  if (frames.size() < 2) return {};

  PictureInfo common = scan_png(input).at(0).info;
  common.metadata.origin.format = FileFormat::Apng;
  input->check_memory(metadata_size(common.metadata) * std::ssize(frames));
  std::vector<Page> pages;
  for (const ApngFrame& frame : frames) {
    PictureInfo info = common;
    info.layout.width = frame.width;
    info.layout.height = frame.height;
    info.metadata.page = frame.place;
    info.metadata.frame = frame.timing;
    // A profile may decide between gray and RGB, and the frame's own PNG has none.
    info.layout.channels =
        pages.empty() ? embedded_page(*input, png_of_frame(*input, *file, frame), kPngFormat)
                            .info.layout.channels
                      : pages[0].info.layout.channels;
    pages.push_back({std::move(info), [input, file, &frame](const PictureInfo& wanted) {
                       return embedded_decoder(*input, png_of_frame(*input, *file, frame),
                                               kPngFormat, wanted.layout);
                     }});
  }
  return whole_frames(input, std::move(pages));
}

}  // namespace pixwind::codecs
