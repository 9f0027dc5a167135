#include "codecs/pdf/picture_stream.h"

#include <fmt/core.h>

#include "codecs/apng/format.h"
#include "codecs/common/deflate.h"
#include "codecs/common/packing.h"
#include "codecs/common/whole_picture.h"
#include "codecs/png/chunks.h"
#include "codecs/tiff/strips.h"

namespace pixwind::codecs {
namespace {

Bytes packed_rows(const ImageView& pixels) {
  Bytes rows(pixels.layout.row_bytes() * pixels.layout.height);
  copy_rows(pixels, {rows.data(), pixels.layout});
  return rows;
}

PdfPictureStream as_group4(const WriteContext& to, const ImageView& pixels) {
  const Layout& layout = pixels.layout;
  Bytes rows(layout.row_bytes() * layout.height);
  for (int y = 0; y < layout.height; ++y) {
    copy_bits(as_u8(pixels.row(y)), false, layout.width, &rows[y * layout.row_bytes()]);
  }
  const FileSettings fax{.compression = Compression::Group4};
  const WriteContext as_tiff{to.file, to.state, FileFormat::Tiff, "tiff", fax, {layout, 1}};
  PdfPictureStream stream{
      .entries = fmt::format("/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns {}/Rows {}>>",
                             layout.width, layout.height)};
  TiffCoding(as_tiff, layout, false).encode(rows, stream.data);
  return stream;
}

/// PDF's deflate has PNG's filters, so a PNG's pixels go in as they are.
PdfPictureStream as_filtered_deflate(const WriteContext& to, const ImageView& pixels) {
  FileSettings settings{
      .quality = to.settings.quality, .limits = to.settings.limits, .threads = to.settings.threads};
  settings.defines.set("png:color-type", pixels.layout.channels == 1 ? "0" : "2");
  settings.defines.set("png:bit-depth", "8");
  const io::InputFile png(embedded_file("png", pixels, {}, settings), to.file.name());
  PdfPictureStream stream{
      .entries =
          fmt::format("/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors {}/Columns {}>>",
                      pixels.layout.channels, pixels.layout.width)};
  io::Reader reader(png);
  std::int64_t position = kPngSignature.size();
  while (const std::optional<PngChunkPlace> chunk = next_png_chunk(reader, position)) {
    if (chunk->type == "IDAT") append(stream.data, reader.read_vector(chunk->size));
  }
  return stream;
}

}  // namespace

Compression pdf_compression(const WriteContext& to) {
  const bool was_jpeg = to.picture.metadata.origin.compression == Compression::Jpeg;
  const Compression usual = to.picture.layout.type == SampleType::Bit ? Compression::Group4
                            : was_jpeg                                ? Compression::Jpeg
                                                                      : Compression::Zip;
  const Compression asked = to.settings.compression.value_or(usual);
  if (asked == Compression::Group3) return Compression::Group4;
  if (asked == Compression::None || asked == Compression::Group4 || asked == Compression::Jpeg)
    return asked;
  if (asked != Compression::Zip && to.page == 0)
    to.warn("a PDF gets Zip in place of that -compress");
  return Compression::Zip;
}

PdfPictureStream encode_pdf_picture(const WriteContext& to, const ImageView& pixels,
                                    Compression compression) {
  if (compression == Compression::None) return {packed_rows(pixels)};
  if (compression == Compression::Group4) return as_group4(to, pixels);
  if (compression == Compression::Jpeg) {
    return {embedded_file("jpg", pixels, {.origin = to.picture.metadata.origin}, to.settings),
            "/Filter/DCTDecode"};
  }
  if (pixels.layout.type != SampleType::Bit) return as_filtered_deflate(to, pixels);
  PdfPictureStream stream{.entries = "/Filter/FlateDecode"};
  zlib_compress(packed_rows(pixels), deflate_level(to.settings), stream.data);
  return stream;
}

}  // namespace pixwind::codecs
