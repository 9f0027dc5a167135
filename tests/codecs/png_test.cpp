#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <random>

#include "codecs/common/deflate.h"
#include "codecs/png/chunks.h"
#include "codecs/png/filters.h"
#include "codecs/support.h"
#include "core/buffer.h"

namespace pixwind::codecs::specimens {
namespace {

Bytes with_last_chunk(Bytes png, std::string_view type, ByteSpan data) {
  png.resize(png.size() - 12);
  append_png_chunk(png, type, data);
  append_png_chunk(png, "IEND", {});
  return png;
}

Bytes stream_of(const Bytes& png) {
  Bytes stream;
  for (std::size_t at = 8, length = 0; at < png.size(); at += length + 12) {
    length = load_integer(&png[at], 4, Endian::Big);
    if (text_of(png).substr(at + 4, 4) == "IDAT") append(stream, {&png[at + 8], length});
  }
  return stream;
}

TEST(Png, ReadsEveryColourTypeAndDepth) {
  for (const bool interlaced : {false, true}) {
    for (int channels = 1; channels <= 4; ++channels) {
      for (int bits = channels == 1 ? 1 : 8; bits <= 16; bits *= 2) {
        const Raster raster = random_raster(channels, bits);
        const Picture picture =
            decode(png_file(raster, {.interlaced = interlaced, .chunk_bytes = 7}));
        EXPECT_EQ(largest_error(picture, raster.scaled()), 0) << channels << 'x' << bits;
        EXPECT_EQ(picture.depth, bits);
        EXPECT_EQ(picture.metadata.palette_class, channels == 1 && bits <= 8);
      }
    }
    for (const int bits : {1, 2, 4, 8}) {
      const Raster raster = random_raster(1, bits);
      const Picture picture = decode(png_file(raster, {.palette = true, .interlaced = interlaced}));
      EXPECT_EQ(largest_error(picture, through_palette(raster)), 0) << bits;
      EXPECT_TRUE(picture.metadata.palette_class);
    }
  }
}

TEST(Png, TransparentColourBecomesAlpha) {
  const auto samples = [](const Raster& raster, bool palette) {
    return decode(png_file(raster, {.palette = palette, .transparent = true})).samples();
  };
  EXPECT_EQ(samples({2, 1, 1, 4, {3, 4}}, false), (Samples{51, 0, 68, 255}));
  EXPECT_EQ(samples({2, 1, 3, 16, {1, 2, 300, 1, 2, 301}}, false),
            (Samples{1, 2, 300, 0, 1, 2, 301, 65535}));
  EXPECT_EQ(samples({2, 1, 1, 2, {0, 1}}, true), (Samples{9, 89, 169, 0, 46, 148, 250, 255}));
}

TEST(Png, PaethAgreesWithTheSpecification) {
  Bytes above(2 * 256 + kPngRowSlack);
  Bytes row = above;
  Bytes filtered = above;
  for (int corner = 0; corner < 256; corner += 5) {
    for (int up = 0; up < 256; ++up) {
      for (int left = 0; left < 256; ++left) {
        row[2 * left] = left;
        above[2 * left] = corner;
        above[2 * left + 1] = up;
      }
      apply_png_filter(PngFilter::Paeth, {row.data(), above.data(), 512, 1}, filtered.data());
      for (int left = 0; left < 256; ++left) {
        const int estimate = left + up - corner;
        int nearest = left;
        for (const int other : {up, corner}) {
          if (std::abs(estimate - other) < std::abs(estimate - nearest)) nearest = other;
        }
        if ((filtered[2 * left + 1] + nearest) % 256 != 0)
          FAIL() << left << ' ' << up << ' ' << corner;
      }
    }
  }
}

TEST(Png, UndoesAnyMixOfFilters) {
  constexpr int kRows = 41;
  std::minstd_rand random;
  for (const std::size_t pixel_bytes : {1, 2, 3, 4, 6, 8}) {
    for (const std::size_t width : {1, 2, 3, 4, 5, 37}) {
      const std::size_t size = width * pixel_bytes;
      const std::size_t stride = size + kPngRowSlack;
      Bytes want((kRows + 1) * stride);
      Bytes filtered(kRows * (size + 1) + kPngRowSlack);
      for (int y = 0; y < kRows; ++y) {
        std::uint8_t* const row = &want[(y + 1) * stride];
        std::generate_n(row, size, [&] { return random() >> 8; });
        std::uint8_t* const line = &filtered[y * (size + 1)];
        line[0] = random() % 5;
        apply_png_filter(PngFilter{line[0]}, {row, row - stride, size, pixel_bytes}, line + 1);
      }
      Bytes got(want.size());
      const FilteredPngRows rows{filtered.data(), kRows, size, pixel_bytes};
      ASSERT_TRUE(undo_png_filters(rows, &got[stride], stride));
      for (int y = 1; y <= kRows; ++y) std::fill_n(&got[y * stride + size], kPngRowSlack, 0);
      EXPECT_EQ(got, want) << width << " pixels of " << pixel_bytes;
      filtered[7 * (size + 1)] = 5;
      EXPECT_FALSE(undo_png_filters(rows, &got[stride], stride));
    }
  }
}

TEST(Png, PiecesJoinIntoOneZlibStream) {
  const Picture picture = random_picture({500, 400, 3, kU8}, 1);
  for (const char* level : {"0", "1", "6"}) {
    const Bytes file = encode("png", picture, defining("png:compression-level", level));
    const Bytes stream = stream_of(file);
    EXPECT_EQ(zlib_decompress(stream, 1 << 20).value_or(Bytes{}).size(), 400 * 1501) << level;
    EXPECT_EQ(file.size() > picture.pixels.size(), level[0] == '0');
  }
}

constexpr std::size_t kBitsInHeader = 24;
constexpr std::size_t kColourTypeInHeader = 25;
constexpr std::size_t kInterlaceInHeader = 28;

TEST(Png, InterlaceKeepsThePixels) {
  for (const auto& [width, height] : {std::pair{1, 1}, {1, 9}, {9, 1}, {4, 4}, {5, 3}, {37, 29}}) {
    std::vector<Picture> pictures{bilevel_picture(width, height, 0)};
    for (int channels = 1; channels <= 4; ++channels) {
      for (const SampleType type : {kU8, kU16})
        pictures.push_back(random_picture({width, height, channels, type}, 0));
    }
    for (const Picture& picture : pictures) {
      const Bytes file = encode("png", picture, {.interlace = true});
      EXPECT_EQ(file[kInterlaceInHeader], 1);
      EXPECT_EQ(largest_error(decode(file), picture), 0) << width << 'x' << height;
    }
  }
  const Picture large = tiled_picture({900, 700, 3, kU8});
  EXPECT_TRUE(decode(encode("png", large, {.threads = 3, .interlace = true})).pixels ==
              large.pixels);
}

TEST(Png, APictureFromAPaletteKeepsOneWhileItsColoursFit) {
  for (const int bits : {1, 2, 4, 8}) {
    for (const bool rare : {false, true}) {
      const Picture picture =
          decode(png_file(random_raster(1, bits), {.palette = true, .transparent = rare}));
      const Bytes file = encode("png", picture, {.interlace = rare});
      EXPECT_EQ(file[kBitsInHeader], bits);
      EXPECT_EQ(file[kColourTypeInHeader], 3);
      EXPECT_EQ(largest_error(decode(file), picture), 0);
      EXPECT_EQ(
          encode("png", picture, defining("png:color-type", rare ? "6" : "2"))[kColourTypeInHeader],
          rare ? 6 : 2);
    }
  }
  Picture many = random_picture({50, 9, 3, kU8}, 0);
  Picture grays = picture_of({2, 1, 3, kU8}, {1, 1, 1, 9, 9, 9});
  for (Picture* picture : {&many, &grays}) {
    picture->metadata.palette_class = true;
    const Bytes file = encode("png", *picture);
    EXPECT_EQ(file[kColourTypeInHeader], 2);
    EXPECT_EQ(largest_error(decode(file), *picture), 0);
  }
}

TEST(Png, Png8HasAPaletteAndNoHalfTransparency) {
  const Picture few = picture_of({3, 1, 4, kU8}, {1, 2, 3, 127, 4, 5, 6, 128, 4, 5, 7, 255});
  EXPECT_EQ(decode(encode("png8", few)).samples(),
            (Samples{0, 0, 0, 0, 4, 5, 6, 255, 4, 5, 7, 255}));
  EXPECT_EQ(encode("png", few, defining("png:format", "png8")), encode("png8", few));

  Picture many = smooth_picture(200, 150, 4);
  const Bytes file = encode("png8", many);
  EXPECT_EQ(file[kColourTypeInHeader], 3);
  for (std::size_t i = 0; i < many.pixels.size(); i += 4) {
    if (many.pixels[i + 3] < 128) std::fill_n(&many.pixels[i], 4, 0);
    if (many.pixels[i + 3] != 0) many.pixels[i + 3] = 255;
  }
  EXPECT_LE(largest_error(decode(file), many), 3);  // the side of a cell

  // No 256 colours do much better on noise than a grid of 6x6x7, whose mean error is 10.
  const Picture noise = random_raster(3, 8, 90, 90).scaled();
  const Picture merged = decode(encode("png8", noise));
  double errors = 0;
  for (std::size_t i = 0; i < noise.pixels.size(); ++i)
    errors += std::abs(noise.pixels[i] - merged.pixels[i]);
  EXPECT_LT(errors / std::ssize(noise.pixels), 11);
}

TEST(Png, TensDigitOfQualityIsTheLevel) {
  const Picture picture = smooth_picture(90, 90, 3);
  EXPECT_EQ(encode("png", picture, {.quality = 75}),
            encode("png", picture, defining("png:compression-level", "7")));
  EXPECT_LT(encode("png", picture, {.quality = 90}).size(),
            encode("png", picture, {.quality = 10}).size());
  EXPECT_TRUE(fails(ErrorCode::Usage, "compression-level",
                    [&] { encode("png", picture, defining("png:compression-level", "10")); }));
}

TEST(Png, FindsMetadataAfterThePixels) {
  Bytes profile = bytes_from({"Raw profile type xmp\0\0", 22});
  zlib_compress(bytes_of("\nxmp\n   3\n3c78\n3e\n"), 6, profile);
  Bytes file = with_last_chunk(png_file(random_raster(1, 8)), "zTXt", profile);
  file = with_last_chunk(file, "eXIf", camera_exif(Endian::Little, 8));
  const Metadata metadata = decode(file).metadata;
  EXPECT_EQ(text_of(metadata.xmp), "<x>");
  EXPECT_EQ(metadata.orientation, 8);
}

TEST(Png, DamagedMetadataIsOnlyAWarning) {
  Texts warnings;
  const Bytes file =
      with_last_chunk(png_file(random_raster(1, 8)), "iCCP", bytes_of({"a\0\0junk", 7}));
  EXPECT_TRUE(decode(file, collecting(warnings)).metadata.icc.empty());
  EXPECT_EQ(warnings, Texts{"specimen: its iCCP chunk is damaged, and was ignored"});
}

TEST(Png, CompressedTextCannotPassTheMetadataLimit) {
  Bytes comment = bytes_from({"Comment\0\0", 9});
  zlib_compress(Bytes(1 << 20, 'a'), 6, comment);
  const Bytes file = with_last_chunk(png_file(random_raster(1, 8)), "zTXt", comment);
  EXPECT_TRUE(fails(ErrorCode::Limit, "metadata",
                    [&] { decode(file, {.limits = {.metadata_bytes = 10'000}}); }));
}

TEST(Png, TheStreamsOwnChecksumIsCheckedHoweverItIsCut) {
  const Picture picture = random_picture({40, 30, 3, kU8}, 1);
  const Bytes file = encode("png", picture);
  const auto with_stream = [&](ByteSpan stream, std::size_t tail) {
    constexpr std::size_t kHeaderEnd = 33;
    Bytes png = first_bytes(file, kHeaderEnd);
    append_png_chunk(png, "IDAT", stream.first(stream.size() - tail));
    for (const std::uint8_t& byte : stream.last(tail)) append_png_chunk(png, "IDAT", {&byte, 1});
    append_png_chunk(png, "IEND", {});
    return png;
  };
  for (const std::size_t tail : {0, 3, 12}) {
    Bytes stream = stream_of(file);
    EXPECT_EQ(decode(with_stream(stream, tail)).pixels, picture.pixels);
    stream.back() ^= 1;
    EXPECT_TRUE(refused(with_stream(stream, tail), "checksum")) << tail;
    stream.resize(stream.size() - 4);
    EXPECT_EQ(decode(with_stream(stream, tail)).pixels, picture.pixels);
  }
}

TEST(Png, FastDeflateGivesTheSameBytesWhereverItsStateLies) {
  std::mt19937 random(1);
  // Short data has few hashes, and a repeat from its second byte on is found by just one of them.
  Bytes data(60);
  for (std::uint8_t& byte : data) byte = random();
  std::copy_n(&data[1], 12, &data[20]);
  Bytes first;
  zlib_compress(data, kFastDeflate, first);
  std::vector<Buffer> taken;  // so that the pool gives another address each time
  for (int turn = 0; turn < 1000; ++turn) {
    Bytes again;
    zlib_compress(data, kFastDeflate, again);
    ASSERT_EQ(again, first) << turn;
    taken.emplace_back(sizeof(isal_zstream));
  }
  for (const std::size_t size : {0, 1, 8, 9, 17, 60}) {
    Bytes stream;
    zlib_compress(ByteSpan(data).first(size), kFastDeflate, stream);
    EXPECT_EQ(zlib_decompress(stream, 1 << 20), first_bytes(data, size));
  }
}

TEST(Png, RefusesDamagedPixels) {
  for (const bool interlaced : {false, true}) {
    Bytes file = png_file(random_raster(3, 8), {.interlaced = interlaced});
    EXPECT_TRUE(refused(first_bytes(file, file.size() / 2), "ends too soon"));
    file[file.size() / 2] ^= 1;
    EXPECT_TRUE(refused(file, "cannot decode this PNG"));
  }
}

}  // namespace
}  // namespace pixwind::codecs::specimens
