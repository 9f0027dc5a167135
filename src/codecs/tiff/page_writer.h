#pragma once

#include "codecs/metadata/ifd.h"
#include "codecs/palette/colours.h"
#include "codecs/tiff/strips.h"
#include "core/buffer.h"

namespace pixwind::codecs {

/// A page whose pixels are in the file, and whose directory is not yet.
struct WrittenTiffPage {
  TiffDirectory fields;
  bool tiled = false;
  std::vector<std::uint64_t> offsets;  ///< Of its strips or tiles.
  std::vector<std::uint64_t> sizes;
};

/// A sink that gathers rows into a batch of strips or tiles, and compresses those in parallel.
/// Several may write into one file at once, from one thread.
class TiffPageWriter final : public RowSink {
 public:
  /// It fills in `page`, but for the metadata. With a palette, the rows are of indices.
  TiffPageWriter(const WriteContext& to, const Layout& layout, std::span<const Rgba> palette,
                 WrittenTiffPage& page);

  void write(const ImageView& rows) override;
  void finish() override { write_batch(); }

 private:
  void describe(std::span<const Rgba> palette);
  std::span<std::uint8_t> rows_of_block(int index, Bytes& tile) const;
  void write_batch();

  const WriteContext& to_;
  const Layout layout_;
  const TiffCoding coding_;
  WrittenTiffPage& page_;
  const int threads_;
  const int blocks_across_;
  const int batch_rows_;
  Buffer batch_;
  std::vector<Bytes> blocks_;
  int rows_waiting_ = 0;
};

/// A field of `copies` equal numbers.
TiffField tiff_number(int tag, TiffType type, std::uint64_t value, int copies = 1);

}  // namespace pixwind::codecs
