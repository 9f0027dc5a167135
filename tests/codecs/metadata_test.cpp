#include "codecs/metadata/icc.h"
#include "codecs/metadata/ifd.h"
#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

Metadata after_writing(const char* format, const Metadata& metadata, int channels = 3,
                       const FileSettings& settings = {}) {
  Picture picture = smooth_picture(11, 7, channels);
  picture.metadata = metadata;
  return decode(encode(format, picture, settings)).metadata;
}

/// The make, the exposure time and the width in camera_exif(), little-endian.
std::vector<Bytes> camera_fields(const Bytes& exif) {
  const TiffDirectory fields = descriptive_fields(exif);
  return {fields.at(0).value, fields.at(1).children.at(0).value, fields.at(1).children.at(1).value};
}

Resolution per_inch(const Metadata& metadata) {
  const Resolution resolution = metadata.resolution.value_or(Resolution{});
  if (resolution.unit != ResolutionUnit::PerCentimetre) return resolution;
  return {resolution.x * 2.54, resolution.y * 2.54, ResolutionUnit::PerInch};
}

TEST(Metadata, SurvivesEveryFormatThatCanHoldIt) {
  const Metadata full = full_metadata(3);
  const std::vector<Bytes> camera = {
      bytes_from({"Pinhole\0", 8}), {1, 0, 0, 0, 250, 0, 0, 0}, {11, 0}};
  for (const char* format : {"jpg", "png", "tiff", "tiff64", "webp"}) {
    SCOPED_TRACE(format);
    const Metadata kept = after_writing(format, full);
    EXPECT_EQ(kept.icc, full.icc);
    EXPECT_EQ(kept.xmp, full.xmp);
    EXPECT_EQ(kept.orientation, 6);
    EXPECT_EQ(per_inch(kept), full.resolution);
    EXPECT_EQ(camera_fields(kept.exif), camera);
    EXPECT_EQ(kept.comment, format[0] == 'w' ? "" : full.comment);
  }
  EXPECT_EQ(after_writing("bmp", full).icc, full.icc);
  EXPECT_EQ(after_writing("pam", full).comment, full.comment);
}

TEST(Metadata, ResolutionNeedsNoExifAndUnknownStaysUnknown) {
  for (const char* format : {"jpg", "png", "tiff", "webp", "bmp"}) {
    const Metadata known{.resolution = Resolution{100, 50, ResolutionUnit::PerCentimetre}};
    EXPECT_EQ(after_writing(format, known).resolution, known.resolution) << format;
    const Metadata bare = after_writing(format, {});
    EXPECT_TRUE(bare == Metadata{.origin = bare.origin}) << format;
  }
  const Metadata fraction{.resolution = Resolution{299.9, 98, ResolutionUnit::PerInch}};
  EXPECT_EQ(after_writing("tiff", fraction).resolution, fraction.resolution);
  EXPECT_EQ(after_writing("jpg", after_writing("png", fraction)).resolution,
            (Resolution{300, 98, ResolutionUnit::PerInch}));
}

TEST(Metadata, OrientationIsWrittenWhateverExifHolds) {
  for (const char* format : {"jpg", "png", "tiff", "webp"}) {
    for (const Bytes& exif : {Bytes{}, camera_exif(Endian::Little, 0), camera_exif(Endian::Big, 0),
                              camera_exif(Endian::Little, 3)}) {
      for (int orientation = 1; orientation <= 8; ++orientation) {
        const Metadata kept = after_writing(format, {.exif = exif, .orientation = orientation});
        EXPECT_EQ(std::max(kept.orientation, 1), orientation) << format;
        EXPECT_TRUE(exif.empty() || camera_fields(kept.exif)[0][0] == 'P') << format;
      }
    }
  }
}

TEST(Metadata, ResettingTheOrientationReachesXmp) {
  Metadata metadata = full_metadata(3);
  metadata.orientation = 1;
  EXPECT_EQ(text_of(after_writing("jpg", metadata).xmp), "<x:xmpmeta tiff:Orientation=\"1\"/>");
}

TEST(Metadata, ProfileOfOtherChannelsIsLeftOut) {
  EXPECT_TRUE(after_writing("png", full_metadata(3), 1).icc.empty());
  EXPECT_EQ(after_writing("png", full_metadata(1), 2).icc, linear_profile(1));
}

TEST(Metadata, JpegSplitsALargeProfileAndWarnsOfLargeXmp) {
  Metadata metadata{.icc = linear_profile(3), .xmp = Bytes(70'000, 'x')};
  append(metadata.icc, random_picture({500, 300, 1, kU8}, 0).pixels);
  Texts warnings;
  EXPECT_TRUE(after_writing("jpg", metadata, 3, collecting(warnings)).icc == metadata.icc);
  EXPECT_EQ(warnings,
            Texts{"output: the XMP packet is too large for a JPEG file, and was left out"});
}

Picture converted(const Picture& picture, IccProfile from, IccProfile to) {
  const IccConverter converter(from, to, picture.layout);
  const Layout& layout = converter.output_layout();
  Picture result{{layout}, Bytes(layout.row_bytes() * layout.height)};
  converter.convert(picture.view(), {result.pixels.data(), layout});
  return result;
}

TEST(Icc, ConvertsEveryTypeAndKeepsAlpha) {
  constexpr double kHalfInLinearLight = 0.2140;
  for (const auto& [type, top] : {std::pair{kU8, 255.0}, {kU16, 65535.0}, {kF32, 1.0}}) {
    for (int channels = 1; channels <= 4; ++channels) {
      for (const int colours : {1, 3}) {
        const Picture gray = picture_of({2, 2, channels, type}, Samples(4 * channels, top / 2));
        const Picture linear = converted(gray, {}, linear_profile(colours));
        ASSERT_EQ(linear.layout.channels, colours + 1 - channels % 2);
        const Samples samples = linear.samples();
        EXPECT_NEAR(samples[0] / top, kHalfInLinearLight, 0.005);
        EXPECT_EQ(samples.back(),
                  gray.layout.has_alpha() ? gray.sample(0) : samples[samples.size() / 4 - 1]);
      }
    }
  }
}

TEST(Icc, SameProfilesOnlyCopy) {
  Bytes redated = srgb_profile();
  ++redated[25];
  const Picture picture = random_picture({9, 4, 4, kF32}, 0);
  EXPECT_TRUE(IccConverter(redated, srgb_profile(), picture.layout).is_identity());
  EXPECT_FALSE(IccConverter({}, linear_profile(3), picture.layout).is_identity());
  EXPECT_EQ(converted(picture, redated, srgb_profile()).pixels, picture.pixels);
  EXPECT_EQ(converted(picture_of({1, 1, 2, kU8}, {7, 9}), {}, redated).samples(),
            (Samples{7, 7, 7, 9}));
}

TEST(Icc, RefusesProfilesThatDoNotSuit) {
  const auto refuses = [](const Bytes& from, const Bytes& to, std::string_view words) {
    return fails(ErrorCode::Format, words, [&] { converted(smooth_picture(1, 1, 3), from, to); });
  };
  EXPECT_TRUE(refuses({}, cmyk_profile(), "lacks the needed tables"));
  EXPECT_TRUE(refuses({}, bytes_from("text"), "not a gray, RGB or CMYK"));
  EXPECT_TRUE(refuses({}, first_bytes(linear_profile(3), 200), "damaged"));
  EXPECT_TRUE(refuses(linear_profile(1), srgb_profile(), "does not suit"));
}

}  // namespace
}  // namespace pixwind::codecs::specimens
