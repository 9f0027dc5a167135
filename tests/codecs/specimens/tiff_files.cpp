#include <sys/mman.h>
#include <tiffio.h>
#include <unistd.h>

#include "codecs/common/owner.h"
#include "codecs/metadata/ifd.h"
#include "codecs/specimens/files.h"

namespace pixwind::codecs::specimens {
namespace {

void describe_page(TIFF* tiff, const TiffPage& page) {
  const Raster& raster = page.raster;
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, raster.width);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, raster.height);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, raster.samples);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, raster.bits);
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, page.floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
               page.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, page.photometric);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, page.compression);
  TIFFSetField(tiff, TIFFTAG_FILLORDER, page.fill_order);
  if (page.predictor != 1) TIFFSetField(tiff, TIFFTAG_PREDICTOR, page.predictor);
  if (page.fax_options != 0) TIFFSetField(tiff, TIFFTAG_GROUP3OPTIONS, page.fax_options);
  if (page.compression == COMPRESSION_JPEG) {
    TIFFSetField(tiff, TIFFTAG_JPEGQUALITY, 97);
    TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  } else if (page.photometric == PHOTOMETRIC_YCBCR) {
    TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
  }
  if (page.tile_side > 0) {
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, page.tile_side);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, page.tile_side);
  } else {
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, page.strip_rows);
  }
  if (!page.extra_samples.empty()) {
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, static_cast<int>(page.extra_samples.size()),
                 page.extra_samples.data());
  }
  if (!page.icc.empty())
    TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<int>(page.icc.size()), page.icc.data());
  if (page.photometric == PHOTOMETRIC_PALETTE) {
    std::vector<std::uint16_t> maps[3];
    for (int i = 0; i < 3 << raster.bits; ++i)
      maps[i % 3].push_back(257 * palette_sample(i / 3, i % 3));
    TIFFSetField(tiff, TIFFTAG_COLORMAP, maps[0].data(), maps[1].data(), maps[2].data());
  }
}

void write_blocks(TIFF* tiff, const TiffPage& page) {
  const Raster& raster = page.raster;
  const bool tiled = page.tile_side > 0;
  const int across = tiled ? page.tile_side : raster.width;
  const int down = tiled ? page.tile_side : page.strip_rows;
  int number = 0;
  for (int plane = 0; plane < (page.planar ? raster.samples : 1); ++plane) {
    for (int top = 0; top < raster.height; top += down) {
      for (int x = 0; x < raster.width; x += across) {
        Bytes block;
        for (int y = top; y < top + down && (tiled || y < raster.height); ++y) {
          append(block, raster.packed(x, y, across, page.planar ? plane : -1, Endian::Little));
        }
        (tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, number++, block.data(),
                                                               std::ssize(block));
      }
    }
  }
}

}  // namespace

Bytes tiff_file(const std::vector<TiffPage>& pages, const char* mode) {
  const io::Descriptor memory(memfd_create("specimen", MFD_CLOEXEC));
  Owner<TIFF, TIFFCleanup> tiff(TIFFFdOpen(memory.get(), "specimen", mode));
  for (const TiffPage& page : pages) {
    describe_page(tiff.get(), page);
    write_blocks(tiff.get(), page);
    TIFFWriteDirectory(tiff.get());
  }
  tiff.reset();
  Bytes file(lseek(memory.get(), 0, SEEK_END));
  file.resize(pread(memory.get(), file.data(), file.size(), 0));
  return file;
}

Bytes old_jpeg_tiff_file(const Picture& picture) {
  Bytes jpeg = jpeg_file(picture);
  jpeg.resize(jpeg.size() + jpeg.size() % 2);
  TiffDirectory fields;
  const auto add = [&](int tag, std::uint64_t value) {
    fields.push_back(tiff_numbers(tag, TiffType::Long, {value}));
  };
  add(TIFFTAG_IMAGEWIDTH, picture.layout.width);
  add(TIFFTAG_IMAGELENGTH, picture.layout.height);
  add(TIFFTAG_BITSPERSAMPLE, 8);
  add(TIFFTAG_SAMPLESPERPIXEL, 3);
  add(TIFFTAG_COMPRESSION, COMPRESSION_OJPEG);
  add(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_YCBCR);
  for (const int tag : {TIFFTAG_STRIPOFFSETS, TIFFTAG_JPEGIFOFFSET}) add(tag, 8);
  for (const int tag : {TIFFTAG_STRIPBYTECOUNTS, TIFFTAG_JPEGIFBYTECOUNT}) add(tag, jpeg.size());
  Bytes file = tiff_header(false, 8 + jpeg.size());
  append(file, jpeg);
  append(file, serialise_directory(fields, file.size(), false, false));
  return file;
}

}  // namespace pixwind::codecs::specimens
