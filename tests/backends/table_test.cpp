#include <cctype>

#include "backends/harness.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

struct Format {
  int channels;
  SampleType in;
  SampleType out;
};

// A float result shows a difference in the last bit, which 8 bits would nearly always hide.
constexpr Format kFormats[] = {
    {1, SampleType::U8, SampleType::U8},  {2, SampleType::F32, SampleType::F32},
    {3, SampleType::U8, SampleType::U8},  {3, SampleType::U16, SampleType::F32},
    {4, SampleType::U8, SampleType::U16}, {1, SampleType::Bit, SampleType::U8},
};

class Table : public ::testing::TestWithParam<std::size_t> {
 protected:
  static void check_sizes(std::initializer_list<std::pair<int, int>> sizes, Ways ways = Ways::All) {
    for (const Format& format : kFormats) {
      for (const auto& [width, height] : sizes) {
        const Image input = noise({width, height, format.channels, format.in}, width + height);
        expect_identical_everywhere(all_cases()[GetParam()], input, format.out, ways);
        if (HasFatalFailure()) return;
      }
    }
  }
};

// Smaller than the filters, and around the sizes of vectors and row groups.
TEST_P(Table, Tiny) {
  check_sizes(
      {{1, 1}, {1, 9}, {2, 1}, {3, 2}, {7, 8}, {8, 7}, {9, 3}, {15, 5}, {16, 17}, {17, 16}});
}

// The least that reaches every kernel's inner path: what the slow Oclgrind simulator takes.
TEST_P(Table, Small) {
  check_sizes({{97, 27}}, Ways::ThreeBands);
}

// Several tiles, strips and work-groups each way, and enough pixels for compiled point programs.
TEST_P(Table, Large) {
  check_sizes({{1301, 83}, {33, 411}});
}

std::string case_name(const ::testing::TestParamInfo<std::size_t>& info) {
  std::string name = std::to_string(info.index) + "_";
  for (const char c : all_cases()[info.param].name) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) name += c;
  }
  return name;
}

INSTANTIATE_TEST_SUITE_P(Cases, Table, ::testing::Range<std::size_t>(0, all_cases().size()),
                         case_name);

}  // namespace
}  // namespace pixwind::testing
