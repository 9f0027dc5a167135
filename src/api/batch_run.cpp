#include "api/batch_run.h"

#include <algorithm>
#include <limits>

#include "base/fail.h"
#include "base/stopwatch.h"
#include "choice/devices.h"
#include "core/device_wait.h"
#include "core/parallel.h"
#include "exec/workers.h"

namespace pixwind::detail {
namespace {

std::optional<Error> error_of(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error(ErrorCode::Limit, "out of memory");
  } catch (const std::exception& error) {
    return Error(ErrorCode::Limit, error.what());  // the system has refused a thread, or the like
  }
}

}  // namespace

std::vector<FileResult> run_jobs(std::size_t job_count, const BatchOptions& options,
                                 const std::function<void(const BatchItem&)>& work) {
  if (job_count > std::numeric_limits<int>::max())
    fail(ErrorCode::Limit, "a batch has too many jobs");
  const int count = static_cast<int>(job_count);
  choice::choose_device(
      {options.device});  // so that a missing device fails once, and not each file
  const int threads = choice::choose_threads(options.threads);
  const int at_once = options.in_turn ? 1 : std::clamp(count, 1, threads);
  // Files that share out the threads draw them from one pool, which grows only to the largest
  // request.
  if (at_once > 1 && at_once < threads) parallel_for(threads, threads, [](int, int) {});

  std::vector<FileResult> results(count);
  std::stop_source stopping;
  const std::stop_callback pass_on(options.stop, [&] { stopping.request_stop(); });
  int done = 0;
  exec::BatchWork batch;
  batch.work = [&](int index) {
    if (options.in_turn) DeviceWait::report_to(nullptr);
    const Stopwatch stopwatch;
    FileResult& result = results[index];
    result.error = error_of([&] {
      RunOptions own{
          .device = options.device,
          .threads = threads / at_once,
          .report = options.keeps_reports ? &result.report.emplace() : nullptr,
          .on_warning = [&](const std::string& text) { result.warnings.push_back(text); },
          .time_steps = options.time_steps,
          .runs_to_come = (count - 1 - index) / at_once,
          .stop = stopping.get_token(),
          .like_magick = options.like_magick};
      work({static_cast<std::size_t>(index), own, count > 1 && !options.in_turn ? at_once : 0,
            result});
    });
    if (result.error) {
      result.outputs.clear();
      result.report.reset();
    }
    result.ms = stopwatch.elapsed_ms();
  };
  batch.report = [&](int index) {
    if (options.on_result) options.on_result(index, results[index]);
    ++done;
    if (options.on_progress) options.on_progress({1.0 * done / count, done, count});
  };
  batch.poll = [&] {
    if (stopping.stop_requested() || (options.should_cancel && options.should_cancel())) {
      fail(ErrorCode::Cancelled, "the batch was cancelled");
    }
  };
  batch.stop = [&] { stopping.request_stop(); };
  exec::run_batch(count, at_once, batch);
  return results;
}

}  // namespace pixwind::detail
