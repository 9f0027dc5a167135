#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

Origin origin_after(const Picture& picture, const FileSettings& settings = {}) {
  return decode(encode("jpg", picture, settings)).metadata.origin;
}

TEST(Jpeg, EveryCodingGivesTheSamePixels) {
  for (const int channels : {1, 3}) {
    const Picture picture = smooth_picture(53, 37, channels);
    const Picture baseline = decode(jpeg_file(picture));
    EXPECT_LE(largest_error(baseline, picture), 6);
    EXPECT_EQ(baseline.metadata.palette_class, channels == 1);
    for (const JpegOptions& options :
         {JpegOptions{true}, {false, true}, {true, true}, {.restart_rows = 1}}) {
      EXPECT_EQ(largest_error(decode(jpeg_file(picture, options)), baseline), 0);
    }
  }
}

TEST(Jpeg, InvertedInksBecomeSrgb) {
  const Picture inks = picture_of({1, 1, 4, kU8}, {255, 128, 0, 204});
  for (const JpegOptions& options : {JpegOptions{}, {.ycck = true}, {.adobe_marker = false}}) {
    const Picture picture = decode(jpeg_file(inks, options));
    EXPECT_LE(largest_error(picture, picture_of({1, 1, 3, kU8}, {204, 102, 0})), 2);
    EXPECT_EQ(picture.metadata.origin.colour_space, ColourSpace::Cmyk);
  }
}

TEST(Jpeg, CmykGoesThroughItsProfile) {
  const Picture inks = picture_of({1, 1, 4, kU8}, {255, 0, 255, 128});
  const Picture picture = decode(jpeg_file(inks, {.icc = cmyk_profile()}));
  EXPECT_LE(largest_error(picture, picture_of({1, 1, 3, kU8}, {119, 119, 119})), 2);
  EXPECT_TRUE(picture.metadata.icc.empty());

  Texts warnings;
  const Bytes damaged = jpeg_file(inks, {.icc = first_bytes(cmyk_profile(), 140)});
  EXPECT_EQ(decode(damaged, collecting(warnings)).samples(), (Samples{128, 0, 128}));
  EXPECT_EQ(warnings.size(), 1);
}

TEST(Jpeg, PreviewsAfterTheEndAreNotPages) {
  Bytes file = jpeg_file(smooth_picture(30, 20, 3));
  append(file, jpeg_file(smooth_picture(6, 4, 3)));
  const std::vector<Picture> pictures = decode_all(file);
  ASSERT_EQ(pictures.size(), 1);
  EXPECT_EQ(pictures[0].layout.width, 30);
}

TEST(Jpeg, QualityDecidesSubsampling) {
  const Picture picture = smooth_picture(20, 20, 3);
  EXPECT_EQ(origin_after(picture).quality, 92);
  for (int quality = 1; quality <= 100; ++quality) {
    const Origin origin = origin_after(picture, {.quality = quality});
    EXPECT_EQ(origin.quality, quality);
    EXPECT_EQ(origin.subsampling, (quality >= 90 ? Subsampling{1, 1} : Subsampling{2, 2}));
  }
}

TEST(Jpeg, InheritsQualityAndSubsampling) {
  const Picture input =
      decode(encode("jpg", smooth_picture(20, 20, 3), {.quality = 61, .subsampling = {{2, 1}}}));
  EXPECT_EQ(origin_after(input), input.metadata.origin);
  EXPECT_EQ(origin_after(input, {.quality = 95}).subsampling, (Subsampling{2, 1}));
  EXPECT_EQ(origin_after(input, {.subsampling = {{1, 2}}}).subsampling, (Subsampling{1, 2}));
}

TEST(Jpeg, InterlaceAndFittedTablesChangeOnlyTheBytes) {
  const Picture picture = smooth_picture(60, 40, 3);
  const Bytes plain = encode("jpg", picture, defining("jpeg:optimize-coding", "false"));
  const Bytes progressive = encode("jpg", picture, {.interlace = true});
  const Bytes fitted = encode("jpg", picture, defining("jpeg:optimize-coding", "true"));
  EXPECT_NE(find_in(progressive, "\xff\xc2"), std::string::npos);
  EXPECT_LT(fitted.size(), plain.size());
  EXPECT_EQ(encode("jpg", picture), fitted);
  EXPECT_EQ(decode(progressive).pixels, decode(plain).pixels);
  EXPECT_EQ(decode(fitted).pixels, decode(plain).pixels);
}

TEST(Jpeg, LargePictureIsCodedInPiecesThatChangeOnlyTheBytes) {
  const std::pair<int, Subsampling> kinds[] = {{1, {2, 2}}, {3, {1, 1}}, {3, {2, 1}}, {3, {2, 2}}};
  for (const auto& [channels, subsampling] : kinds) {
    Picture picture = tiled_picture({1101, 1003, channels, kU8});
    picture.metadata = full_metadata(channels);
    FileSettings whole = defining("jpeg:optimize-coding", "true");
    whole.subsampling = subsampling;
    const Picture want = decode(encode("jpg", picture, whole));

    FileSettings streaming = defining("jpeg:optimize-coding", "false");
    streaming.subsampling = subsampling;
    const Bytes file = encode("jpg", picture, streaming);
    EXPECT_NE(find_in(file, "\xff\xd7"), std::string::npos);
    Texts warnings;
    const Picture got = decode(file, collecting(warnings));
    EXPECT_TRUE(got.pixels == want.pixels);
    EXPECT_EQ(got.metadata.exif, want.metadata.exif);
    EXPECT_EQ(warnings, Texts{});
    for (const auto& [threads, band_rows] : {std::pair{2, 150}, {16, 1003}}) {
      Bytes other;
      streaming.threads = threads;
      const auto output = open_memory_output("jpg", 1, streaming, other);
      write_picture(*output, picture, band_rows);
      output->commit();
      EXPECT_TRUE(other == file) << threads;
    }
  }
}

TEST(Jpeg, SizeHintScalesInEighths) {
  const Bytes file = jpeg_file(smooth_picture(160, 80, 3));
  for (const auto& [size, width] :
       {std::pair{"40x10", 40}, {"10x31", 60}, {"1x1", 20}, {"x40", 80}, {"999", 160}}) {
    const Layout layout = decode(file, defining("jpeg:size", size)).layout;
    EXPECT_EQ(layout, (Layout{width, width / 2, 3, kU8})) << size;
  }
  EXPECT_TRUE(
      fails(ErrorCode::Usage, "jpeg:size", [&] { decode(file, defining("jpeg:size", "big")); }));
}

TEST(Jpeg, CutFileDecodesAsFarAsItGoes) {
  const Bytes file = jpeg_file(random_picture({64, 200, 1, kU8}, 0));
  const Bytes cut = first_bytes(file, file.size() / 2);
  Texts warnings;
  EXPECT_EQ(first_bytes(decode(cut, collecting(warnings)).pixels, 3200),
            first_bytes(decode(file).pixels, 3200));
  EXPECT_EQ(warnings, Texts{"specimen: Premature end of JPEG file"});

  const FileSettings strict{
      .warn = [](const std::string& text) { throw Error(ErrorCode::Format, text); }};
  EXPECT_TRUE(fails(ErrorCode::Format, "Premature end", [&] { decode(cut, strict); }));
  EXPECT_TRUE(refused(first_bytes(file, 60), "ends too soon"));
}

// mozjpeg's own defaults are progressive, with other quantisers.
TEST(Jpeg, EveryLibraryWritesOneBaselineScanWithTheStandardQuantisers) {
  const Picture picture = tiled_picture({400, 400, 3, kU8});  // three pieces
  for (const char* fits_tables : {"true", "false"}) {
    FileSettings settings = defining("jpeg:optimize-coding", fits_tables);
    settings.quality = 50;  // at which the tables are not scaled
    const Bytes file = encode("jpg", picture, settings);
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    EXPECT_NE(text.find("\xff\xc0"), text.npos);
    EXPECT_EQ(text.find("\xff\xda"), text.rfind("\xff\xda"));
    EXPECT_EQ(text.substr(text.find("\xff\xdb") + 5, 4), "\x10\x0b\x0c\x0e");
    EXPECT_EQ(decode_with_libjpeg(file).warning, "");
  }
}

// libjpeg-turbo 3 reads the headers of these, where earlier versions refuse them.
TEST(Jpeg, RefusesTwelveBitAndLosslessFiles) {
  const Picture picture = smooth_picture(8, 8, 1);
  for (const bool progressive : {false, true}) {
    Bytes file = jpeg_file(picture, {.progressive = progressive});
    const std::size_t frame = find_in(file, progressive ? "\xff\xc2" : "\xff\xc0");
    file[frame + 1] = progressive ? 0xc2 : 0xc1;
    file[frame + 4] = 12;
    EXPECT_TRUE(refused(file, "12-bit JPEG"));
  }
  Bytes lossless = jpeg_file(picture);
  lossless[find_in(lossless, "\xff\xc0") + 1] = 0xc3;
  const std::size_t predictor = find_in(lossless, "\xff\xda") + 7;
  lossless[predictor] = 1;
  lossless[predictor + 1] = 0;
  EXPECT_TRUE(refused(lossless, "lossless JPEG"));
}

TEST(Jpeg, NamesWhatItCannotDo) {
  EXPECT_TRUE(fails(ErrorCode::Limit, "65500", [] { encode("jpg", smooth_picture(65501, 1, 1)); }));
}

}  // namespace
}  // namespace pixwind::codecs::specimens
