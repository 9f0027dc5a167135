// Reading only the part of a picture that is used.

#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

Picture decode_part(const Bytes& file, const Rect& used, int threads = 1) {
  const auto sources = open_specimen(file, {.threads = threads});
  sources[0]->use_only(used);
  return read_picture(*sources[0]);
}

constexpr Rect kTopCorner{{0, 8}, {0, 3}};

TEST(Part, HasThePixelsOfTheWhole) {
  const Raster rgb = random_raster(3, 8, 70, 50);
  const std::vector<Bytes> files{
      png_file(rgb),
      png_file(rgb, {.interlaced = true}),
      jpeg_file(rgb.scaled()),
      jpeg_file(rgb.scaled(), {.progressive = true}),
      jpeg_file(random_raster(4, 8, 70, 50).scaled(), {.ycck = true}),
      tiff_file({{rgb, 2}}),
      tiff_file({{.raster = rgb, .photometric = 2, .compression = 5, .planar = true}}),
      tiff_file({{.raster = rgb, .photometric = 2, .compression = 8, .tile_side = 16}}),
      tiff_file({{.raster = random_raster(1, 1, 70, 50), .compression = 4, .tile_side = 16}})};
  for (const Bytes& file : files) {
    const Picture whole = decode(file);
    for (const Rect& used : {kTopCorner, Rect{{16, 32}, {16, 32}}, Rect{{24, 56}, {15, 33}},
                             Rect{{56, 64}, {49, 50}}, Rect{}}) {
      EXPECT_TRUE(same_within(decode_part(file, used), whole, used)) << &file - files.data();
    }
  }
}

TEST(Part, OfATiffWhoseStripsAreReadByRows) {
  const Picture picture = tiled_picture({3000, 3001, 1, kU8});
  TiffPage page{.raster = {3000, 3001}, .compression = 32773, .strip_rows = 1500};
  page.raster.values.assign(picture.pixels.begin(), picture.pixels.end());
  const Bytes file = tiff_file({page});
  for (const Rect& used : {kTopCorner, Rect{{5, 99}, {1400, 1600}}, Rect{{5, 99}, {2000, 3001}}}) {
    EXPECT_TRUE(same_within(decode_part(file, used), picture, used));
  }
}

TEST(Part, DamageInThePngAfterItFails) {
  const Bytes whole = encode("png", tiled_picture({700, 900, 3, kU8}));
  EXPECT_TRUE(fails(ErrorCode::Format, "ends too soon",
                    [&] { decode_part(first_bytes(whole, whole.size() - 100), kTopCorner); }));
  Bytes changed = whole;
  changed[changed.size() - 100] ^= 1;
  EXPECT_TRUE(fails(ErrorCode::Format, "cannot decode this PNG",
                    [&] { decode_part(changed, kTopCorner, 2); }));
}

TEST(Part, ATiffStripOutsideItIsNotDecodedButMustBeThere) {
  const Raster raster = random_raster(1, 8, 40, 8);
  const Bytes whole = tiff_file({{.raster = raster, .compression = 8}});
  const std::size_t directory = load_integer(&whole[4], 4, Endian::Little);

  Bytes scrambled = whole;
  std::fill(&scrambled[directory - 170], &scrambled[directory], 0xff);
  EXPECT_TRUE(refused(scrambled, "specimen"));
  EXPECT_TRUE(same_within(decode_part(scrambled, kTopCorner), raster.scaled(), kTopCorner));

  Bytes cut = whole;
  const std::size_t offsets_field = find_in(cut, {"\x11\x01\x04\x00\x02\x00", 6});
  ASSERT_NE(offsets_field, std::string::npos);
  const std::size_t offsets = load_integer(&cut[offsets_field + 8], 4, Endian::Little);
  store_integer(&cut[offsets + 4], 4, Endian::Little, cut.size() - 10);
  EXPECT_TRUE(fails(ErrorCode::Format, "specimen", [&] { decode_part(cut, kTopCorner); }));
}

}  // namespace
}  // namespace pixwind::codecs::specimens
