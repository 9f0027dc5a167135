#include "codecs/jpeg/parallel/rows.h"

#include <random>

#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

using Factors = std::vector<Subsampling>;

/// Whether the parallel decoder takes the file to its end, and gives libjpeg's pixels in `used`.
testing::AssertionResult matches_libjpeg(const Bytes& file, const FileSettings& settings,
                                         int band_rows, std::optional<Rect> used = {}) {
  const Picture want = decode_with_libjpeg(file, settings).picture;
  const Layout& layout = want.layout;
  const ReadContext input{{file, "specimen"}, settings};
  JpegFile jpeg(input, nullptr);
  if (!jpeg.progressive_mode) jpeg.call([&] { jpeg_start_decompress(&jpeg); });
  const std::unique_ptr<JpegRows> rows = open_jpeg_rows(input, jpeg);
  if (!rows) return testing::AssertionFailure() << "it was not taken";
  if (used) rows->use_only(*used);
  Picture got{{layout}, Bytes(want.pixels.size())};
  const MutableImageView view(got.pixels.data(), layout);
  for (int y = 0; y < layout.height; y += band_rows) {
    if (!rows->read(y, view.rows(y, std::min(band_rows, layout.height - y)))) {
      return testing::AssertionFailure() << "it gave up at row " << y;
    }
  }
  return same_within(got, want, used.value_or(Rect{{0, layout.width}, {0, layout.height}}));
}

const std::pair<int, Factors> kSamplings[] = {
    {1, {{1, 1}}}, {1, {{2, 2}}}, {1, {{1, 4}}},         {3, {{1, 1}}},
    {3, {{2, 1}}}, {3, {{1, 2}}}, {3, {{2, 2}}},         {3, {{4, 1}}},
    {3, {{4, 2}}}, {3, {{2, 4}}}, {3, {{3, 1}}},         {3, {{2, 2}, {2, 1}, {1, 2}}},
    {4, {{1, 1}}}, {4, {{2, 2}}}, {3, {{1, 1}, {2, 2}}}, {3, {{2, 1}, {2, 1}, {2, 1}}}};

// DC coefficients apart and in a pair, and refinements that cut across the first scans' bands.
const std::vector<JpegScanScript> kUnusualScans{
    {{0}, 0, 0, 0, 2},  {{0}, 1, 8, 0, 3},   {{1, 2}, 0, 0, 0, 0}, {{0}, 9, 63, 0, 3},
    {{2}, 1, 63, 0, 0}, {{0}, 0, 0, 2, 1},   {{0}, 1, 20, 3, 2},   {{1}, 63, 63, 0, 0},
    {{1}, 1, 62, 0, 0}, {{0}, 21, 63, 3, 2}, {{0}, 1, 63, 2, 1},   {{0}, 0, 0, 1, 0},
    {{0}, 1, 63, 1, 0}};

TEST(JpegRows, EverySamplingAndSize) {
  for (const auto& [channels, factors] : kSamplings) {
    for (const auto& [width, height] : {std::pair{1, 1}, {2, 3}, {5, 16}, {33, 17}, {64, 50}}) {
      const Picture picture = random_picture({width, height, channels, kU8}, 0);
      for (const bool progressive : {false, true}) {
        const Bytes file = jpeg_file(picture, {.progressive = progressive, .factors = factors});
        for (const int band_rows : {1, 7, height}) {
          EXPECT_TRUE(matches_libjpeg(file, {}, band_rows))
              << width << 'x' << height << ", " << factors[0].x << 'x' << factors[0].y << ", "
              << progressive;
        }
      }
    }
  }
}

TEST(JpegRows, EveryScaleMethodAndCrop) {
  std::minstd_rand random;
  const auto part_of = [&](int size) {
    const int begin = static_cast<int>(random() % size);
    return Span{begin, begin + 1 + static_cast<int>(random() % (size - begin))};
  };
  for (const auto& [channels, factors] : kSamplings) {
    const Bytes file =
        jpeg_file(tiled_picture({161, 83, channels, kU8}),
                  {.progressive = factors[0].y == 1 && channels == 3, .factors = factors});
    std::vector<FileSettings> all{defining("jpeg:fancy-upsampling", "off"),
                                  defining("jpeg:dct-method", "ifast"),
                                  defining("jpeg:dct-method", "float")};
    for (int eighths = 1; eighths <= 8; ++eighths) {
      all.push_back(defining("jpeg:size", std::to_string(20 * eighths) + "x1"));
    }
    for (const FileSettings& settings : all) {
      const Layout layout = decode_with_libjpeg(file, settings).picture.layout;
      SCOPED_TRACE(testing::Message()
                   << factors[0].x << 'x' << factors[0].y << ", " << layout.width);
      EXPECT_TRUE(matches_libjpeg(file, settings, 5));
      for (int i = 0; i < 6; ++i) {
        EXPECT_TRUE(matches_libjpeg(file, settings, 9,
                                    Rect{part_of(layout.width), part_of(layout.height)}));
      }
    }
  }
}

TEST(JpegRows, PiecesJoinOnAnyNumberOfThreads) {
  const Picture colour = tiled_picture({1203, 901, 3, kU8});
  // All of its components have the same tables, so a wrong guess may never fall into step.
  const Picture inks = tiled_picture({601, 403, 4, kU8});
  // Its MCUs take two bits.
  const Picture flat{{{6001, 4003, 1, kU8}}, Bytes(6001 * 4003, 128)};
  const std::vector<Bytes> files{
      jpeg_file(colour),
      jpeg_file(colour, {.quality = 100, .factors = {{1, 1}}}),
      jpeg_file(colour, {.quality = 75, .fitted_tables = true, .factors = {{2, 1}}}),
      jpeg_file(colour, {.restart_rows = 1}),
      jpeg_file(colour, {.restart_rows = 30}),
      jpeg_file(colour, {.restart_mcus = 1}),
      jpeg_file(colour, {.restart_mcus = 7}),
      jpeg_file(colour, {.progressive = true}),
      jpeg_file(colour,
                {.progressive = true, .restart_mcus = 7, .quality = 100, .factors = {{1, 1}}}),
      jpeg_file(colour, {.scans = kUnusualScans}),
      jpeg_file(inks),
      jpeg_file(inks, {.progressive = true, .restart_rows = 1}),
      jpeg_file(flat, {.restart_mcus = 3, .fitted_tables = true})};
  for (const Bytes& file : files) {
    ASSERT_GT(file.size(), 200'000);
    for (const int threads : {1, 2, 3, 16}) {
      EXPECT_TRUE(matches_libjpeg(file, {.threads = threads}, 100 * threads + 1))
          << "file " << &file - files.data() << ", " << threads << " threads";
    }
  }
}

void expect_libjpegs_view(const Bytes& file, int threads) {
  LibjpegResult want;
  try {
    want = decode_with_libjpeg(file);
  } catch (const Error& error) {
    EXPECT_TRUE(fails(error.code(), error.what(), [&] { decode(file, {.threads = threads}); }));
    return;
  }
  Texts warnings;
  FileSettings settings = collecting(warnings);
  settings.threads = threads;
  EXPECT_TRUE(decode(file, settings).pixels == want.picture.pixels);
  EXPECT_EQ(warnings, want.warning.empty() ? Texts{} : Texts{"specimen: " + want.warning});

  // Damage is noticed even where no pixel is used.
  const Texts all = std::exchange(warnings, {});
  const auto sources = open_specimen(file, settings);
  const Rect corner{{0, 9}, {0, 9}};
  sources[0]->use_only(corner);
  EXPECT_TRUE(same_within(read_picture(*sources[0]), want.picture, corner));
  EXPECT_EQ(warnings, all);
}

TEST(JpegRows, ScansThatStopShortAreSmoothedByLibjpeg) {
  for (std::size_t count = 3; count <= kUnusualScans.size(); ++count) {
    const JpegOptions options{.scans = {kUnusualScans.begin(), kUnusualScans.begin() + count}};
    expect_libjpegs_view(jpeg_file(tiled_picture({50, 40, 3, kU8}), options), 1);
  }
}

TEST(JpegRows, DamageGivesLibjpegsPixelsAndWarning) {
  std::minstd_rand random;
  for (const auto& [progressive, restart_mcus] :
       {std::pair{false, 0}, {false, 5}, {true, 0}, {true, 5}}) {
    for (const int side : {40, 640}) {
      const Bytes whole = jpeg_file(tiled_picture({side, side, 3, kU8}),
                                    {.progressive = progressive, .restart_mcus = restart_mcus});
      const std::size_t start = find_in(whole, "\xff\xda") + 14;
      const Bytes insertions[] = {{0},          {0xff},          {0xff, 0xd0},
                                  {0xff, 0xd9}, {0xff, 0xff, 0}, Bytes(40, 0x55)};
      for (int round = 0; round < (side < 100 ? 400 : 18); ++round) {
        SCOPED_TRACE(testing::Message()
                     << side << ", " << progressive << ", " << restart_mcus << ", round " << round);
        Bytes file = whole;
        const std::size_t at =
            round < 9 ? file.size() - 2 : start + random() % (file.size() - start - 2);
        const int kind = round % 9;
        if (kind < 6)
          file.insert(file.begin() + at, insertions[kind].begin(), insertions[kind].end());
        if (kind == 6) file[at] ^= 1 << random() % 8;
        if (kind == 7) file.erase(file.begin() + at);
        if (kind == 8) file.resize(at);
        expect_libjpegs_view(file, 1 + round % 4);
      }
    }
  }
}

}  // namespace
}  // namespace pixwind::codecs::specimens
