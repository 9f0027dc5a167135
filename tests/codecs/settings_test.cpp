#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

TEST(Settings, ParsesTheArgumentsOfOptions) {
  EXPECT_EQ(parse_compression("group4"), Compression::Group4);
  EXPECT_EQ(parse_subsampling("4:2:2"), (Subsampling{2, 1}));
  EXPECT_EQ(parse_subsampling("1x2,1x1,1x1"), (Subsampling{1, 2}));
  EXPECT_EQ(parse_subsampling("2"), (Subsampling{2, 2}));
  EXPECT_TRUE(parse_interlace("plane") && !parse_interlace("NONE"));
  EXPECT_TRUE(fails(ErrorCode::Usage, "'zap'", [] { parse_compression("zap"); }));
  EXPECT_TRUE(fails(ErrorCode::Usage, "'4x4'", [] { parse_subsampling("4x4"); }));
  EXPECT_TRUE(fails(ErrorCode::Usage, "'yes'", [] { parse_interlace("yes"); }));
}

TEST(Limits, ParsesAmounts) {
  Limits limits;
  limits.set("Memory", "1.5GiB");
  limits.set("area", "20MP");
  limits.set("list-length", "12");
  limits.set("width", "unlimited");
  limits.set("disk", "1GB");
  EXPECT_EQ(limits.memory_bytes, 3 << 29);
  EXPECT_EQ(limits.pixels, 20'000'000);
  EXPECT_EQ(limits.pages, 12);
  EXPECT_EQ(limits.width, kLargestSide);
  EXPECT_TRUE(fails(ErrorCode::Usage, "'colour'", [&] { limits.set("colour", "1"); }));
  EXPECT_TRUE(fails(ErrorCode::Usage, "'-1'", [&] { limits.set("area", "-1"); }));
}

testing::AssertionResult stops_at_the_header(const Bytes& file, const Limits& limits,
                                             std::string_view words) {
  return fails(ErrorCode::Limit, words, [&] { open_specimen(file, {.limits = limits}); });
}

TEST(Limits, StopEveryFormatAtItsHeader) {
  Picture picture = smooth_picture(30, 20, 3);
  picture.metadata = full_metadata(3);
  for (const char* format : {"jpg", "png", "tiff", "webp", "bmp", "ppm"}) {
    const Bytes file = encode(format, picture);
    EXPECT_TRUE(stops_at_the_header(file, {.width = 29}, "width limit")) << format;
    EXPECT_TRUE(stops_at_the_header(file, {.pixels = 599}, "area limit")) << format;
    EXPECT_TRUE(stops_at_the_header(file, {.metadata_bytes = 5}, "metadata limit")) << format;
  }
  const GifFrame frame{random_raster(1, 8)};
  for (const Bytes& file :
       {encode_all("tiff", {picture, picture}), encode_all("pam", {picture, picture}),
        gif_file(19, 21, {frame, frame}),
        webp_animation_file({smooth_picture(9, 9, 4), random_picture({9, 9, 4, kU8}, 0)})}) {
    EXPECT_TRUE(stops_at_the_header(file, {.pages = 1}, "1 pages"));
  }
}

TEST(Limits, MemoryCountsOnlyWhatMustBeHeldWhole) {
  const Picture picture = smooth_picture(200, 200, 1);
  const Raster raster = random_raster(1, 8, 200, 200);
  const Limits tight{.memory_bytes = 30'000};
  for (const Bytes& file :
       {jpeg_file(picture, {.progressive = true}), png_file(raster, {.interlaced = true}),
        gif_file(200, 200, {{raster}}), tiff_file({{.raster = raster, .tile_side = 256}}),
        bmp_file(raster, {.runs = {0, 1}}), encode("webp", smooth_picture(200, 200, 3))}) {
    EXPECT_TRUE(stops_at_the_header(file, tight, "memory limit"));
  }
  for (const Bytes& file :
       {jpeg_file(picture), png_file(raster), tiff_file({{raster}}), bmp_file(raster)}) {
    EXPECT_EQ(decode(file, {.limits = tight}).layout.height, 200);
  }
}

TEST(Formats, ForeignOnesAreNamed) {
  EXPECT_TRUE(refused(bytes_from("%!PS-Adobe-3.0"), "does not read PostScript"));
  EXPECT_TRUE(refused(bytes_from("8BPS...."), "does not read PSD"));
  EXPECT_TRUE(refused(bytes_from("hello"), "not a JPEG, PNG"));
  EXPECT_TRUE(refused({}, "empty"));
}

}  // namespace
}  // namespace pixwind::codecs::specimens
