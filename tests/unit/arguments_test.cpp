#include <gmock/gmock.h>

#include "ops/arguments/colour_spec.h"
#include "ops/arguments/size.h"
#include "ops/filter/gaussian.h"
#include "ops/job/command.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

using ::testing::ElementsAre;

// The sizes are ImageMagick 7's.
TEST(SizeGrammar, GivesImageMagicksSizes) {
  const std::pair<const char*, ops::Size> cases[] = {
      {"100x50", {64, 50}},  {"100", {100, 78}},       {"100x", {100, 78}},
      {"x50", {64, 50}},     {"100X50^", {100, 78}},   {"100^", {128, 100}},
      {"37^", {37, 29}},     {"100x50!", {100, 50}},   {"100!", {100, 29}},
      {"x50!", {37, 50}},    {"100x100>", {37, 29}},   {">20x20", {20, 16}},
      {"10x10<", {37, 29}},  {"20x200!>", {20, 29}},   {"20x200!<", {37, 200}},
      {"50%", {19, 15}},     {"50x20%", {19, 6}},      {"x20%", {37, 6}},
      {"200%>", {74, 58}},   {"500@", {25, 20}},       {"5000@", {80, 63}},
      {"5000@>", {37, 29}},  {"500@<", {25, 20}},      {"500x9@", {11, 9}},
      {"3:2", {37, 25}},     {"1:1", {29, 29}},        {"0x0", {1, 1}},
      {"+5+5", {37, 29}},    {"50%+5+5", {37, 29}},    {"20x20+5+5", {20, 16}},
      {"20x+5+5", {20, 16}}, {"10.6x10.4!", {11, 10}},
  };
  for (const auto& [text, want] : cases) {
    const ops::Size got = ops::SizeRequest(text).resolve({37, 29}, {});
    EXPECT_EQ(std::pair(got.width, got.height), std::pair(want.width, want.height)) << text;
  }
}

TEST(SizeGrammar, RefusesNonsense) {
  for (const char* text :
       {"", "abc", "50+5+5", "10xnan", "-5x5", "1:0", "1x2xq", "1,2,3,4,5", "%", "1..2"}) {
    EXPECT_NE(error_of(ErrorCode::Usage, [&] { ops::SizeRequest{text}; }), "no error") << text;
  }
  for (const char* text : {"0%", "0x50!", "9000000x9000000!", "1e300%", "900000x900000"}) {
    const auto resolve = [&] { ops::SizeRequest(text).resolve({37, 29}, {}); };
    EXPECT_NE(error_of(ErrorCode::Limit, resolve), "no error") << text;
  }
}

TEST(Gaussian, HasImageMagicksWidths) {
  const double sigmas[] = {0.3, 0.5, 0.8, 1, 1.5, 2, 3, 4, 5, 8, 10, 20};
  std::array<std::vector<int>, 2> widths;
  for (const double sigma : sigmas) {
    for (const int d : {1, 2}) widths[d - 1].push_back(ops::Gaussian{0, sigma}.half_width(d));
  }
  EXPECT_THAT(widths[0], ElementsAre(1, 2, 3, 4, 6, 8, 12, 16, 20, 32, 39, 75));
  EXPECT_THAT(widths[1], ElementsAre(1, 2, 3, 4, 6, 7, 11, 14, 17, 25, 30, 51));
}

TEST(Colours, ReadInEveryForm) {
  const auto levels = [](const char* text) { return ops::parse_colour(text).samples({1, 1, 4}); };
  EXPECT_THAT(levels("Steel Blue"), ElementsAre(70, 130, 180, 255));
  EXPECT_THAT(levels("gray50"), ElementsAre(127, 127, 127, 255));
  EXPECT_THAT(levels("none"), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(levels("#369"), ElementsAre(51, 102, 153, 255));
  EXPECT_THAT(levels("#10203040"), ElementsAre(16, 32, 48, 64));
  EXPECT_THAT(levels("#ffff00008080"), ElementsAre(255, 0, 128, 255));
  EXPECT_THAT(levels("rgba(1, 20%, 3, 0.2)"), ElementsAre(1, 51, 3, 51));
  EXPECT_THAT(levels("gray(9)"), ElementsAre(9, 9, 9, 255));
  EXPECT_THAT(levels("hsl(120,100%,50%)"), ElementsAre(0, 255, 0, 255));
  for (const char* text : {"", "#12", "#12345g", "rgb(1,2)", "gray101", "blurple", "hsl(1,2)"}) {
    EXPECT_NE(error_of(ErrorCode::Usage, [&] { levels(text); }), "no error") << text;
  }
}

TEST(Words, SplitAsInAShell) {
  EXPECT_THAT(ops::split_words(" -a  '3: 1 2'x \"it's\" a\\ b ''"),
              ElementsAre("-a", "3: 1 2x", "it's", "a b", ""));
  EXPECT_NE(error_of(ErrorCode::Usage, [] { ops::split_words("'open"); }), "no error");
}

}  // namespace
}  // namespace pixwind::testing
