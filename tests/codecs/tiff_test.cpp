#include <tiff.h>

#include <bit>

#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

Picture negative(Picture picture) {
  for (std::uint8_t& byte : picture.pixels) byte = ~byte;  // spare bits are not compared
  return picture;
}

Samples tiff_samples(const TiffPage& page) {
  return decode(tiff_file({page})).samples();
}

TEST(Tiff, ReadsEveryDepthInEveryArrangement) {
  for (int bits = 1; bits <= 32; ++bits) {
    const Raster raster = random_raster(3, bits);
    for (int way = 0; way < 4; ++way) {
      const TiffPage page{.raster = raster,
                          .photometric = PHOTOMETRIC_RGB,
                          .planar = way % 2 == 1,
                          .tile_side = way / 2 * 16};
      const char* const modes[] = {"wl", "wb", "wl8", "wb8"};
      const Picture picture = decode(tiff_file({page}, modes[(way + bits / 8) % 4]));
      EXPECT_EQ(largest_error(picture, raster.scaled()), 0) << bits << " bits, way " << way;
      EXPECT_EQ(picture.depth, bits <= 16 ? bits : 32);
    }
  }
}

TEST(Tiff, ReadsBilevelInEveryCodingAndPolarity) {
  const Raster raster = random_raster(1, 1);
  for (const int compression :
       {COMPRESSION_NONE, COMPRESSION_CCITTRLE, COMPRESSION_CCITTFAX3, COMPRESSION_CCITTFAX4,
        COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS}) {
    for (int way = 0; way < 4; ++way) {
      const TiffPage page{
          .raster = raster,
          .photometric = way % 2,
          .compression = compression,
          .fill_order = 1 + way / 2,
          .fax_options = compression == COMPRESSION_CCITTFAX3 ? way / 2 * GROUP3OPT_2DENCODING : 0};
      const Picture expected =
          page.photometric == PHOTOMETRIC_MINISWHITE ? negative(raster.scaled()) : raster.scaled();
      EXPECT_EQ(largest_error(decode(tiff_file({page})), expected), 0) << compression << ' ' << way;
    }
  }
}

TEST(Tiff, ReadsPalettesAndMinIsWhite) {
  for (const int bits : {2, 4, 8, 16}) {
    const Raster raster = random_raster(1, bits);
    const Picture coloured = decode(tiff_file({{raster, PHOTOMETRIC_PALETTE}}));
    const Picture gray = decode(tiff_file({{raster, PHOTOMETRIC_MINISWHITE}}));
    EXPECT_EQ(largest_error(coloured, through_palette(raster)), 0) << bits;
    EXPECT_EQ(largest_error(gray, negative(raster.scaled())), 0) << bits;
    EXPECT_TRUE(coloured.metadata.palette_class && !gray.metadata.palette_class);
  }
}

TEST(Tiff, ReadsFloatsAndMakesThemFinite) {
  const auto floats = [](int bits, std::vector<std::uint64_t> values) {
    return tiff_samples({.raster = {3, 1, 1, bits, std::move(values)}, .floats = true});
  };
  EXPECT_EQ(floats(16, {0x3800, 0xc000, 0x7e00}), (Samples{0.5, -2, 0}));
  EXPECT_EQ(floats(24, {0x3e0000, 0xc00000, 0x7f8000}), (Samples{0.5, -2, 0}));
  EXPECT_EQ(floats(32, {0x3f000000, 0x7f800000, 0x7fc00000}),
            (Samples{0.5, std::numeric_limits<float>::max(), 0}));
  EXPECT_EQ(floats(64, {std::bit_cast<std::uint64_t>(0.25), 0, ~0ULL}), (Samples{0.25, 0, 0}));
}

TEST(Tiff, AlphaComesOutStraight) {
  const auto with_extras = [](std::vector<std::uint16_t> kinds, bool planar) {
    return tiff_samples(
        {.raster = {1, 1, 3, 8, {40, 9, 51}}, .planar = planar, .extra_samples = std::move(kinds)});
  };
  for (const bool planar : {false, true}) {
    EXPECT_EQ(with_extras({EXTRASAMPLE_UNSPECIFIED, EXTRASAMPLE_ASSOCALPHA}, planar),
              (Samples{200, 51}));
    EXPECT_EQ(with_extras({EXTRASAMPLE_UNASSALPHA, EXTRASAMPLE_UNSPECIFIED}, planar),
              (Samples{40, 9}));
    EXPECT_EQ(with_extras({EXTRASAMPLE_UNSPECIFIED, EXTRASAMPLE_UNSPECIFIED}, planar), Samples{40});
  }
}

TEST(Tiff, OtherColourSpacesBecomeSrgb) {
  const auto near = [](const TiffPage& page, const Samples& expected) {
    const Picture picture = decode(tiff_file({page}));
    return largest_error(picture, picture_of(picture.layout, expected)) <= 2;
  };
  TiffPage cmyk{.raster = {1, 1, 5, 8, {0, 255, 0, 127, 77}},
                .photometric = PHOTOMETRIC_SEPARATED,
                .extra_samples = {EXTRASAMPLE_UNASSALPHA}};
  EXPECT_TRUE(near(cmyk, {128, 0, 128, 77}));
  cmyk.icc = cmyk_profile();
  EXPECT_TRUE(near(cmyk, {119, 119, 119, 77}));
  EXPECT_EQ(decode(tiff_file({cmyk})).metadata.origin.colour_space, ColourSpace::Cmyk);
  EXPECT_TRUE(
      near({{1, 1, 4, 16, {0, 65535, 32768, 0}}, PHOTOMETRIC_SEPARATED}, {65535, 0, 32767}));
  EXPECT_TRUE(near({{1, 1, 3, 8, {128, 20, 256 - 30}}, PHOTOMETRIC_CIELAB}, {133, 109, 170}));
  EXPECT_TRUE(near({{1, 1, 3, 8, {76, 85, 255}}, PHOTOMETRIC_YCBCR}, {255, 0, 0}));
}

TEST(Tiff, ReadsOldAndNewJpeg) {
  const Picture picture = smooth_picture(48, 40, 3);
  TiffPage page{.raster = {48, 40, 3, 8, {picture.pixels.begin(), picture.pixels.end()}},
                .photometric = PHOTOMETRIC_YCBCR,
                .compression = COMPRESSION_JPEG,
                .strip_rows = 16};
  Texts warnings;
  EXPECT_LE(largest_error(decode(tiff_file({page}), collecting(warnings)), picture), 8);
  page.tile_side = 16;
  EXPECT_LE(largest_error(decode(tiff_file({page}), collecting(warnings)), picture),
            40);  // padded with black
  EXPECT_LE(largest_error(decode(old_jpeg_tiff_file(picture), collecting(warnings)), picture), 10);
  EXPECT_EQ(warnings, Texts{});
}

TEST(Tiff, OneHugeStripIsNeverHeldWhole) {
  Raster raster{600, 600, 3, 32};
  for (std::uint64_t i = 0; i < 600 * 600 * 3; ++i)
    raster.values.push_back(i / 1800 << 22 | i % 3 << 20);
  const Bytes file = tiff_file({{.raster = raster,
                                 .photometric = PHOTOMETRIC_RGB,
                                 .compression = COMPRESSION_ADOBE_DEFLATE,
                                 .planar = true,
                                 .strip_rows = 600}});
  EXPECT_EQ(largest_error(decode(file, {.limits = {.memory_bytes = 500'000}}), raster.scaled()), 0);
}

TEST(Tiff, PagesMayDifferInKind) {
  const std::vector<Picture> pages = {bilevel_picture(33, 9, 0), random_picture({5, 8, 4, kU16}, 1),
                                      random_picture({7, 3, 1, kF32}, 2)};
  const std::vector<Picture> again = decode_all(encode_all("tiff", pages));
  ASSERT_EQ(again.size(), pages.size());
  for (std::size_t i = 0; i < pages.size(); ++i) EXPECT_EQ(largest_error(again[i], pages[i]), 0);
}

TEST(Tiff, DefaultCompressionFollowsThePicture) {
  const auto chosen = [](Picture picture, FileFormat format, Compression compression) {
    picture.metadata.origin = {.format = format, .compression = compression};
    return decode(encode("tiff", picture)).metadata.origin.compression;
  };
  const Picture photo = smooth_picture(9, 9, 3);
  EXPECT_EQ(chosen(bilevel_picture(9, 9, 0), FileFormat::Png, Compression::Zip),
            Compression::Group4);
  EXPECT_EQ(chosen(photo, FileFormat::Tiff, Compression::Lzw), Compression::Lzw);
  EXPECT_EQ(chosen(photo, FileFormat::Tiff, Compression::Jpeg), Compression::Zip);
  EXPECT_EQ(chosen(photo, FileFormat::Jpeg, Compression::Jpeg), Compression::None);
}

TEST(Tiff, WritesBothFaxCodings) {
  const Picture bits = picture_of({3, 1, 1, SampleType::Bit}, {0, 0, 255});
  for (const Compression compression : {Compression::Group3, Compression::Group4}) {
    const Picture picture = decode(encode("tiff", bits, {.compression = compression}));
    EXPECT_EQ(picture.samples(), (Samples{0, 0, 255}));
    EXPECT_EQ(picture.metadata.origin.compression, compression);
  }
}

TEST(Tiff, DamageIsAnErrorOrAWarning) {
  Bytes lzw = tiff_file({{random_raster(1, 8), 1, COMPRESSION_LZW}});
  std::fill_n(&lzw[8], 40, 0xff);
  EXPECT_TRUE(refused(lzw, "cannot decode this TIFF"));
  EXPECT_TRUE(refused(tiff_file({{random_raster(1, 64)}}), "64-bit integers"));

  const Bytes two = encode_all("tiff", {smooth_picture(4, 4, 1), smooth_picture(4, 4, 1)});
  Texts warnings;
  EXPECT_EQ(decode_all(first_bytes(two, two.size() - 100), collecting(warnings)).size(), 1);
  EXPECT_EQ(warnings, Texts{"specimen: the pages after page 0 are damaged, and were left out"});
}

}  // namespace
}  // namespace pixwind::codecs::specimens
