#include <gmock/gmock.h>

#include "api/run.h"
#include "ops/job/command.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

/// A black picture that notes how it is read, and may fail at a row.
class Probe : public RowSource {
 public:
  struct Notes {
    int rows = 0;
    int most_at_once = 0;
  };

  Probe(const Layout& layout, Notes& notes, int bad_row = -1)
      : info_{layout}, notes_(notes), bad_row_(bad_row) {}

  const PictureInfo& info() const override { return info_; }

  void read(const MutableImageView& rows) override {
    for (int y = 0; y < rows.layout.height; ++y) {
      if (notes_.rows++ == bad_row_) throw Error(ErrorCode::Format, "bad row");
      std::memset(rows.row(y), 0, rows.layout.row_bytes());
    }
    notes_.most_at_once = std::max(notes_.most_at_once, rows.layout.height);
  }

 private:
  PictureInfo info_;
  Notes& notes_;
  int bad_row_;
};

void run_probe(const std::string& options, int threads, std::unique_ptr<Probe> probe,
               std::int64_t memory_bytes) {
  const RunOptions run_options{.device = "cpu", .threads = threads};
  Run run(run_options);
  run.job().settings.files.limits.memory_bytes = memory_bytes;
  run.job().add(ops::picture_of(std::move(probe)));
  ops::apply_options(options, run.job());
  run.to_image();
}

constexpr Layout kTall{1000, 20'000, 3};
constexpr std::int64_t kTenMegabytes = 10'000'000;

TEST(Executor, StreamsInBoundedMemory) {
  Probe::Notes notes;
  run_probe("-blur 0x1 -resize 10%", 2, std::make_unique<Probe>(kTall, notes), kTenMegabytes);
  EXPECT_EQ(notes.rows, kTall.height);
  EXPECT_LT(notes.most_at_once, kTall.height / 10);
}

TEST(Executor, RefusesToHoldMoreThanTheLimitBeforeReading) {
  Probe::Notes notes;
  const auto tile = [&] {
    run_probe("-limit disk 1MB -virtual-pixel Tile -blur 0x1 -resize 10%", 2,
              std::make_unique<Probe>(kTall, notes), kTenMegabytes);
  };
  EXPECT_THAT(error_of(ErrorCode::Limit, tile), ::testing::HasSubstr("memory limit"));
  EXPECT_EQ(notes.rows, 0);
}

TEST(Executor, ReportsAFaultInAnyRowEvenAnUnusedOne) {
  for (const int threads : {1, 3}) {
    for (const int row : {0, 9000, kTall.height - 1}) {
      Probe::Notes notes;
      const auto sample = [&] {
        run_probe("-sample 1%", threads, std::make_unique<Probe>(kTall, notes, row), kTenMegabytes);
      };
      EXPECT_EQ(error_of(ErrorCode::Format, sample), "bad row");
    }
  }
}

}  // namespace
}  // namespace pixwind::testing
