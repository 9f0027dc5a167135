#include <gmock/gmock.h>

#include "library/folder.h"

namespace pixwind::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kSpecimen = SPECIMENS "/pipeline-version-1.json";

Pipeline specimen_pipeline() {
  return Pipeline("-resize 25% (")
      .read("-logo.png")
      .append({"-morphology", "Open", "3x1: 1 1 1", ")", "-composite", "-set", "comment", "l'été"})
      .read("\xe9t\xe9.jpg");
}

TEST(PipelineValue, PrintsAsAShellWouldQuoteIt) {
  EXPECT_EQ(Pipeline("-resize   25% -unsharp '0x1'").to_string(), "-resize 25% -unsharp 0x1");
  EXPECT_EQ(Pipeline::from_words({"-resize", "9x9>", "-comment", "it's"}).to_string(),
            R"(-resize '9x9>' -comment 'it'\''s')");
}

TEST(PipelineValue, AnyWordSurvivesTextAndJson) {
  std::vector<std::string> words{"", "(", "-flip", "-read", "a b", "\\", "\"'", "\xed\xa0\x80"};
  for (int byte = 0; byte < 256; ++byte) words.emplace_back(1, static_cast<char>(byte));
  for (const std::string& word : words) {
    const Pipeline pipeline = Pipeline().read(word).append({"-font", word});
    EXPECT_EQ(Pipeline(pipeline.to_string()), pipeline) << pipeline.to_string();
    EXPECT_EQ(Pipeline::from_words(pipeline.words()), pipeline) << pipeline.to_string();
    EXPECT_EQ(Pipeline::from_json(pipeline.to_json()), pipeline) << pipeline.to_json();
    EXPECT_THAT(pipeline.inputs(), ElementsAre(word));
  }
}

TEST(PipelineValue, ComparesAndJoins) {
  EXPECT_EQ(Pipeline("-BLUR 0x2"), Pipeline("-blur 0x2"));
  EXPECT_NE(Pipeline("-blur 0x2"), Pipeline("-blur 0x3"));
  EXPECT_NE(Pipeline("-flip"), Pipeline().read("-flip"));
  Pipeline twice("-flip a.png");
  twice += twice;
  EXPECT_EQ(twice + Pipeline("-flop"), Pipeline("-flip a.png -flip a.png -flop"));
}

TEST(PipelineValue, ReadsAndWritesVersion1) {
  EXPECT_EQ(Pipeline::load(kSpecimen), specimen_pipeline());
  const Folder folder;
  specimen_pipeline().save(folder / "saved.json");
  EXPECT_EQ(contents_of(folder / "saved.json"), contents_of(kSpecimen));
}

TEST(PipelineValue, LoadsWhatWindowsEditorsSave) {
  const std::string text =
      "{\"steps\":\r\n[{\"option\":\"-flip\",\"arguments\":[]}],\r\n"
      "\t\"version\":1,\"format\":\"pixwind-pipeline\"}\r\n";
  std::string utf16 = "\xff\xfe";
  for (const char c : text) utf16 += {c, '\0'};
  const Folder folder;
  for (const std::string& saved : {text, "\xef\xbb\xbf" + text, utf16}) {
    std::ofstream(folder / "p.json", std::ios::binary) << saved;
    EXPECT_EQ(Pipeline::load(folder / "p.json"), Pipeline("-flip"));
  }
}

TEST(PipelineValue, SaysWhatWasExpectedOfABadFile) {
  const std::string head = R"({"format": "pixwind-pipeline", )";
  const auto with_step = [&](const std::string& step) {
    return head + R"("version": 1, "steps": [{"option": "-flip"}, )" + step + "]}";
  };
  const std::pair<std::string, std::string> cases[] = {
      {"", "expected a pipeline in JSON"},
      {head + "\n\"vers", "line 2"},
      {std::string(100'000, '[') + std::string(100'000, ']'), "not a pipeline"},
      {R"({"format": "other"})", R"("format": "pixwind-pipeline")"},
      {head + R"("version": 2, "more": 0})", "version 2, from a newer pixwind: expected version 1"},
      {head + R"("version": "1"})", "version: expected 1"},
      {head + R"("steps": []})", "expected a field 'version'"},
      {head + R"("version": 1, "step": []})", "unknown field 'step': expected format, version"},
      {head + R"("version": 1, "steps": {}})", "steps: expected an array, not an object"},
      {head + R"("version": 1, "steps": [], "steps": []})", "'steps' is given twice"},
      {with_step(R"("-flop")"), "step 2: a step: expected an object"},
      {with_step(R"({"option": "-blurr"})"), "step 2: unknown option '-blurr'; did you mean"},
      {with_step(R"({"option": "-blur"})"), "expected the arguments [RADIUSxSIGMA], but found 0"},
      {with_step(R"({"option": "-flop", "arguments": ["a.png"]})"), "[], but found 1"},
      {with_step(R"({"option": "-gamma", "arguments": [2]})"), "expected a string, not '2'"},
      {with_step(R"({"option": "-resize", "arguments": ["big"]})"), "expected a size"},
      {with_step(R"({"input": "a", "option": "-flop"})"), "unknown field 'option'"},
      {with_step(R"({"input": {"hex": "abc"}})"), "pairs of hexadecimal digits"}};
  for (const auto& bad : cases) {
    EXPECT_THAT(error_of(ErrorCode::Format, [&] { Pipeline::from_json(bad.first); }),
                HasSubstr(bad.second));
  }
}

TEST(PipelineValue, AMissingFileHasItsErrno) {
  try {
    Pipeline::load(SPECIMENS "/missing.json");
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.system_error(), ENOENT);
  }
}

}  // namespace
}  // namespace pixwind::testing
