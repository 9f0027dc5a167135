#include "codecs/specimens/files.h"

#include <gif_lib.h>
#include <png.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>
#include <random>

#include "codecs/common/owner.h"
#include "codecs/jpeg/decompressor.h"
#include "codecs/jpeg/defaults.h"

namespace pixwind::codecs::specimens {
namespace {

Picture whole_palette() {
  Raster indices{256, 1};
  for (int i = 0; i < 256; ++i) indices.values.push_back(i);
  return through_palette(indices);
}

}  // namespace

Bytes Raster::packed(int x, int y, int count, int sample, Endian endian) const {
  Bytes bytes;
  int used_bits = 0;
  for (int i = x * samples; i < (x + count) * samples; ++i) {
    if (sample >= 0 && i % samples != sample) continue;
    const std::uint64_t value =
        i < width * samples && y < height ? values[y * width * samples + i] : 0;
    if (bits % 8 == 0) append_integer(bytes, bits / 8, endian, value);
    for (int bit = bits - 1; bits % 8 != 0 && bit >= 0; --bit, ++used_bits) {
      if (used_bits % 8 == 0) bytes.push_back(0);
      bytes.back() |= (value >> bit & 1) << (7 - used_bits % 8);
    }
  }
  return bytes;
}

Picture Raster::scaled() const {
  const SampleType type = bits * samples == 1 ? SampleType::Bit
                          : bits <= 8         ? SampleType::U8
                          : bits <= 16        ? SampleType::U16
                                              : SampleType::F32;
  const auto top = static_cast<double>((std::uint64_t{1} << bits) - 1);
  std::vector<double> levels;
  for (const std::uint64_t value : values) {
    const double share = static_cast<double>(value) / top;
    levels.push_back(bits > 16 ? share : std::round(share * (bits <= 8 ? 255 : 65535)));
  }
  return picture_of({width, height, samples, type}, levels);
}

Raster random_raster(int samples, int bits, int width, int height) {
  std::mt19937_64 random(64 * samples + bits);
  Raster raster{width, height, samples, bits};
  for (int i = 0; i < width * height * samples; ++i)
    raster.values.push_back(random() >> (64 - bits));
  return raster;
}

int palette_sample(std::uint64_t index, int channel) {
  return static_cast<int>((index * (37 + 22 * channel) + 80 * channel + 9) % 256);
}

Picture through_palette(const Raster& indices) {
  std::vector<double> samples;
  for (const std::uint64_t index : indices.values) {
    for (int c = 0; c < 3; ++c) samples.push_back(palette_sample(index, c));
  }
  return picture_of({indices.width, indices.height, 3, SampleType::U8}, samples);
}

Bytes png_file(const Raster& raster, const PngOptions& options) {
  constexpr int kColourTypes[] = {0, 4, 2, 6};
  Bytes file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &file,
      [](png_structp self, png_bytep data, std::size_t size) {
        append(*static_cast<Bytes*>(png_get_io_ptr(self)), {data, size});
      },
      [](png_structp) {});
  png_set_compression_buffer_size(png, options.chunk_bytes);
  png_set_filter(png, 0, PNG_ALL_FILTERS);
  png_set_IHDR(png, info, raster.width, raster.height, raster.bits,
               options.palette ? PNG_COLOR_TYPE_PALETTE : kColourTypes[raster.samples - 1],
               options.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  if (options.palette) {
    const Picture colours = whole_palette();
    png_set_PLTE(png, info, reinterpret_cast<const png_color*>(colours.pixels.data()),
                 1 << raster.bits);
  }
  const auto first = [&](int c) {
    return static_cast<png_uint_16>(raster.values[c % raster.samples]);
  };
  const png_byte alpha = 0;
  const png_color_16 key{0, first(0), first(1), first(2), first(0)};
  if (options.transparent)
    png_set_tRNS(png, info, options.palette ? &alpha : nullptr, 1,
                 options.palette ? nullptr : &key);
  png_write_info(png, info);
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    for (int y = 0; y < raster.height; ++y)
      png_write_row(png, raster.packed(0, y, raster.width, -1, Endian::Big).data());
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file;
}

Bytes jpeg_file(const Picture& picture, const JpegOptions& options) {
  jpeg_error_mgr errors;
  jpeg_compress_struct jpeg;
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  Bytes file(4 * picture.pixels.size() + options.icc.size() + 10'000);
  unsigned char* memory = file.data();
  unsigned long size = file.size();
  jpeg_mem_dest(&jpeg, &memory, &size);
  const int channels = picture.layout.channels;
  jpeg.image_width = picture.layout.width;
  jpeg.image_height = picture.layout.height;
  jpeg.input_components = channels;
  jpeg.in_color_space = channels == 1 ? JCS_GRAYSCALE : channels == 3 ? JCS_RGB : JCS_CMYK;
  set_plain_jpeg_defaults(jpeg);
  jpeg_set_quality(&jpeg, options.quality, TRUE);
  if (options.ycck) jpeg_set_colorspace(&jpeg, JCS_YCCK);
  if (options.progressive) jpeg_simple_progression(&jpeg);
  if (!options.adobe_marker) jpeg.write_Adobe_marker = FALSE;
  jpeg.arith_code = options.arithmetic ? TRUE : FALSE;
  jpeg.restart_in_rows = options.restart_rows;
  jpeg.restart_interval = options.restart_mcus;
  if (options.fitted_tables) jpeg.optimize_coding = TRUE;
  for (int i = 0; const Subsampling factor : options.factors) {
    jpeg.comp_info[i].h_samp_factor = factor.x;
    jpeg.comp_info[i++].v_samp_factor = factor.y;
  }
  std::vector<jpeg_scan_info> scans;
  for (const auto& [components, first, last, bit_before, low_bit] : options.scans) {
    scans.push_back({static_cast<int>(components.size()), {}, first, last, bit_before, low_bit});
    std::copy(components.begin(), components.end(), scans.back().component_index);
    jpeg.scan_info = scans.data();
    jpeg.num_scans = static_cast<int>(scans.size());
  }
  jpeg_start_compress(&jpeg, TRUE);
  if (!options.icc.empty()) jpeg_write_icc_profile(&jpeg, options.icc.data(), options.icc.size());
  for (int y = 0; y < picture.layout.height; ++y) {
    auto* row = const_cast<JSAMPROW>(as_u8(picture.view().row(y)));
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  file.resize(size);
  return file;
}

LibjpegResult decode_with_libjpeg(const Bytes& file, const FileSettings& settings) {
  const ReadContext input{{file, "specimen"}, settings};
  JpegFile jpeg(input, nullptr);
  Layout layout = jpeg.layout();
  layout.channels = jpeg.output_components;
  LibjpegResult result{{{layout}, Bytes(layout.row_bytes() * layout.height)}};
  jpeg.call([&] {
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < layout.height; ++y) {
      JSAMPROW row = &result.picture.pixels[y * layout.row_bytes()];
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
  });
  const bool finished = jpeg.trap.run([&] { jpeg_finish_decompress(&jpeg); });
  result.warning = finished || jpeg.errors.num_warnings > 0 ? jpeg.warning : jpeg.trap.message();
  return result;
}

Bytes bmp_file(const Raster& raster, const BmpOptions& options) {
  Bytes file = bytes_from("BM");
  const auto put = [&](int size, std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) append_integer(file, size, Endian::Little, value);
  };
  const bool core = options.header_bytes == 12;
  put(4, {0, 0, 0, options.header_bytes});
  put(core ? 2 : 4, {raster.width, options.top_down ? -raster.height : raster.height});
  put(2, {1, raster.bits});
  const int coding = !options.masks.empty() ? 3 : options.runs.empty() ? 0 : 8 / raster.bits;
  if (!core) put(4, {coding, 0, 0, 0, 0, 0});
  for (const std::uint32_t mask : options.masks) put(4, {mask});
  file.resize(std::max<std::size_t>(file.size(), 14 + options.header_bytes));
  for (int i = 0; raster.bits <= 8 && i < 1 << raster.bits; ++i) {
    put(core ? 3 : 4,
        {palette_sample(i, 0) << 16 | palette_sample(i, 1) << 8 | palette_sample(i, 2)});
  }
  store_integer(&file[10], 4, Endian::Little, file.size());
  append(file, options.runs);
  for (int y = 0; options.runs.empty() && y < raster.height; ++y) {
    Bytes row = raster.packed(0, options.top_down ? y : raster.height - 1 - y, raster.width, -1,
                              Endian::Little);
    row.resize((row.size() + 3) / 4 * 4);
    append(file, row);
  }
  return file;
}

Bytes gif_file(int width, int height, const std::vector<GifFrame>& frames) {
  Bytes file;
  GifFileType* gif = EGifOpen(
      &file,
      [](GifFileType* self, const GifByteType* data, int size) {
        append(*static_cast<Bytes*>(self->UserData), {data, data + size});
        return size;
      },
      nullptr);
  const Picture colours = whole_palette();
  const Owner<ColorMapObject, GifFreeMapObject> palette(
      GifMakeMapObject(256, reinterpret_cast<const GifColorType*>(colours.pixels.data())));
  EGifSetGifVersion(gif, true);
  EGifPutScreenDesc(gif, width, height, 8, 0, palette.get());
  EGifPutComment(gif, "a note");
  for (const GifFrame& frame : frames) {
    const GraphicsControlBlock control{frame.disposal, false, 0, frame.transparent};
    GifByteType extension[4];
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, EGifGCBToExtension(&control, extension),
                     extension);
    const Raster& indices = frame.indices;
    EGifPutImageDesc(gif, frame.x, frame.y, indices.width, indices.height, frame.interlaced,
                     nullptr);
    using Passes = std::vector<std::pair<int, int>>;
    for (const auto& [first, step] :
         frame.interlaced ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = first; y < indices.height; y += step) {
        EGifPutLine(gif, indices.packed(0, y, indices.width, -1, Endian::Big).data(),
                    indices.width);
      }
    }
  }
  EGifCloseFile(gif, nullptr);
  return file;
}

Bytes webp_animation_file(const std::vector<Picture>& frames) {
  const Layout& layout = frames.front().layout;
  const Owner<WebPAnimEncoder, WebPAnimEncoderDelete> encoder(
      WebPAnimEncoderNew(layout.width, layout.height, nullptr));
  int time_ms = 0;
  for (const Picture& frame : frames) {
    WebPPicture picture{.use_argb = 1};
    const Owner<WebPPicture, WebPPictureFree> owner(&picture);
    picture.width = layout.width;
    picture.height = layout.height;
    WebPPictureImportRGBA(&picture, frame.pixels.data(), 4 * layout.width);
    WebPAnimEncoderAdd(encoder.get(), &picture, time_ms += 40, nullptr);
  }
  WebPData data{};
  const Owner<WebPData, WebPDataClear> owner(&data);
  WebPAnimEncoderAssemble(encoder.get(), &data);
  return {data.bytes, data.bytes + data.size};
}

}  // namespace pixwind::codecs::specimens
