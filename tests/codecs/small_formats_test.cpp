#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

TEST(Pnm, TheGenericNameWritesBitsAsPbm) {
  const Picture picture = bilevel_picture(19, 3, 0);
  for (const FileSettings& settings : {FileSettings{}, {.compression = Compression::None}}) {
    EXPECT_EQ(encode("pnm", picture, settings), encode("pbm", picture, settings));
  }
}

TEST(Pnm, ReadsPlainFilesAndOddRanges) {
  const auto samples = [](std::string_view text) { return decode(bytes_from(text)).samples(); };
  EXPECT_EQ(samples("P1\n3 1\n01 0"), (Samples{255, 0, 255}));
  EXPECT_EQ(samples("P2 #a\n3#b\n1 15 0 5 99"), (Samples{0, 85, 255}));
  EXPECT_EQ(samples("P3 1 1 1023 0 1023 341"), (Samples{0, 65535, 21845}));
  EXPECT_EQ(samples("P5 2 1 255\n\n "), (Samples{10, 32}));
  EXPECT_EQ(samples("P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 3\nTUPLTYPE CMYK\nENDHDR\n\1\2\3\1"),
            (Samples{113, 57, 0}));
  EXPECT_EQ(samples({"Pf 1 2 2.0\n\x3e\x80\0\0\x3f\0\0\0", 19}), (Samples{1, 0.5}));
}

TEST(Pnm, DepthSetsTheLargestValue) {
  Picture picture = picture_of({2, 1, 1, kU8}, {17, 255});
  picture.depth = 4;
  EXPECT_EQ(text_of(encode("pgm", picture)), "P5\n2 1\n15\n\x01\x0f");
  picture.depth = 1;
  EXPECT_EQ(text_of(encode("pgm", picture)), std::string("P5\n2 1\n1\n\0\1", 11));
  picture = picture_of({2, 1, 1, SampleType::Bit}, {0, 255});
  EXPECT_EQ(text_of(encode("pbm", picture, {.compression = Compression::None})), "P1\n2 1\n1 0\n");
}

TEST(Pnm, OneFileHoldsSeveralPictures) {
  const std::vector<Picture> pages = {random_picture({3, 2, 3, kF32}, 0),
                                      random_picture({2, 9, 1, kF32}, 1)};
  const std::vector<Picture> again = decode_all(encode_all("pfm", pages));
  ASSERT_EQ(again.size(), 2);
  EXPECT_EQ(largest_error(again[0], pages[0]) + largest_error(again[1], pages[1]), 0);
}

TEST(Pnm, RefusesBadHeaders) {
  EXPECT_TRUE(refused(bytes_from("P5 0 1 255 a"), "cannot be 0x1"));
  EXPECT_TRUE(refused(bytes_from("P5 -1 1 255 a"), "expected a number"));
  EXPECT_TRUE(refused(bytes_from("P5 1 1 0 a"), "largest value"));
  EXPECT_TRUE(refused(bytes_from("P6 60000 60000 255 a"), "ends too soon"));
  EXPECT_TRUE(refused(bytes_from("P7 WIDTH 1 HEIGHT 1 DEPTH 9 ENDHDR\n"), "depth"));
}

TEST(Bmp, ReadsPalettesUnderEveryHeader) {
  for (const int bits : {1, 2, 4, 8}) {
    for (const BmpOptions& options : {BmpOptions{12}, {40}, {40, true}, {64}, {108}, {124}}) {
      const Raster raster = random_raster(1, bits);
      const Picture picture = decode(bmp_file(raster, options));
      EXPECT_EQ(largest_error(picture, through_palette(raster)), 0)
          << bits << ' ' << options.header_bytes;
      EXPECT_TRUE(picture.metadata.palette_class);
    }
  }
}

TEST(Bmp, AGrayPaletteGivesAGrayPicture) {
  const Picture picture = decode(encode("bmp", smooth_picture(5, 5, 1)));
  EXPECT_EQ(picture.layout.channels, 1);
  EXPECT_TRUE(picture.metadata.palette_class);
}

TEST(Bmp, ReadsDirectColour) {
  const auto samples = [](int bits, std::uint64_t value, const BmpOptions& options = {}) {
    return decode(bmp_file({1, 1, 1, bits, {value}}, options)).samples();
  };
  EXPECT_EQ(samples(24, 0x010203), (Samples{1, 2, 3}));
  EXPECT_EQ(samples(32, 0x00010203), (Samples{1, 2, 3}));
  EXPECT_EQ(samples(32, 0x04010203), (Samples{1, 2, 3, 4}));
  EXPECT_EQ(samples(16, 0x7c01), (Samples{255, 0, 8}));
  EXPECT_EQ(samples(16, 0x07e1, {.masks = {0xf800, 0x7e0, 0x1f}}), (Samples{0, 255, 8}));
  EXPECT_EQ(samples(16, 0x4123, {108, false, {0xf00, 0xf0, 0xf, 0xf000}}),
            (Samples{17, 34, 51, 68}));
}

TEST(Bmp, ReadsRuns) {
  const Bytes eight = {2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 3, 0, 9, 5, 0, 1};
  EXPECT_EQ(decode(bmp_file({5, 2, 1, 8}, {.runs = eight})).pixels,
            through_palette({5, 2, 1, 8, {0, 0, 0, 5, 5, 7, 7, 1, 2, 3}}).pixels);
  const Bytes four = {0, 5, 0x12, 0x34, 0x50, 0, 3, 0xab, 0, 1};
  EXPECT_EQ(decode(bmp_file({8, 1, 1, 4}, {.runs = four})).pixels,
            through_palette({8, 1, 1, 4, {1, 2, 3, 4, 5, 10, 11, 10}}).pixels);
  EXPECT_TRUE(refused(bmp_file({5, 2, 1, 8}, {.runs = {2, 7}}), "ends too soon"));
}

TEST(Gif, ReadsAStillPicture) {
  const Raster raster = random_raster(1, 8);
  for (const bool interlaced : {false, true}) {
    const Bytes file = gif_file(40, 40, {{.indices = raster, .x = 3, .interlaced = interlaced}});
    const Picture picture = decode(file);
    EXPECT_EQ(largest_error(picture, through_palette(raster)), 0);
    EXPECT_EQ(picture.metadata.comment, "a note");
    EXPECT_TRUE(refused(first_bytes(file, file.size() - 50), "ends too soon"));
  }
}

TEST(Gif, JunkAfterTheLastFrameIsOnlyAWarning) {
  Bytes file = gif_file(19, 21, {{random_raster(1, 8)}});
  file.back() = 'x';
  Texts warnings;
  EXPECT_EQ(decode_all(file, collecting(warnings)).size(), 1);
  EXPECT_EQ(warnings.size(), 1);
}

TEST(Gif, FramesArePaintedAndDisposedOf) {
  constexpr int kKeep = 1;
  constexpr int kClear = 2;
  constexpr int kRestore = 3;
  const auto row = [](const std::vector<std::uint64_t>& indices) {
    return Raster{static_cast<int>(indices.size()), 1, 1, 8, indices};
  };
  const Bytes file = gif_file(3, 1,
                              {{row({1, 2, 3}), 0, 0, kKeep},
                               {row({4, 5}), 1, 0, kRestore, 5},
                               {row({6}), 0, 0, kClear},
                               {row({7, 7}), 2, 0}});
  const auto sources = open_specimen(file, {});
  ASSERT_EQ(sources.size(), 4);
  EXPECT_EQ(read_picture(*sources[2]).pixels, through_palette(row({6, 2, 3})).pixels);
  EXPECT_EQ(read_picture(*sources[0]).pixels, through_palette(row({1, 2, 3})).pixels);
  EXPECT_EQ(read_picture(*sources[1]).pixels, through_palette(row({1, 4, 3})).pixels);
  EXPECT_EQ(read_picture(*sources[3]).samples(),
            (Samples{0, 0, 0, 0, 83, 207, 75, 255, 12, 246, 224, 255}));
}

TEST(Webp, ReadsEveryFrameOfAnAnimation) {
  std::vector<Picture> frames(3, smooth_picture(20, 12, 4));
  frames[1].pixels[400] ^= 0x55;
  frames[2].pixels[8] ^= 0x55;
  const std::vector<Picture> again = decode_all(webp_animation_file(frames));
  ASSERT_EQ(again.size(), 3);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(largest_error(again[i], frames[i]), 0) << i;
}

TEST(Webp, LosslessStaysLossless) {
  const Picture picture = random_picture({20, 20, 3, kU8}, 0);
  const Picture once = decode(encode("webp", picture, {.quality = 100}));
  EXPECT_EQ(largest_error(decode(encode("webp", once)), picture), 0);
  EXPECT_GT(largest_error(decode(encode("webp", picture)), picture), 0);
}

}  // namespace
}  // namespace pixwind::codecs::specimens
