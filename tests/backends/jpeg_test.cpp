// The table of JPEG cases: every device gives libjpeg's pixels and coefficients, and does so
// itself.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "backends/harness.h"
#include "backends/jpeg_files.h"
#include "backends/opencl/jpeg/decoder.h"
#include "backends/opencl/jpeg/encoder.h"
#include "backends/reference/jpeg.h"
#include "codecs/stored.h"

namespace pixwind::testing {
namespace {

struct Sampling {
  const char* name;
  std::vector<jpeg::Factors> factors;
  bool is_written = true;
};

const std::vector<Sampling>& samplings() {
  static const std::vector<Sampling> all{
      {"Gray", {{1, 1}}},
      {"444", {{1, 1}, {1, 1}, {1, 1}}},
      {"422", {{2, 1}, {1, 1}, {1, 1}}},
      {"420", {{2, 2}, {1, 1}, {1, 1}}},
      {"440", {{1, 2}, {1, 1}, {1, 1}}},
      {"GrayWithFactors", {{2, 2}}, false},
      {"422OfFFmpeg", {{2, 2}, {1, 2}, {1, 2}}, false},
      {"UnequalChroma", {{2, 2}, {2, 1}, {1, 1}}, false},
  };
  return all;
}

bool tests_opencl() {
  return std::ranges::count(devices_under_test(), "opencl") > 0;
}

// With the place where each does the codecs' work.
std::vector<std::pair<std::string, std::string>> coding_devices() {
  std::vector<std::pair<std::string, std::string>> all{{"reference", "reference"}, {"cpu", "host"}};
  if (tests_opencl()) all.emplace_back("opencl", "opencl:0");
  return all;
}

std::string pixels_of(const ImageView& view) {
  std::string bytes =
      fmt::format("{}x{}x{} ", view.layout.width, view.layout.height, view.layout.channels);
  for (int y = 0; y < view.layout.height; ++y)
    bytes.append(reinterpret_cast<const char*>(view.row(y)), view.layout.row_bytes());
  return bytes;
}

void expect_decoded_everywhere(const FileBytes& file, int eighths = 8, bool fancy = true) {
  const Image want = libjpeg_decode(file, eighths, fancy);
  const Pipeline settings(
      fmt::format("-define jpeg:size={} -define jpeg:fancy-upsampling={}",
                  fmt::format("{}x0", libjpeg_decode(file).layout().width * eighths / 8.0), fancy));
  for (const auto& [device, place] : coding_devices()) {
    Report report;
    const Image got =
        settings.run_to_image({Input::from_bytes(file)}, {.device = device, .report = &report});
    ASSERT_EQ(report.passes.at(0).decode_on, place);
    ASSERT_TRUE(pixels_of(got.view()) == pixels_of(want.view())) << "on " << device;
  }
}

void expect_encoded_everywhere(const Image& picture, const JpegRecipe& recipe,
                               bool is_left_to_host = false) {
  const Pipeline settings(
      fmt::format("-quality {} -sampling-factor {}x{} -define jpeg:dct-method={} -define "
                  "jpeg:optimize-coding={}",
                  recipe.quality, recipe.factors[0].across, recipe.factors[0].down,
                  recipe.is_fast_dct ? "ifast" : "islow", recipe.fits_tables));
  const FileBytes want = libjpeg_encode(picture, recipe);
  FileBytes first;
  for (const auto& [device, place] : coding_devices()) {
    Report report;
    const FileBytes got =
        settings.run_to_bytes({picture}, "jpg", {.device = device, .report = &report});
    ASSERT_EQ(report.passes.back().encode_on, is_left_to_host ? "host" : place);
    ASSERT_TRUE(libjpeg_coefficients(got) == libjpeg_coefficients(want)) << "on " << device;
    if (!recipe.fits_tables) continue;
    EXPECT_LE(got.size(), want.size() * 1.01) << "on " << device;
    if (first.empty()) first = got;
    ASSERT_TRUE(got == first) << "on " << device;
  }
}

class JpegTable : public ::testing::TestWithParam<std::size_t> {
 protected:
  static const Sampling& sampling() { return samplings()[GetParam()]; }

  static void check(Scene scene, int width, int height, JpegRecipe recipe) {
    recipe.factors = sampling().factors;
    SCOPED_TRACE(fmt::format("scene {}, {}x{}, quality {}, restarts {}, fitted {}, fast {}",
                             static_cast<int>(scene), width, height, recipe.quality,
                             recipe.restart_mcus, recipe.fits_tables, recipe.is_fast_dct));
    const Image picture = draw(scene, width, height, recipe.channels());
    expect_decoded_everywhere(libjpeg_encode(picture, recipe));
    if (sampling().is_written && recipe.restart_mcus == 0)
      expect_encoded_everywhere(picture, recipe);
  }
};

// Around the sizes of blocks and MCUs, and planes too narrow to interpolate.
TEST_P(JpegTable, Tiny) {
  int turn = 0;
  for (const auto& [width, height] : {std::pair{1, 1},
                                      {2, 3},
                                      {4, 2},
                                      {5, 5},
                                      {7, 9},
                                      {8, 8},
                                      {9, 7},
                                      {15, 18},
                                      {16, 16},
                                      {17, 33},
                                      {24, 6}}) {
    check(Scene::Noise, width, height,
          {.fits_tables = turn % 2 == 0, .is_fast_dct = turn % 3 == 0});
    ++turn;
  }
}

TEST_P(JpegTable, Small) {
  check(Scene::Photo, 97, 43, {.fits_tables = true, .is_fast_dct = true});
  check(Scene::Noise, 41, 27, {.quality = 100});
  check(Scene::HalfFlat, 75, 70, {.restart_mcus = 3});
  const FileBytes file =
      libjpeg_encode(draw(Scene::Photo, 43, 21, static_cast<int>(sampling().factors.size())),
                     {sampling().factors});
  expect_decoded_everywhere(file, 1 + static_cast<int>(GetParam()) % 7);
}

// Several work-groups of pieces, of chunks and of blocks.
TEST_P(JpegTable, Large) {
  check(Scene::Photo, 701, 403, {.quality = 95, .fits_tables = true});
  check(Scene::Photo, 301, 203, {.quality = 97, .restart_mcus = 1});
  check(Scene::Photo, 403, 250, {.quality = 3, .restart_mcus = 50, .fits_tables = true});
  check(Scene::Noise, 203, 150, {.quality = 100, .is_fast_dct = true});
  check(Scene::HalfFlat, 900, 400, {.quality = 60, .fits_tables = true, .is_fast_dct = true});
  check(Scene::Flat, 640, 480, {.fits_tables = true});
}

TEST_P(JpegTable, Scaled) {
  for (const auto& [width, height] : {std::pair{67, 45}, {9, 17}}) {
    const FileBytes file = libjpeg_encode(
        draw(Scene::Noise, width, height, static_cast<int>(sampling().factors.size())),
        {sampling().factors});
    for (int eighths = 1; eighths <= 8; ++eighths) {
      SCOPED_TRACE(fmt::format("{}x{} at {}/8", width, height, eighths));
      expect_decoded_everywhere(file, eighths, true);
      expect_decoded_everywhere(file, eighths, false);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, JpegTable, ::testing::Range<std::size_t>(0, samplings().size()),
                         [](const auto& info) { return samplings()[info.param].name; });

TEST(Jpeg, EveryQualityGivesLibjpegsCoefficients) {
  const Image picture = draw(Scene::Noise, 32, 16, 3);
  for (int quality = 1; quality <= 100; ++quality) {
    SCOPED_TRACE(quality);
    for (const bool is_fast : {false, true}) {
      expect_encoded_everywhere(
          picture, {.factors = samplings()[1].factors, .quality = quality, .is_fast_dct = is_fast});
    }
  }
}

TEST(Jpeg, APictureThatOverflowsTheFastTransformIsLeftToLibjpeg) {
  const Image picture = draw(Scene::Checkers, 40, 24, 1);
  expect_encoded_everywhere(picture, {.factors = {{1, 1}}, .is_fast_dct = true}, true);
  expect_encoded_everywhere(picture, {.factors = {{1, 1}}, .is_fast_dct = false}, false);
}

// A wrong guess never falls into step there, and the few launches could not carry the true state
// through.
TEST(Jpeg, ALargeFlatAreaIsDecodedOnTheDevice) {
  if (!tests_opencl()) GTEST_SKIP() << "PIXWIND_TEST_DEVICES leaves OpenCL out";
  const FileBytes file =
      libjpeg_encode(draw(Scene::HalfFlat, 3000, 3000, 3), {samplings()[1].factors, 30});
  Report report;
  const Image got =
      Pipeline().run_to_image({Input::from_bytes(file)}, {.device = "opencl", .report = &report});
  EXPECT_EQ(report.passes.at(0).decode_on, "opencl:0");
  EXPECT_TRUE(pixels_of(got.view()) == pixels_of(libjpeg_decode(file).view()));
}

TEST(Jpeg, FillBytesAndATrailerChangeNothing) {
  FileBytes file = libjpeg_encode(draw(Scene::Photo, 90, 50, 3),
                                  {.factors = samplings()[3].factors, .restart_mcus = 5});
  const FileBytes second_picture = libjpeg_encode(
      draw(Scene::Noise, 120, 90, 3), {.factors = samplings()[3].factors, .restart_mcus = 1});
  const std::array<std::uint8_t, 2> restart{0xff, 0xd1};
  file.insert(std::search(file.begin(), file.end(), restart.begin(), restart.end()), 3, 0xff);
  file.insert(file.end() - 2, 0xff);
  file.insert(file.end(), second_picture.begin(), second_picture.end());
  expect_decoded_everywhere(file);
}

FileBytes damaged(FileBytes file, std::mt19937& random) {
  const auto somewhere = [&] {
    return file.begin() + static_cast<int>(random() % (file.size() - 2)) + 1;
  };
  switch (random() % 6) {
    case 0: file.erase(somewhere(), file.end()); break;
    case 1: file.erase(somewhere()); break;
    case 2:
      file.insert(somewhere(), {0xff, static_cast<std::uint8_t>(0xd0 + random() % 10)});
      break;
    case 3: std::generate(somewhere(), file.end() - 1, [&] { return random() % 255; }); break;
    case 4: *somewhere() = random() % 256; break;
    default: *somewhere() ^= 1 << random() % 8;
  }
  return file;
}

FileBytes specimen(int number) {
  const Sampling& sampling = samplings()[number % samplings().size()];
  return libjpeg_encode(draw(number % 3 == 0 ? Scene::Noise : Scene::Photo, 30 + number % 37,
                             20 + number % 29, static_cast<int>(sampling.factors.size())),
                        {sampling.factors, 50 + number % 50,
                         number % 5 < 2 ? number % 5 * 3 + 1 : 0, number % 7 < 3});
}

// The pixels and the warnings, or the error.
std::string outcome_on(const std::string& device, const FileBytes& file) {
  std::string said;
  try {
    const RunOptions options{.device = device,
                             .on_warning = [&](const std::string& text) { said += text; }};
    const Image got = Pipeline("-limit area 1MP").run_to_image({Input::from_bytes(file)}, options);
    return said + pixels_of(got.view());
  } catch (const Error& error) {
    return said + error.what();
  }
}

class DamagedJpegs : public ::testing::TestWithParam<int> {};

TEST_P(DamagedJpegs, Small) {
  std::mt19937 random(GetParam());
  for (int i = 0; i < 40; ++i) {
    const FileBytes file = damaged(specimen(40 * GetParam() + i), random);
    const std::string want = outcome_on("cpu", file);
    for (const auto& [device, place] : coding_devices()) {
      ASSERT_TRUE(outcome_on(device, file) == want) << "file " << i << " on " << device;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, DamagedJpegs, ::testing::Range(0, 6));

class JpegGroups : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!tests_opencl()) GTEST_SKIP() << "PIXWIND_TEST_DEVICES leaves OpenCL out";
  }
};

// Files of many kinds go through one set of launches each way, and every other one is damaged.
TEST_P(JpegGroups, Small) {
  std::mt19937 random(GetParam());
  std::vector<codecs::InputPicture> files;
  std::vector<const jpeg::Frame*> frames;
  for (int i = 0; i < 24; ++i) try {
      const FileBytes file = i % 2 == 0 ? specimen(i / 2) : damaged(specimen(i), random);
      codecs::FileSettings settings;
      if (i % 3 == 0) settings.defines.set("jpeg:size", "16x16");
      files.push_back(std::move(codecs::open_memory_pictures(file, "file", settings).at(0)));
      const jpeg::Frame* frame = files.back().rows->jpeg_frame();
      if (frame != nullptr && frame->geometry.blocks() < 1000) frames.push_back(frame);
    } catch (const Error&) {
      // Its header is damaged, so no device would see it.
    }

  opencl::Device device(0);
  opencl::Queue queue(device);
  opencl::PinnedMemory staging(device.context(), queue.get());
  opencl::DecodeKernels decode_kernels(device);
  opencl::GroupDecoder decoder(queue, staging, frames);
  decoder.start(decode_kernels);
  decoder.fetch_flaws();
  queue.finish();

  std::vector<Image> pictures;
  std::vector<jpeg::Encoding> encodings;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    Image want(frames[i]->layout());
    const bool is_sound = reference::decode_jpeg(*frames[i], want.mutable_view());
    // The device is the stricter about padding that is not all ones, but only a damaged file has
    // that.
    ASSERT_TRUE(is_sound || !decoder.is_decoded(i)) << "file " << i;
    if (!decoder.is_decoded(i)) continue;
    Image got(want.layout());
    queue.deliver(decoder.pixels(i), Band::borrow(got.view()));
    queue.finish();
    ASSERT_TRUE(pixels_of(got.view()) == pixels_of(want.view())) << "file " << i;

    const Layout& layout = pictures.emplace_back(want).layout();
    jpeg::Encoding& encoding =
        encodings.emplace_back(jpeg::Encoding{{layout.width, layout.height, layout.channels}});
    if (layout.channels == 3) encoding.geometry.factors[0] = frames[i]->geometry.factors[0];
    for (jpeg::Quantiser& quantiser : encoding.quantisers) quantiser.fill(1 + i);
  }
  ASSERT_GE(pictures.size(), 12U);
  ASSERT_LT(pictures.size(), frames.size());

  std::vector<const jpeg::Encoding*> wanted(encodings.size());
  std::ranges::transform(encodings, wanted.begin(), [](const jpeg::Encoding& one) { return &one; });
  const opencl::EncodeKernels encode_kernels(device);
  opencl::GroupEncoder encoder(encode_kernels, queue, staging, wanted);
  for (std::size_t i = 0; i < pictures.size(); ++i)
    queue.upload(pictures[i].view(), encoder.pixels(i));
  encoder.start_counting();
  queue.finish();
  encoder.fit_tables();
  encoder.start_packing();
  queue.finish();
  const std::vector<std::optional<jpeg::CodedScan>> scans = encoder.take_scans();
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const jpeg::CodedScan want = reference::encode_jpeg(encodings[i], pictures[i].view()).value();
    EXPECT_TRUE(scans[i].value().tables == want.tables &&
                std::ranges::equal(scans[i].value().bytes, want.bytes))
        << "picture " << i;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, JpegGroups, ::testing::Range(0, 2));

}  // namespace
}  // namespace pixwind::testing
