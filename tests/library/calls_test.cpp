#include <gmock/gmock.h>

#include <limits>
#include <map>
#include <set>

#include "library/folder.h"

namespace pixwind::testing {
namespace {

using ::testing::HasSubstr;

template <class Value>
concept CanResizeBy = requires(Pipeline pipeline, Value value) {
  pipeline.resize(value);
};
static_assert(CanResizeBy<int> && CanResizeBy<const char*> && !CanResizeBy<double>);

TEST(TypedCalls, GiveTheOptionsWords) {
  const Pipeline none;
  const std::pair<Pipeline, const char*> cases[] = {
      {none.resize(800, 600).resize("25%").blur(2.0), "-resize 800x600 -resize 25% -blur 0x2"},
      {none.thumbnail(64).scale({}, 9).sample(4, 5, "Cover"),
       "-thumbnail 64 -scale x9 -sample 4x5^"},
      {none.unsharp(1.5, -2).motion_blur(3, -30, 9), "-unsharp 0x1.5-2+0.05 -motion-blur 9x3-30"},
      {none.crop(30, 20, -4).border(3).geometry(0, 7), "-crop 30x20-4+0 -border 3 -geometry +0+7"},
      {none.level(5, 90.5).threshold(40), "-level 5%,90.5%,1 -threshold 40%"},
      {none.lat(25, 25, -5).wavelet_denoise(5), "-lat 25x25-5% -wavelet-denoise 5%x0"},
      {none.function("Polynomial", {4, -4, 1}), "-function Polynomial 4,-4,1"},
      {none.morphology("Open", "3x1: 1 1 1", 2), "-morphology Open:2 '3x1: 1 1 1'"},
      {none.open_parenthesis().clone(0).close_parenthesis().swap_pictures(0, -1),
       "( -clone 0 ) -swap 0,-1"},
      {none.add_noise("Gaussian").reset_filter().read_file("-a"),
       "+noise Gaussian +filter -read -a"},
      {none.gamma(0.1 + 0.2).blur(1e-7), "-gamma 0.30000000000000004 -blur 0x0.0000001"}};
  for (const auto& [called, options] : cases) {
    EXPECT_EQ(called.words(), Pipeline(options).words());
  }
  EXPECT_EQ(none, Pipeline());
}

TEST(TypedCalls, SayWhatWasExpected) {
  const auto message = [](const char* name, const std::vector<Argument>& arguments) {
    return error_of(ErrorCode::Usage, [&] { return Pipeline().call(name, arguments); });
  };
  EXPECT_EQ(message("blur", {std::numeric_limits<double>::infinity()}),
            "blur: sigma: expected a finite number");
  EXPECT_THAT(message("blur", {-1.0}), HasSubstr("sigma must be from 0"));
  EXPECT_EQ(message("blur", {}),
            "blur: expected (sigma: number, radius: optional number) or (text: text)");
  EXPECT_THAT(message("resize", {0.5}), HasSubstr("width: optional integer"));
  EXPECT_THAT(message("resize", {9, 9, "cower"}),
              HasSubstr("fit: unknown name (did you mean cover?)"));
  EXPECT_THAT(message("gravity", {"Middle"}), HasSubstr("expected one of NorthWest"));
  EXPECT_THAT(message("blurr", {}), HasSubstr("no call 'blurr'"));
}

// A value that every option takes for a parameter of this type and name.
Argument example_for(const ParameterInfo& parameter) {
  static const std::map<std::string, std::string> texts{{"colour", "red"},    {"channels", "RGB"},
                                                        {"resource", "area"}, {"indices", "0,1"},
                                                        {"key", "a:b"},       {"kernel", "Disk:1"}};
  switch (parameter.type) {
    case ParameterType::Integer: return 5;
    case ParameterType::Real: return 0.5;
    case ParameterType::Reals: return std::vector<double>{1, 2, 3, 4};
    case ParameterType::Choice: return parameter.choices.at(0);
    case ParameterType::Text: break;
  }
  return texts.contains(parameter.name) ? texts.at(parameter.name) : "5";
}

// The calls that take as text what no one example suits.
const std::map<std::string, std::vector<Argument>> kOwnExamples{
    {"sparse_color", {"Shepards", "0,0 red"}},
    {"poly", {"1,1"}},
    {"color_threshold", {"black-red"}},
    {"brick", {"Open", "3x3"}},
    {"gray_weights", {"1,2,3"}},
    {"sampling_factor", {"2x2"}},
    {"affine", {"1,0,0,1,5,5"}},
    {"combine_as", {"HSL"}},
    {"direction", {"right-to-left"}},
    {"draw", {"line 0,0 5,5"}},
    {"encoding", {"Unicode"}},
    {"level_colors", {"red,blue"}},
    {"inverse_level_colors", {"red,blue"}},
    {"ordered_dither", {"o2x2"}},
    {"quantize", {"Lab"}},
    {"stretch", {"Condensed"}},
    {"style", {"Italic"}}};

TEST(TypedCalls, EveryOptionHasThemAndTheirWordsParse) {
  std::set<std::string> names{"append", "call",  "compare", "describe", "identify", "inputs",
                              "load",   "read",  "run",     "save",     "words",    "write",
                              "delete", "class", "import",  "operator", "lambda",   "default"};
  for (const OptionInfo& option : list_options()) {
    ASSERT_FALSE(option.calls.empty()) << option.name;
    const std::string& name = option.calls[0].name;
    EXPECT_TRUE(names.insert(name).second) << name;
    if (name == "profile") {  // it opens its file at once
      EXPECT_THAT(error_of(ErrorCode::Io, [] { return Pipeline().profile("a.icc"); }),
                  HasSubstr("-profile 'a.icc'"));
      continue;
    }
    for (const CallInfo& call : option.calls) {
      std::vector<Argument> all;
      std::ranges::transform(call.parameters, std::back_inserter(all), example_for);
      if (&call == &option.calls.back() && kOwnExamples.contains(name)) all = kOwnExamples.at(name);
      const auto expect_parses = [&](const std::vector<Argument>& arguments) {
        Pipeline pipeline;
        ASSERT_NO_THROW(pipeline = Pipeline().call(name, arguments)) << name;
        if (name != "read_file") {
          EXPECT_EQ(pipeline.words().at(0), option.name);
          EXPECT_EQ(pipeline.words().size(), 1 + option.arguments.size()) << name;
        }
      };
      expect_parses(all);
      for (std::size_t i = all.size(); i-- > 0;) {
        for (const std::string& choice : call.parameters[i].choices) {
          std::vector<Argument> chosen = all;
          chosen[i] = choice;
          expect_parses(chosen);
        }
        if (i == 0 || call.parameters[i].is_required) continue;
        all.pop_back();
        expect_parses(all);
      }
    }
  }
}

}  // namespace
}  // namespace pixwind::testing
