#include "codecs/specimens/files.h"

#include "codecs/common/deflate.h"
#include "codecs/png/chunks.h"
#include "fuzz/targets/targets.h"

namespace pixwind::fuzz {
namespace {

using namespace codecs;
using namespace codecs::specimens;

/// What was read must survive being written in any format that takes it as it is.
void write_and_read_again(const Picture& picture, std::size_t choice) {
  constexpr std::string_view kFormats[] = {"png", "tiff", "pam", "bmp", "jpg", "webp"};
  const std::string_view format = kFormats[choice % std::size(kFormats)];
  Bytes unused;
  if (open_memory_output(format, 1, {}, unused)->layout_for(picture) != picture.layout) return;
  if (format == "webp" && picture.pixels.size() > 2000) return;  // too slow
  const Picture again = decode(encode(format, picture));
  const bool exact = format != "jpg" && format != "webp" && picture.depth % 8 == 0;
  expect(!exact || again.pixels == picture.pixels, "a lossless format keeps the pixels");
}

bool run_file(ByteSpan input) {
  Bytes file(input.begin(), input.end());
  repair_png_checksums(file);
  FileSettings settings;
  settings.limits = {.width = 2000,
                     .height = 2000,
                     .pixels = 20'000,
                     .pages = 8,
                     .metadata_bytes = 50'000,
                     .memory_bytes = 4 << 20};
  settings.warn = [](const std::string& message) {
    expect(message.starts_with("specimen: "), "a warning names the file");
  };
  std::vector<Picture> pictures;
  if (!accepts([&] { pictures = decode_all(file, settings); })) return false;
  const Origin& origin = pictures[0].metadata.origin;
  if (origin.format == FileFormat::Jpeg && origin.colour_space != ColourSpace::Cmyk) {
    expect(pictures[0].pixels == decode_with_libjpeg(file).picture.pixels,
           "a JPEG has libjpeg's pixels");
  }
  expect(accepts([&] { write_and_read_again(pictures.back(), input.size()); }),
         "what is read can be written");
  return true;
}

void add_written_seeds(std::vector<Bytes>& seeds) {
  for (const char* format : {"jpg", "png", "tiff", "tiff64", "webp", "bmp", "ppm", "pam"}) {
    Picture picture = smooth_picture(9, 6, 3);
    picture.metadata = full_metadata(3);
    seeds.push_back(encode(format, picture));
  }
  seeds.push_back(encode("webp", smooth_picture(9, 6, 4), {.quality = 100}));
  seeds.push_back(encode("pfm", random_picture({3, 2, 3, SampleType::F32}, 0)));
  seeds.push_back(encode_all("pbm", {bilevel_picture(9, 2, 0), bilevel_picture(3, 3, 0)}));
  for (const char* text :
       {"P1 3 1 010", "P2\n#c\n2 1 1000 7 999", "P3 1 1 7 1 2 3",
        "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 5\nMAXVAL 255\nTUPLTYPE CMYK_ALPHA\nENDHDR\nabcde"}) {
    seeds.push_back(bytes_from(text));
  }
}

void add_png_and_jpeg_seeds(std::vector<Bytes>& seeds) {
  for (const bool rare : {false, true}) {
    seeds.push_back(png_file(random_raster(1, 2, 9, 5),
                             {.palette = true, .interlaced = rare, .transparent = true}));
    seeds.push_back(png_file(random_raster(1, 4, 9, 5), {.transparent = rare, .chunk_bytes = 8}));
    seeds.push_back(png_file(random_raster(3, 16, 5, 5), {.interlaced = rare}));
    seeds.push_back(jpeg_file(smooth_picture(17, 9, 1), {.progressive = rare, .restart_rows = 1}));
    seeds.push_back(
        jpeg_file(smooth_picture(17, 9, 4),
                  {.arithmetic = rare, .ycck = rare, .icc = rare ? cmyk_profile() : Bytes{}}));
  }
  seeds.push_back(jpeg_file(random_picture({35, 20, 3, SampleType::U8}, 0),
                            {.restart_mcus = 2, .quality = 30, .fitted_tables = true}));
  seeds.push_back(jpeg_file(random_picture({20, 18, 3, SampleType::U8}, 0),
                            {.progressive = true, .quality = 50}));
  Bytes text = png_file(random_raster(1, 1, 9, 2));
  text.resize(text.size() - 12);
  append_png_chunk(text, "tEXt",
                   bytes_of({"Raw profile type exif\0\nexif\n8\n49492a0008000000", 46}));
  append_png_chunk(text, "orNT", Bytes{3});
  seeds.push_back(text);
}

void add_tiff_seeds(std::vector<Bytes>& seeds) {
  const auto small = [](int samples, int bits) { return random_raster(samples, bits, 18, 5); };
  const std::vector<TiffPage> pages = {
      {small(1, 1), 0, 4},
      {.raster = small(1, 1), .compression = 3, .fill_order = 2, .fax_options = 1},
      {small(1, 4), 3, 32773},
      {small(1, 12), 0},
      {small(1, 20)},
      {.raster = small(3, 16), .photometric = 2, .compression = 5, .predictor = 2, .planar = true},
      {.raster = small(2, 8), .compression = 8, .tile_side = 16, .extra_samples = {1}},
      {.raster = small(2, 16), .floats = true, .extra_samples = {1}},
      {.raster = small(1, 64), .floats = true},
      {.raster = small(6, 8), .photometric = 5, .extra_samples = {0, 2}, .icc = cmyk_profile()},
      {small(3, 8), 6},
      {.raster = small(3, 8), .photometric = 6, .compression = 7, .strip_rows = 16}};
  for (const TiffPage& page : pages) seeds.push_back(tiff_file({page}));
  seeds.push_back(tiff_file({pages[0], pages[2], pages[3]}, "wb8"));
  seeds.push_back(old_jpeg_tiff_file(smooth_picture(16, 16, 3)));
}

std::vector<Bytes> file_seeds() {
  std::vector<Bytes> seeds;
  add_written_seeds(seeds);
  add_png_and_jpeg_seeds(seeds);
  add_tiff_seeds(seeds);
  const auto small = [](int bits) { return random_raster(1, bits, 5, 3); };
  for (const int bits : {1, 4, 16, 32})
    seeds.push_back(bmp_file(small(bits), {bits == 4 ? 12 : 40}));
  seeds.push_back(bmp_file(small(16), {108, true, {0xf00, 0xf0, 0xf, 0xf000}}));
  for (const int bits : {4, 8}) {
    seeds.push_back(
        bmp_file(small(bits), {.runs = {2, 7, 0, 0, 0, 2, 1, 0, 0, 4, 1, 2, 1, 2, 0, 1}}));
  }
  seeds.push_back(gif_file(5, 3, {{small(8)}}));
  seeds.push_back(
      gif_file(7, 6, {{small(8), 1, 1, 3, 7}, {small(8), 2, 0, 2, -1, true}, {small(8)}}));
  seeds.push_back(
      webp_animation_file({smooth_picture(6, 4, 4), random_picture({6, 4, 4, SampleType::U8}, 0)}));
  return seeds;
}

}  // namespace

void repair_png_checksums(Bytes& file) {
  if (!text_of(file).starts_with(kPngSignature)) return;
  for (std::size_t at = kPngSignature.size(); at + 12 <= file.size();) {
    const std::size_t length = load_integer(&file[at], 4, Endian::Big);
    if (length > file.size() - at - 12) return;
    store_integer(&file[at + 8 + length], 4, Endian::Big,
                  crc_of(ByteSpan(file).subspan(at + 4, length + 4)));
    at += length + 12;
  }
}

const Target kFiles{"files", run_file, file_seeds};

}  // namespace pixwind::fuzz
