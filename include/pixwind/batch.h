#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "pixwind/pipeline.h"

namespace pixwind {

/// One item of Pipeline::run_many: what run_to_file() takes.
struct FileJob {
  Inputs inputs;
  std::string output;
  Pipeline options;  ///< For this job alone, after those of the batch's pipeline.
};

/// What became of a FileJob.
struct FileResult {
  /// The files that were written. Several pictures may go to "out-0.png" and "out-1.png".
  std::vector<std::string> outputs;

  /// With one, nothing was written. Running out of memory is ErrorCode::Limit.
  std::optional<Error> error;

  std::vector<std::string> warnings;
  double ms = 0;
  std::optional<Report> report;  ///< With BatchOptions::keeps_reports, unless the job failed.
};

/// How a batch runs. Nothing here changes a pixel. The callbacks are called on the calling thread,
/// and an exception from one ends the batch and is passed on.
struct BatchOptions {
  std::string device;  ///< As in RunOptions.

  /// For the whole batch; 0 is as in RunOptions. Each takes a file, and few files share them out.
  int threads = 0;

  /// Whether to take one file at a time, in order, as results that go to one stream need.
  bool in_turn = false;

  /// Whether each result has a report, and whether that times each step, as in RunOptions.
  bool keeps_reports = false;
  bool time_steps = false;

  /// Told of each job as it ends, in no set order.
  std::function<void(std::size_t job, const FileResult&)> on_result;

  /// Told after that. Here Progress counts jobs, and not pictures.
  std::function<void(const Progress&)> on_progress;

  /// As in RunOptions. The files of jobs that have ended stay.
  std::function<bool()> should_cancel;
  std::stop_token stop;

  bool like_magick = false;  ///< As in RunOptions.
};

}  // namespace pixwind
