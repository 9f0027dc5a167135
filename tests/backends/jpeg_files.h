#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "jpeg/geometry.h"
#include "pixwind/image.h"

/// JPEG files for tests, made and read by libjpeg alone.
namespace pixwind::testing {

using FileBytes = std::vector<std::uint8_t>;

enum class Scene {
  Photo,     ///< Waves, edges and a little noise.
  Noise,     ///< No block ends early, so decoders are slow to fall into step.
  Flat,      ///< Every MCU is the same few bits.
  HalfFlat,  ///< A photograph with a flat band across its middle.
  Checkers,  ///< Black and white squares, on which libjpeg's fast forward DCT overflows.
};

Image draw(Scene scene, int width, int height, int channels);

struct JpegRecipe {
  std::vector<jpeg::Factors> factors;  ///< One for gray, or three.
  int quality = 90;
  int restart_mcus = 0;
  bool fits_tables = false;
  bool is_fast_dct = false;

  int channels() const { return static_cast<int>(factors.size()); }
};

FileBytes libjpeg_encode(const Image& picture, const JpegRecipe& recipe);
Image libjpeg_decode(const FileBytes& contents, int scale_eighths = 8,
                     bool fancy_upsampling = true);

/// Component after component, and row after row of blocks.
std::vector<std::int16_t> libjpeg_coefficients(const FileBytes& contents);

}  // namespace pixwind::testing
