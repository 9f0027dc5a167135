#pragma once

#include <string>

#include "codecs/codecs.h"
#include "codecs/common/bytes.h"

/// Whole pictures, and the way through a codec and back.
namespace pixwind::codecs::specimens {

struct Picture : PictureInfo {
  Bytes pixels;  ///< Packed rows.

  ImageView view() const { return {pixels.data(), layout}; }

  /// In the units of its type.
  double sample(std::size_t index) const;
  std::vector<double> samples() const;
};

/// Samples in the units of their type, and that type's full depth.
Picture picture_of(const Layout& layout, const std::vector<double>& samples);

/// Patches of noise, slopes and flat colour, so that every filter and kind of run gets its turn.
Picture random_picture(const Layout& layout, unsigned seed);
Picture bilevel_picture(int width, int height, unsigned seed);

/// A random picture, repeated: quick to make in any size. Its samples are whole bytes.
Picture tiled_picture(const Layout& layout);

/// Gentle slopes, which lossy formats keep well.
Picture smooth_picture(int width, int height, int channels);

/// The largest difference between two samples. Infinite if the layouts differ.
double largest_error(const Picture& a, const Picture& b);

/// The rows of the pictures of a file, or of its contents.
using Sources = std::vector<std::unique_ptr<RowSource>>;
Sources open_input(const std::string& name, const FileSettings& settings);
Sources open_specimen(const Bytes& file, const FileSettings& settings);

/// These work in bands of `band_rows`, whose rows are not packed.
Picture read_picture(RowSource& source, int band_rows = 7);
void write_picture(Output& output, const Picture& picture, int band_rows = 5);

std::vector<Picture> decode_all(const Bytes& file, const FileSettings& settings = {});
Picture decode(const Bytes& file, const FileSettings& settings = {});
Bytes encode_all(std::string_view format, const std::vector<Picture>& pictures,
                 const FileSettings& settings = {});
Bytes encode(std::string_view format, const Picture& picture, const FileSettings& settings = {});

Bytes bytes_from(std::string_view text);

/// A camera's block: a make, an exposure time, a width, 180x90 an inch, and the orientation unless
/// that is 0.
Bytes camera_exif(Endian endian, int orientation);

/// Profiles with linear light: RGB with sRGB's primaries, and gray.
Bytes linear_profile(int channels);

/// A CMYK profile by which the inks make a neutral gray, of L* 100 for no black to 0 for all.
Bytes cmyk_profile();

/// Every part, for a picture with these colour channels.
Metadata full_metadata(int colour_channels);

}  // namespace pixwind::codecs::specimens
