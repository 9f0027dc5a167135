#include <random>

#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

struct LosslessCase {
  const char* format;
  std::vector<int> channels;
  std::vector<SampleType> types;
  FileSettings settings;
};

TEST(RoundTrip, LosslessFormatsKeepEverySample) {
  const std::vector<LosslessCase> cases = {
      {"png", {1, 2, 3, 4}, {kU8, kU16}},
      {"png", {1, 4}, {kU8, kU16}, {.quality = 90}},
      {"tiff", {1, 2, 3, 4}, {kU8, kU16, kF32}},
      {"tiff64", {1, 4}, {kU8, kF32}},
      {"tiff", {1, 2, 3, 4}, {kU8, kU16, kF32}, {.compression = Compression::Zip}},
      {"tiff", {1, 2, 3, 4}, {kU8, kU16, kF32}, {.compression = Compression::Lzw}},
      {"tiff", {1, 4}, {kU8, kU16}, {.compression = Compression::Rle}},
      {"webp", {3, 4}, {kU8}, defining("webp:lossless", "true")},
      {"bmp", {1, 3, 4}, {kU8}},
      {"pgm", {1}, {kU8, kU16}},
      {"ppm", {3}, {kU8, kU16}},
      {"pnm", {1, 3}, {kU8, kU16}, {.compression = Compression::None}},
      {"pam", {1, 2, 3, 4}, {kU8, kU16}},
      {"pfm", {1, 3}, {kF32}}};
  std::mt19937 random(7);
  for (const LosslessCase& kind : cases) {
    for (const int channels : kind.channels) {
      for (const SampleType type : kind.types) {
        for (const unsigned largest : {1, 5, 20, 70}) {
          const auto side = [&] { return static_cast<int>(1 + random() % largest); };
          const Picture picture = random_picture({side(), side(), channels, type}, random() % 1000);
          const Picture again = decode(encode(kind.format, picture, kind.settings));
          ASSERT_EQ(largest_error(again, picture), 0)
              << kind.format << ' ' << picture.layout.width << 'x' << picture.layout.height << 'x'
              << channels;
          ASSERT_EQ(again.depth, picture.depth);
        }
      }
    }
  }
}

TEST(RoundTrip, BilevelPicturesAreWrittenAsBits) {
  for (const char* format : {"png", "tiff", "bmp", "pbm"}) {
    for (const int width : {1, 7, 8, 9, 65}) {
      const Picture picture = bilevel_picture(width, 30, width);
      const Picture again = decode(encode(format, picture));
      EXPECT_EQ(largest_error(again, picture), 0) << format << width;
      EXPECT_EQ(again.depth, 1) << format;
    }
  }
}

TEST(RoundTrip, ThreadsChangeNeitherFileNorPixels) {
  const Picture picture = random_picture({701, 1100, 3, kU8}, 3);
  for (const auto& [format, compression] : {std::pair{"png", Compression::Zip},
                                            {"tiff", Compression::Zip},
                                            {"tiff", Compression::Lzw}}) {
    const Bytes file = encode(format, picture, {.threads = 2, .compression = compression});
    EXPECT_TRUE(file == encode(format, picture, {.threads = 1, .compression = compression}));
    EXPECT_EQ(largest_error(decode(file, {.threads = 3}), picture), 0) << format;
  }
}

TEST(RoundTrip, LossyFormatsStayClose) {
  const Picture rgb = smooth_picture(67, 45, 3);
  const Picture rgba = smooth_picture(67, 45, 4);
  EXPECT_LE(largest_error(decode(encode("jpg", rgb)), rgb), 4);
  EXPECT_LE(largest_error(decode(encode("webp", rgba, {.quality = 95})), rgba), 12);
  for (const Picture& picture : {rgb, smooth_picture(900, 330, 1)}) {
    const Picture again =
        decode(encode("tiff", picture, {.quality = 95, .compression = Compression::Jpeg}));
    EXPECT_LE(largest_error(again, picture), 8);
    EXPECT_EQ(again.metadata.origin.compression, Compression::Jpeg);
  }
}

TEST(RoundTrip, EachFormatNamesTheLayoutThatItTakes) {
  const auto taken = [](const char* format, int channels, int depth,
                        const FileSettings& settings = {}) {
    Bytes file;
    const Layout layout =
        open_memory_output(format, 1, settings, file)->layout_for({{5, 4, channels, kF32}, depth});
    return std::pair{layout.channels, layout.type};
  };
  EXPECT_EQ(taken("jpg", 4, 16), std::pair(3, kU8));
  EXPECT_EQ(taken("jpg", 2, 8), std::pair(1, kU8));
  EXPECT_EQ(taken("png", 2, 4), std::pair(2, kU8));
  EXPECT_EQ(taken("png", 3, 32), std::pair(3, kU16));
  EXPECT_EQ(taken("png32", 1, 16), std::pair(4, kU8));
  EXPECT_EQ(taken("png", 1, 8, defining("png:color-type", "6")), std::pair(4, kU8));
  EXPECT_EQ(taken("png", 1, 8, defining("png:bit-depth", "16")), std::pair(1, kU16));
  EXPECT_EQ(taken("tif", 3, 32), std::pair(3, kF32));
  EXPECT_EQ(taken("tif", 4, 16, {.compression = Compression::Group4}),
            std::pair(1, SampleType::Bit));
  EXPECT_EQ(taken("webp", 2, 16), std::pair(4, kU8));
  EXPECT_EQ(taken("bmp", 2, 8), std::pair(4, kU8));
  EXPECT_EQ(taken("bmp3", 4, 8), std::pair(3, kU8));
  EXPECT_EQ(taken("pgm", 4, 12), std::pair(1, kU16));
  EXPECT_EQ(taken("ppm", 1, 8), std::pair(3, kU8));
}

TEST(RoundTrip, NoCutFileIsTakenForWhole) {
  const Picture picture = random_picture({12, 9, 3, kU8}, 0);
  for (const char* format : {"png", "tiff", "webp", "bmp", "ppm", "jpg"}) {
    const Bytes file = encode(format, picture);
    const Picture whole = decode(file);
    for (std::size_t size = 0; size < file.size(); ++size) {
      Texts warnings;
      Picture cut;
      if (fails(ErrorCode::Format,
                "specimen: ", [&] { cut = decode(first_bytes(file, size), collecting(warnings)); }))
        continue;
      ASSERT_TRUE(!warnings.empty() || cut.pixels == whole.pixels)
          << format << " of " << size << " bytes";
    }
  }
}

}  // namespace
}  // namespace pixwind::codecs::specimens
