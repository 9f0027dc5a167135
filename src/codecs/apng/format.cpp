#include "codecs/apng/format.h"

#include "codecs/png/format.h"

namespace pixwind::codecs {
namespace {

// One header serves every frame, and a later one may need alpha.
Layout apng_layout(const PictureInfo& picture, std::string_view /*variant*/,
                   const FileSettings& /*settings*/) {
  return integer_layout(picture, 4);
}

}  // namespace

std::optional<PngChunkPlace> next_png_chunk(io::Reader& reader, std::int64_t& position) {
  constexpr int kChecksumBytes = 4;
  reader.seek(position);
  std::array<std::uint8_t, 8> head{};
  if (reader.read_some(head.data(), head.size()) < head.size()) return std::nullopt;
  PngChunkPlace chunk{std::string(text_of(head).substr(4)), reader.position(),
                      static_cast<std::uint32_t>(load_integer(head.data(), 4, Endian::Big))};
  if (reader.remaining() < std::int64_t{chunk.size} + kChecksumBytes) return std::nullopt;
  position = chunk.data + chunk.size + kChecksumBytes;
  return chunk;
}

const Format kApngFormat{
    .id = FileFormat::Apng,
    .name = "APNG",
    .words = "apng",
    .mime_type = "image/apng",
    .reads = "Every frame, whole",
    .writes = "RGBA of 8 or 16 bits",
    .holds = {.pages = true,
              .frames = true,
              .alpha = true,
              .deepest = 16,
              .icc = true,
              .exif = true,
              .xmp = true,
              .iptc = true,
              .comment = true,
              .texts = true,
              .colour_tags = true,
              .resolution = true},
    .habits = {.names_compression = true},
    .still_form = &kPngFormat,
    .scan = scan_apng,
    .layout = apng_layout,
    .write = write_apng,
};

}  // namespace pixwind::codecs
