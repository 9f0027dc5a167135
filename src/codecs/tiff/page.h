#pragma once

#include "codecs/common/packing.h"
#include "codecs/metadata/icc.h"
#include "codecs/tiff/handle.h"

/// The two halves of reading a TIFF page: getting its rows out of the file, and making pixels of
/// them.
namespace pixwind::codecs {

/// The rows of a page as libtiff delivers them.
struct TiffStorage {
  std::uint64_t directory = 0;
  int width = 0;
  int height = 0;
  int samples = 1;  ///< Of a pixel, in all planes together.
  int bits = 1;
  int planes = 1;
  bool tiled = false;
  int block_width = 0;   ///< Of a tile, or the page's.
  int block_height = 0;  ///< Of a tile or a strip.
  bool compressed = false;
  bool jpeg_to_rgb = false;  ///< libjpeg turns YCbCr into RGB.
  bool rendered = false;     ///< libtiff's RGBA interface does, to four 8-bit samples.

  std::int64_t plane_row_bytes(std::int64_t pixels) const {
    return (pixels * (samples / planes) * bits + 7) / 8;
  }

  /// A stored row is that of each plane, one after the other.
  std::int64_t row_bytes() const { return planes * plane_row_bytes(width); }
};

class TiffRows {
 public:
  virtual ~TiffRows() = default;

  /// As a Decoder's. Strips and tiles outside it need only lie within the file.
  void use_only(const Rect& used) { used_ = used; }
  bool is_used(int y) const { return y >= used_.y.begin && y < used_.y.end; }

  /// Calls come in order, for every row. The row is valid until the next.
  virtual const std::uint8_t* row(int y) = 0;

 protected:
  Rect used_{{0, kLargestSide}, {0, kLargestSide}};
};

std::unique_ptr<TiffRows> open_tiff_rows(const ReadContext& input, const TiffStorage& storage);

/// The least memory that open_tiff_rows() needs.
std::int64_t tiff_rows_memory(const TiffStorage& storage);

/// What the samples of a page stand for.
struct TiffColours {
  enum class Model { Gray, InverseGray, Palette, Rgb, Cmyk, Lab, UnsignedLab };

  Model model = Model::Gray;
  bool floats = false;
  int alpha_sample = -1;  ///< Its place in a pixel, if there is one.
  bool premultiplied = false;
  Palette palette;
  Bytes cmyk_profile;
  bool keeps_inks = false;  ///< CMYK is given as PictureInfo::cmyk says, and not as sRGB.

  int colour_samples() const { return model <= Model::Palette ? 1 : model == Model::Cmyk ? 4 : 3; }
};

std::unique_ptr<Decoder> make_tiff_decoder(const ReadContext& input, const TiffStorage& storage,
                                           const TiffColours& colours, const Layout& layout);

}  // namespace pixwind::codecs
