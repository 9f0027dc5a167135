#pragma once

#include <mutex>
#include <optional>

#include "core/stopwatch.h"
#include "exec/devices.h"
#include "exec/executor.h"
#include "ops/job.h"
#include "pixwind/pipeline.h"

namespace pixwind {

/// Throws ErrorCode::Usage, naming the view, unless pixels can be read from it.
void check_view(const ImageView& view, std::string_view name);

/// One run of a pipeline: the job that its commands build, and the delivery of the result. The
/// device is opened only when there is work for it, so that a bad input fails at once.
class Run {
 public:
  explicit Run(const RunOptions& options);

  ops::Job& job() { return job_; }

  /// One of these ends the run.
  void write_files(const std::string& output);
  Image to_image();
  void to_band(const Band& whole);
  void finish();

 private:
  exec::Executor& executor();
  ops::Picture& only_picture();
  void write_in_turn(codecs::Output& files, int index);
  void write_side_by_side(codecs::Output& files, int at_once);
  void take_findings(int index);

  const RunOptions& options_;
  Stopwatch stopwatch_;
  Report report_;
  exec::Journal journal_;
  exec::ChosenDevice device_;
  int pages_in_turn_ = 1;  // that one thread will work on
  std::mutex opening_mutex_;
  std::optional<exec::Executor> executor_;
  ops::Job job_;
};

}  // namespace pixwind
