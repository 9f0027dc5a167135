#include "codecs/specimens/pictures.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "codecs/common/owner.h"
#include "codecs/stored.h"

namespace pixwind::codecs::specimens {
namespace {

Bytes saved_profile(cmsHPROFILE profile) {
  const Owner<void, cmsCloseProfile> owner(profile);
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  Bytes bytes(size);
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  std::fill_n(&bytes[24], 12, 1);  // the time of making
  return bytes;
}

Sources rows_of(std::vector<InputPicture> pictures) {
  Sources sources;
  for (InputPicture& picture : pictures) sources.push_back(std::move(picture.rows));
  return sources;
}

}  // namespace

double Picture::sample(std::size_t index) const {
  if (layout.type == SampleType::Bit) {
    const auto y = static_cast<int>(index / layout.width);
    return is_white(view().row(y), static_cast<int>(index % layout.width)) ? 255 : 0;
  }
  if (layout.type == SampleType::U8) return pixels[index];
  if (layout.type == SampleType::U16)
    return reinterpret_cast<const std::uint16_t*>(pixels.data())[index];
  return reinterpret_cast<const float*>(pixels.data())[index];
}

std::vector<double> Picture::samples() const {
  std::vector<double> all(std::size_t{1} * layout.width * layout.height * layout.channels);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = sample(i);
  return all;
}

Picture picture_of(const Layout& layout, const std::vector<double>& samples) {
  if (layout.type == SampleType::Bit) {
    Picture picture{{layout, 1}, Bytes(layout.row_bytes() * layout.height)};
    const MutableImageView bits(picture.pixels.data(), layout);
    for (int i = 0; i < std::ssize(samples); ++i) {
      set_pixel(bits.row(i / layout.width), i % layout.width, samples[i] >= 128);
    }
    return picture;
  }
  const int size = sample_bytes(layout.type);
  Picture picture{{layout, 8 * size}, Bytes(samples.size() * size)};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto real = static_cast<float>(samples[i]);
    if (layout.type == SampleType::F32) {
      std::memcpy(&picture.pixels[4 * i], &real, 4);
    } else {
      store_integer(&picture.pixels[i * size], size, Endian::Little, static_cast<int>(real));
    }
  }
  return picture;
}

Picture random_picture(const Layout& layout, unsigned seed) {
  std::minstd_rand random(seed + 1);
  const int levels = layout.type == SampleType::U8 ? 256 : 65536;
  std::vector<double> samples;
  for (int y = 0; y < layout.height; ++y) {
    for (int i = 0; i < layout.width * layout.channels; ++i) {
      const std::uint64_t kinds[] = {random() >> 4, 3U * i + y, seed + i * i, 7U * y * y, seed};
      const auto level = static_cast<double>(kinds[(y / 9 + i / 150 + seed) % 5] % levels);
      samples.push_back(layout.type == SampleType::F32 ? level / 30000 - 0.5 : level);
    }
  }
  return picture_of(layout, samples);
}

Picture bilevel_picture(int width, int height, unsigned seed) {
  return picture_of({width, height, 1, SampleType::Bit},
                    random_picture({width, height, 1, SampleType::U8}, seed).samples());
}

Picture tiled_picture(const Layout& layout) {
  const Picture tile = random_picture({211, 47, layout.channels, layout.type}, 0);
  const std::ptrdiff_t tile_bytes = tile.layout.row_bytes();
  Picture picture{{layout, tile.depth}, Bytes(layout.row_bytes() * layout.height)};
  for (int y = 0; y < layout.height; ++y) {
    for (std::ptrdiff_t x = 0; x < layout.row_bytes(); x += tile_bytes) {
      std::memcpy(&picture.pixels[y * layout.row_bytes() + x],
                  tile.view().row(y % tile.layout.height),
                  std::min(tile_bytes, layout.row_bytes() - x));
    }
  }
  return picture;
}

Picture smooth_picture(int width, int height, int channels) {
  std::vector<double> samples;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int c = 0; c < channels; ++c)
        samples.push_back(128 + 90 * std::sin(c + (x + 2 * y) / 60.0));
    }
  }
  return picture_of({width, height, channels, SampleType::U8}, samples);
}

double largest_error(const Picture& a, const Picture& b) {
  if (a.layout != b.layout || a.pixels.size() != b.pixels.size()) return INFINITY;
  if (a.pixels == b.pixels) return 0;
  double largest = 0;
  for (std::size_t i = 0; const double sample : a.samples()) {
    largest = std::max(largest, std::abs(sample - b.sample(i++)));
  }
  return largest;
}

Sources open_input(const std::string& name, const FileSettings& settings) {
  return rows_of(open_pictures(name, settings));
}

Sources open_specimen(const Bytes& file, const FileSettings& settings) {
  return rows_of(open_memory_pictures(file, "specimen", settings));
}

Picture read_picture(RowSource& source, int band_rows) {
  Picture picture{source.info()};
  const Layout& layout = picture.layout;
  picture.pixels.resize(layout.row_bytes() * layout.height);
  for (int y = 0; y < layout.height; y += band_rows) {
    const Layout band{layout.width, std::min(band_rows, layout.height - y), layout.channels,
                      layout.type};
    Bytes memory(band.row_bytes() * band.height);
    const MutableImageView upside_down(&memory[memory.size() - band.row_bytes()], band,
                                       -band.row_bytes());
    source.read(upside_down);
    copy_rows(upside_down, MutableImageView(picture.pixels.data(), layout).rows(y, band.height));
  }
  return picture;
}

void write_picture(Output& output, const Picture& picture, int band_rows) {
  const std::unique_ptr<RowSink> sink = output.add(picture);
  for (int y = 0; y < picture.layout.height; y += band_rows) {
    const ImageView rows = picture.view().rows(y, std::min(band_rows, picture.layout.height - y));
    Bytes memory(rows.stride_bytes * rows.layout.height);
    const MutableImageView upside_down(&memory[memory.size() - rows.stride_bytes], rows.layout,
                                       -rows.stride_bytes);
    copy_rows(rows, upside_down);
    sink->write(upside_down);
  }
  sink->finish();
}

std::vector<Picture> decode_all(const Bytes& file, const FileSettings& settings) {
  std::vector<Picture> pictures;
  for (const auto& source : open_specimen(file, settings))
    pictures.push_back(read_picture(*source));
  return pictures;
}

Picture decode(const Bytes& file, const FileSettings& settings) {
  return decode_all(file, settings).front();
}

Bytes encode_all(std::string_view format, const std::vector<Picture>& pictures,
                 const FileSettings& settings) {
  Bytes file;
  const auto output = open_memory_output(format, static_cast<int>(pictures.size()), settings, file);
  for (const Picture& picture : pictures) write_picture(*output, picture);
  output->commit();
  return file;
}

Bytes encode(std::string_view format, const Picture& picture, const FileSettings& settings) {
  return encode_all(format, {picture}, settings);
}

Bytes bytes_from(std::string_view text) {
  return {text.begin(), text.end()};
}

Bytes camera_exif(Endian endian, int orientation) {
  Bytes block = bytes_from(endian == Endian::Big ? "MM" : "II");
  const auto put = [&](int size, std::initializer_list<int> values) {
    for (const int value : values) append_integer(block, size, endian, value);
  };
  const auto field = [&](int tag, int type, int count, int value) {
    put(2, {tag, type});
    put(4, {count});
    if (type == 3) return put(2, {value, 0});
    put(4, {value});
  };
  put(2, {42});
  put(4, {70});
  put(4, {180, 1, 90, 1, 1, 250});      // at 8
  append(block, bytes_of("Pinhole "));  // at 32
  block.back() = 0;
  put(2, {2});  // at 40
  field(0x829a, 5, 1, 24);
  field(0xa002, 3, 1, 4000);
  put(4, {0});
  put(2, {orientation != 0 ? 5 : 4});  // at 70
  field(0x10f, 2, 8, 32);
  if (orientation != 0) field(0x112, 3, 1, orientation);
  field(0x11a, 5, 1, 8);
  field(0x11b, 5, 1, 16);
  field(0x8769, 4, 1, 40);
  put(4, {0});
  return block;
}

Bytes linear_profile(int channels) {
  const Owner<cmsToneCurve, cmsFreeToneCurve> line(cmsBuildGamma(nullptr, 1));
  if (channels == 1) return saved_profile(cmsCreateGrayProfile(cmsD50_xyY(), line.get()));
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* const curves[] = {line.get(), line.get(), line.get()};
  return saved_profile(cmsCreateRGBProfile(&white, &primaries, curves));
}

Bytes cmyk_profile() {
  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 2.1);
  cmsSetDeviceClass(profile, cmsSigInputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  std::vector<cmsUInt16Number> corners;
  for (int corner = 0; corner < 16; ++corner) {
    corners.push_back(corner % 2 == 0 ? 0xff00 : 0);
    corners.insert(corners.end(), 2, 0x8000);
  }
  const Owner<cmsPipeline, cmsPipelineFree> table(cmsPipelineAlloc(nullptr, 4, 3));
  cmsPipelineInsertStage(table.get(), cmsAT_END, cmsStageAllocToneCurves(nullptr, 4, nullptr));
  cmsPipelineInsertStage(table.get(), cmsAT_END,
                         cmsStageAllocCLut16bit(nullptr, 2, 4, 3, corners.data()));
  cmsPipelineInsertStage(table.get(), cmsAT_END, cmsStageAllocToneCurves(nullptr, 3, nullptr));
  cmsWriteTag(profile, cmsSigAToB0Tag, table.get());
  return saved_profile(profile);
}

Metadata full_metadata(int colour_channels) {
  return {.icc = linear_profile(colour_channels),
          .exif = camera_exif(Endian::Big, 6),
          .xmp = bytes_from("<x:xmpmeta tiff:Orientation=\"6\"/>"),
          .comment = "two\nlines",
          .resolution = Resolution{254, 127, ResolutionUnit::PerInch},
          .orientation = 6};
}

}  // namespace pixwind::codecs::specimens
