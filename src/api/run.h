#pragma once

#include <optional>

#include "core/stopwatch.h"
#include "exec/devices.h"
#include "exec/executor.h"
#include "ops/job.h"
#include "pixwind/pipeline.h"

namespace pixwind {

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

  const RunOptions& options_;
  Stopwatch stopwatch_;
  Report report_;
  exec::ChosenDevice device_;
  std::optional<exec::Executor> executor_;
  ops::Job job_;
};

}  // namespace pixwind
