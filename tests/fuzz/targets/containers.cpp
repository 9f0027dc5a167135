#include <algorithm>

#include "codecs/formats.h"
#include "codecs/inline/data_uri.h"
#include "codecs/pdf/content.h"
#include "codecs/specimens/files.h"
#include "codecs/svg/format.h"
#include "fuzz/targets/targets.h"

namespace pixwind::fuzz {
namespace {

using namespace codecs;
using namespace codecs::specimens;

/// The formats whose containers pixwind parses itself. Any other file is some library's to parse.
bool is_own_container(ByteSpan file) {
  const Format* format = detect_format(file);
  constexpr std::array kOwn{FileFormat::Gif, FileFormat::Png, FileFormat::Webp, FileFormat::Ico,
                            FileFormat::Tga};
  return format != nullptr && std::ranges::count(kOwn, format->id) > 0;
}

bool run_container(ByteSpan input) {
  Bytes file(input.begin(), input.end());
  repair_png_checksums(file);
  if (!is_own_container(file)) return false;
  FileSettings settings{.like_magick = input.size() % 2 == 0};
  settings.limits = {
      .width = 500, .height = 500, .pixels = 20'000, .pages = 8, .memory_bytes = 4 << 20};
  std::vector<Picture> pictures;
  if (!accepts([&] { pictures = decode_all(file, settings); })) return false;
  Bytes unused;
  if (open_memory_output("gif", 1, {}, unused)->layout_for(pictures[0]) != pictures[0].layout)
    return true;
  pictures[0].metadata.page.reset();
  expect(decode(encode("gif", pictures[0])).layout.width == pictures[0].layout.width,
         "a GIF that is written can be read");
  return true;
}

std::vector<Bytes> container_seeds() {
  std::vector<Picture> frames{smooth_picture(9, 6, 4), random_picture({9, 6, 4}, 0),
                              random_picture({4, 3, 4}, 1)};
  frames[1].metadata.frame = {.delay = 3, .disposal = Disposal::Previous};
  frames[2].metadata.page = {9, 6, 2, 2};
  std::vector<Bytes> seeds;
  for (const char* format : {"gif", "apng", "webp", "ico"})
    seeds.push_back(encode_all(format, frames));
  seeds.push_back(encode("gif", frames[0], {.interlace = true}));
  seeds.push_back(encode("ico", smooth_picture(256, 1, 4)));
  for (const int channels : {1, 3, 4}) {
    seeds.push_back(encode("tga", random_picture({9, 6, channels}, 0)));
    seeds.push_back(
        encode("tga", random_picture({9, 6, channels}, 0), {.compression = Compression::Rle}));
  }
  using namespace std::string_view_literals;
  // A TGA with a palette, and a GIF whose indices have 11 bits.
  seeds.push_back(bytes_from("\0\1\1\0\0\2\0\x10\0\0\0\0\2\0\1\0\x08\0\xff\x7f\0\0\1\0"sv));
  seeds.push_back(
      bytes_from("GIF89a\2\0\1\0\0\0\0,\0\0\0\0\2\0\1\0\0\x0b\6\0\x18\0\0\x10\x80\0;"sv));
  return seeds;
}

/// The first byte picks the parser.
bool run_document(ByteSpan input) {
  if (input.empty()) return false;
  const ByteSpan rest = input.subspan(1);
  if (input[0] == 's') {
    const auto size = svg_size(rest);
    expect(!size || ((*size)[0] >= 0 && (*size)[1] >= 0), "a drawing's size is not negative");
    return size.has_value();
  }
  if (input[0] == 'd') {
    const std::optional<Bytes> file = decode_data_uri(text_of(rest));
    expect(!file || decode_data_uri(encode_data_uri("a/b", *file)) == file,
           "base64 keeps the bytes");
    return file.has_value();
  }
  bool paints = false;
  const auto note = [&](const std::string&, const PdfPaintState&) { paints = true; };
  return follow_pdf_content(text_of(rest), {}, {[] {}, note}) && paints;
}

std::vector<Bytes> document_seeds() {
  return {
      bytes_from(R"(s<svg width="2cm" viewBox="0,0 30 1e1"/>)"),
      bytes_from("ddata:image/gif;base64,R0lG\nODlhAQ=="),
      bytes_from("pq 4 0 0 2.5 -1 0 cm /P Do Q % note\nBT 3 Tr [(a(\\))) <41>] TJ <</A 1>> ET")};
}

}  // namespace

const Target kContainers{"containers", run_container, container_seeds};
const Target kDocuments{"documents", run_document, document_seeds};

}  // namespace pixwind::fuzz
