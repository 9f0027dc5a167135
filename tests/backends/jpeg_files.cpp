#include "backends/jpeg_files.h"

#include <algorithm>
#include <cmath>
#include <cstdio>  // jpeglib.h needs FILE
#include <cstdlib>
#include <random>

#include <jpeglib.h>

#include "codecs/jpeg/defaults.h"

namespace pixwind::testing {
namespace {

/// A decompressor that has read a sound file's header.
struct Decompressor : jpeg_decompress_struct {
  explicit Decompressor(const FileBytes& file) : jpeg_decompress_struct{} {
    err = jpeg_std_error(&errors);
    jpeg_create_decompress(this);
    jpeg_mem_src(this, file.data(), file.size());
    jpeg_read_header(this, TRUE);
  }
  ~Decompressor() { jpeg_destroy_decompress(this); }

  jpeg_error_mgr errors{};
};

}  // namespace

Image draw(Scene scene, int width, int height, int channels) {
  Image picture({width, height, channels, SampleType::U8});
  std::mt19937 random(width * 1000 + height);
  for (int y = 0; y < height; ++y) {
    const bool is_flat =
        scene == Scene::Flat || (scene == Scene::HalfFlat && y > height / 8 && y < height * 7 / 8);
    for (int i = 0; i < width * channels; ++i) {
      const int x = i / channels;
      const int c = i % channels;
      double level = 128 + 150 * std::sin(x * 0.07 * (c + 1)) * std::cos(y * 0.11 + c) +
                     ((x / 13 + y / 9) % 3 == c ? 50 : 0) + random() % 12;
      if (scene == Scene::Noise) level = random() % 256;
      if (scene == Scene::Checkers) level = (x / 4 + (y + 2) / 4) % 2 * 255;
      if (is_flat) level = 200 - 50 * c;
      picture.mutable_view().row(y)[i] = static_cast<std::byte>(std::clamp(level, 0.0, 255.0));
    }
  }
  return picture;
}

FileBytes libjpeg_encode(const Image& picture, const JpegRecipe& recipe) {
  jpeg_compress_struct file{};
  jpeg_error_mgr errors{};
  file.err = jpeg_std_error(&errors);
  jpeg_create_compress(&file);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&file, &bytes, &size);
  file.image_width = picture.layout().width;
  file.image_height = picture.layout().height;
  file.input_components = recipe.channels();
  file.in_color_space = recipe.channels() == 1 ? JCS_GRAYSCALE : JCS_RGB;
  codecs::set_plain_jpeg_defaults(file);
  jpeg_set_quality(&file, recipe.quality, TRUE);
  for (int c = 0; c < recipe.channels(); ++c) {
    file.comp_info[c].h_samp_factor = recipe.factors[c].across;
    file.comp_info[c].v_samp_factor = recipe.factors[c].down;
  }
  file.restart_interval = recipe.restart_mcus;
  file.optimize_coding = recipe.fits_tables ? TRUE : FALSE;
  file.dct_method = recipe.is_fast_dct ? JDCT_IFAST : JDCT_ISLOW;
  jpeg_start_compress(&file, TRUE);
  for (int y = 0; y < picture.layout().height; ++y) {
    auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::byte*>(picture.view().row(y)));
    jpeg_write_scanlines(&file, &row, 1);
  }
  jpeg_finish_compress(&file);
  jpeg_destroy_compress(&file);
  FileBytes contents(bytes, bytes + size);
  std::free(bytes);
  return contents;
}

Image libjpeg_decode(const FileBytes& contents, int scale_eighths, bool fancy_upsampling) {
  Decompressor file(contents);
  file.scale_num = scale_eighths;
  file.scale_denom = 8;
  file.do_fancy_upsampling = fancy_upsampling ? TRUE : FALSE;
  jpeg_start_decompress(&file);
  Image picture({static_cast<int>(file.output_width), static_cast<int>(file.output_height),
                 file.output_components, SampleType::U8});
  for (int y = 0; y < picture.layout().height; ++y) {
    auto* row = reinterpret_cast<JSAMPROW>(picture.mutable_view().row(y));
    jpeg_read_scanlines(&file, &row, 1);
  }
  return picture;
}

std::vector<std::int16_t> libjpeg_coefficients(const FileBytes& contents) {
  Decompressor file(contents);
  jvirt_barray_ptr* planes = jpeg_read_coefficients(&file);
  std::vector<std::int16_t> all;
  for (int c = 0; c < file.num_components; ++c) {
    for (JDIMENSION y = 0; y < file.comp_info[c].height_in_blocks; ++y) {
      const JCOEF* row = **file.mem->access_virt_barray(reinterpret_cast<j_common_ptr>(&file),
                                                        planes[c], y, 1, FALSE);
      all.insert(all.end(), row, row + DCTSIZE2 * file.comp_info[c].width_in_blocks);
    }
  }
  return all;
}

}  // namespace pixwind::testing
