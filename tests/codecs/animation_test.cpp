#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

/// Frames of one pixel, each on the next place of a row. Every third is taken away again.
std::vector<Picture> dots_on_a_row(int count, int channels) {
  std::vector<Picture> frames;
  for (int x = 0; x < count; ++x) {
    frames.push_back(picture_of(
        {1, 1, channels}, channels == 3 ? Samples{1.0 + x, 0, 0} : Samples{1.0 + x, 0, 0, 255}));
    frames.back().metadata.page = {count, 1, x, 0};
    frames.back().metadata.frame = {
        .delay = x + 1, .disposal = x % 3 == 1 ? Disposal::Previous : Disposal::None, .loops = 4};
  }
  return frames;
}

Samples row_at_frame(int frame, int count) {
  Samples row(4 * count);
  for (int x = 0; x <= frame; ++x) {
    if (x % 3 == 1 && x < frame) continue;
    row[4 * x] = 1 + x;
    row[4 * x + 3] = 255;
  }
  return row;
}

TEST(Animation, TheLibraryGivesWholeFramesInAnyOrder) {
  constexpr int kCount = 40;
  for (const char* format : {"gif", "apng", "webp"}) {
    const Bytes file = encode_all(format, dots_on_a_row(kCount, 4), {.quality = 100});
    // The second limit leaves room for a snapshot of only every few frames.
    for (const std::int64_t memory_bytes : {1 << 30, 1 << 13}) {
      const Sources frames = open_specimen(file, {.limits = {.memory_bytes = memory_bytes}});
      for (int step = 0; step < kCount; ++step) {
        const int frame = (kCount - 1 + 27 * step) % kCount;
        const Picture whole = read_picture(*frames[frame]);
        EXPECT_EQ(whole.samples(), row_at_frame(frame, kCount)) << format << " " << frame;
        const Frame timing = whole.metadata.frame.value_or(Frame{});
        EXPECT_EQ(100 * timing.delay / timing.ticks_per_second, frame + 1) << format;
        EXPECT_EQ(timing.loops, 4) << format;
      }
    }
  }
}

TEST(Animation, TheCommandGetsAGifsFramesAsTheyWereWritten) {
  const std::vector<Picture> written = dots_on_a_row(5, 3);
  const std::vector<Picture> read = decode_all(encode_all("gif", written), {.like_magick = true});
  ASSERT_EQ(read.size(), written.size());
  for (std::size_t i = 0; i < read.size(); ++i) {
    EXPECT_EQ(read[i].pixels, written[i].pixels);
    EXPECT_EQ(read[i].metadata.page, written[i].metadata.page);
    EXPECT_EQ(read[i].metadata.frame, written[i].metadata.frame);
  }
}

TEST(Animation, AGifIsReadWithWideCodesOrWithoutItsEnd) {
  using namespace std::string_view_literals;
  // Indices of 11 bits: clear, 1, 0, the entry for "1 0", and the end. It has no palette.
  const Bytes wide =
      bytes_from("GIF89a\4\0\1\0\0\0\0,\0\0\0\0\4\0\1\0\0\x0b\x08\0\x18\0\0\x20\x80\1\x08\0;"sv);
  const Samples grays{1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0};
  EXPECT_EQ(decode(wide).samples(), grays);
  EXPECT_EQ(decode(first_bytes(wide, wide.size() - 2)).samples(), grays);
  EXPECT_TRUE(refused(first_bytes(wide, wide.size() - 6), "ends too soon"));
}

}  // namespace
}  // namespace pixwind::codecs::specimens
