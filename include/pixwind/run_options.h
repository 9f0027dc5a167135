#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "pixwind/report.h"

namespace pixwind {

/// How far a run has come.
struct Progress {
  /// The share of the results' rows that is done, from 0 to 1. It never falls, and stands still
  /// while an operator such as `-equalize` studies a picture.
  double fraction = 0;

  int pictures_done = 0;
  int pictures = 0;
};

/// How a pipeline runs. Nothing here changes a pixel of the result.
struct RunOptions {
  /// "auto", "cpu", "opencl" or "opencl:N"; for checking, also "reference" and "cpu:SET" with an
  /// instruction set. Empty means PIXWIND_DEVICE, else "auto". A device that is named is used, or
  /// the run fails.
  std::string device;

  /// 0 means PIXWIND_THREADS, else every core that the process may use.
  int threads = 0;

  /// The rows that are computed at once; 0 lets pixwind choose.
  int band_rows = 0;

  /// If given, is overwritten with what ran where.
  Report* report = nullptr;

  /// Told of faults that did not stop the work. Calls may come from other threads, one at a time.
  std::function<void(const std::string&)> on_warning;

  /// Whether the report also times each step, transfer and band. That costs a GPU its overlap.
  bool time_steps = false;

  /// How many more runs like this one the calling thread will make, if that is known. "auto" then
  /// starts a GPU at once if they will repay it; otherwise only once earlier runs would have. Runs
  /// that give it also wait for each other, to keep within the memory limit together.
  std::optional<int> runs_to_come;

  /// Called on the calling thread, at most once for each hundredth of the work, and with a fraction
  /// of 1 just before the outputs appear. An exception from it ends the run, and is passed on.
  std::function<void(const Progress&)> on_progress;

  /// Asked on the calling thread: at the start, and then about every 10 ms. True ends the run with
  /// ErrorCode::Cancelled, and an exception is passed on. No output file appears, but a view that
  /// was being written may be left half done.
  std::function<bool()> should_cancel;

  /// Cancels the run in the same way, at the request of any thread.
  std::stop_token stop;

  /// Called on the calling thread, just before an output's files appear, with their paths: several
  /// pictures may go to "out-0.png" and "out-1.png". An exception from it ends the run, and they do
  /// not appear. The files of `-write` are not among them.
  std::function<void(const std::vector<std::string>&)> on_outputs;

  /// Whether files are read and written as by the command, and so as by ImageMagick: CMYK stays
  /// CMYK, and a PNG gets the fewest bits and channels that hold its pixels.
  bool like_magick = false;
};

}  // namespace pixwind
