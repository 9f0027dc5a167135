#include "exec/host_step.h"

#include <algorithm>

#include "core/parallel.h"

namespace pixwind::exec {
namespace {

void convert_in_parallel(const plan::HostStep& step, const ImageView& in,
                         const MutableImageView& out, int threads) {
  const int task_rows = ceil_div(1 << 15, in.layout.width);
  parallel_for(ceil_div(in.layout.height, task_rows), threads, [&](int task, int) {
    const int first = task * task_rows;
    const int count = std::min(task_rows, in.layout.height - first);
    step.convert(in.rows(first, count), out.rows(first, count));
  });
}

class StepSource : public RowSource {
 public:
  StepSource(std::unique_ptr<RowSource> source, plan::HostStep step, int threads)
      : source_(std::move(source)),
        step_(std::move(step)),
        threads_(threads),
        info_{step_.layout} {}

  const PictureInfo& info() const override { return info_; }

  void read(const MutableImageView& rows) override {
    const Band raw = Band::allocate(source_->info().layout, {0, rows.layout.height});
    source_->read(raw.view);
    convert_in_parallel(step_, raw.view, rows, threads_);
  }

 private:
  std::unique_ptr<RowSource> source_;
  plan::HostStep step_;
  int threads_;
  PictureInfo info_;
};

class StepSink : public RowSink {
 public:
  StepSink(const MutableImageView& result, plan::HostStep step, int threads)
      : result_(result), step_(std::move(step)), threads_(threads) {}

  void write(const ImageView& rows) override {
    convert_in_parallel(step_, rows, result_.rows(next_row_, rows.layout.height), threads_);
    next_row_ += rows.layout.height;
  }

  void finish() override {}

 private:
  MutableImageView result_;
  plan::HostStep step_;
  int threads_;
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<RowSource> through_step(std::unique_ptr<RowSource> source, plan::HostStep step,
                                        int threads) {
  return std::make_unique<StepSource>(std::move(source), std::move(step), threads);
}

std::unique_ptr<RowSink> into_step(const MutableImageView& result, plan::HostStep step,
                                   int threads) {
  return std::make_unique<StepSink>(result, std::move(step), threads);
}

}  // namespace pixwind::exec
