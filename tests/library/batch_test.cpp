#include <gmock/gmock.h>

#include <thread>

#include "library/folder.h"

namespace pixwind::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(RunMany, GivesEachJobItsOwnResult) {
  const Folder folder;
  const Image picture = noise({40, 30, 3});
  std::vector<std::uint8_t> cut = Pipeline().run_to_bytes({picture}, "jpg", kOnCpu);
  cut.resize(cut.size() - 200);
  const std::vector<FileJob> jobs{{{picture}, folder / "a.png", Pipeline("-flip")},
                                  {{folder / "absent.png"}, folder / "b.png"},
                                  {{picture, picture}, folder / "c.png"},
                                  {{Input::from_bytes(cut)}, folder / "d.png"},
                                  {{picture, picture}, folder / "e.png"},
                                  {{picture}, folder / "e-1.png"}};
  std::vector<int> told(jobs.size());
  std::vector<double> fractions;
  BatchOptions options{.device = "cpu", .threads = 3, .keeps_reports = true};
  options.on_result = [&, caller = std::this_thread::get_id()](std::size_t job,
                                                               const FileResult& /*result*/) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    ++told[job];
  };
  options.on_progress = [&](const Progress& progress) { fractions.push_back(progress.fraction); };
  const std::vector<FileResult> results = Pipeline("-negate").run_many(jobs, options);

  Pipeline("-negate -flip").run_to_file({picture}, folder / "want.png", kOnCpu);
  EXPECT_EQ(contents_of(folder / "a.png"), contents_of(folder / "want.png"));
  EXPECT_EQ(results[0].report.value().passes.at(0).decode_on, "host");
  EXPECT_EQ(results[1].error.value().system_error(), ENOENT);
  EXPECT_THAT(results[2].outputs, ElementsAre(folder / "c-0.png", folder / "c-1.png"));
  EXPECT_TRUE(!results[3].error && results[3].warnings.size() == 1 && results[0].warnings.empty());
  EXPECT_THAT(results[4].error.value().what(), HasSubstr("would overwrite"));
  EXPECT_TRUE(results[4].outputs.empty() && !std::filesystem::exists(folder / "e-0.png") &&
              !results[5].error);
  EXPECT_EQ(told, std::vector<int>(jobs.size(), 1));
  EXPECT_TRUE(fractions.size() == jobs.size() && std::ranges::is_sorted(fractions) &&
              fractions.back() == 1);
  EXPECT_TRUE(Pipeline().run_many({}).empty());
}

TEST(RunMany, StopsWhenCancelledAndKeepsWhatIsDone) {
  const Folder folder;
  const Image picture = noise({600, 600, 3});
  std::vector<FileJob> jobs(400, {{picture}});
  for (std::size_t i = 0; i < jobs.size(); ++i)
    jobs[i].output = folder / (std::to_string(i) + ".png");
  std::stop_source stop;
  std::string first;
  BatchOptions options{.device = "cpu", .threads = 2, .stop = stop.get_token()};
  options.on_result = [&](std::size_t /*job*/, const FileResult& result) {
    if (stop.request_stop()) first = result.outputs.at(0);
  };
  try {
    Pipeline("-blur 0x2").run_many(jobs, options);
    FAIL() << "it was not cancelled";
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::Cancelled);
  }
  EXPECT_EQ(read_image(first).layout(), picture.layout());
  EXPECT_FALSE(std::filesystem::exists(jobs.back().output));
}

TEST(RunMany, AMissingDeviceFailsTheBatchOnce) {
  EXPECT_THROW(Pipeline().run_many({{{"xc:red"}, "null:"}}, {.device = "opencl:99"}), Error);
}

}  // namespace
}  // namespace pixwind::testing
