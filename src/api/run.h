#pragma once

#include <mutex>
#include <optional>

#include "api/plan_cache.h"
#include "api/run_watch.h"
#include "base/stopwatch.h"
#include "choice/devices.h"
#include "exec/executor.h"
#include "ops/job/job.h"
#include "pixwind/pipeline.h"

namespace pixwind {

/// One run of a pipeline: the job that its commands build, and the delivery of the result. The
/// device is opened only when there is work for it, so that a bad input fails at once.
class Run {
 public:
  /// `files_at_once` is as in choice::DeviceRequest.
  explicit Run(const RunOptions& options, int files_at_once = 0);

  /// Of those inputs that are given by name.
  static std::vector<std::string> names_of(const Inputs& inputs);

  ops::Job& job() { return job_; }
  exec::Executor& executor();

  /// Before apply(), for a run whose result stays on its device: makes "auto" settle on one.
  void settle_device(const Inputs& inputs);

  /// The same, on a device that choice::choose_home() has given.
  void stay_on(const std::string& device) { resident_device_ = device; }

  /// Applies the pipeline, with the inputs after any settings that it begins with.
  void apply(const Pipeline& pipeline, const Inputs& inputs = {});

  /// The same, before one of the ends that give one picture in memory. It takes the cached plan of
  /// an earlier run instead, if the pipeline has one that suits, and leaves its own for later runs.
  void apply_or_recall(const Pipeline& pipeline, const Inputs& inputs);

  /// One of these ends the run.
  void to_file(const std::string& output);
  std::vector<std::uint8_t> to_bytes(std::string_view format);
  Image to_image();
  std::vector<Image> to_images();
  void to_band(const Band& whole);
  void to_provided_band(const std::function<Band(const Layout& result)>& provide);
  void to_view(const Pipeline::ViewProvider& provide);
  DeviceImage to_device();
  void finish();

 private:
  void follow_device_images(const Inputs& inputs);
  choice::DeviceRequest device_request();
  detail::CachedPlan& only_plan();
  Image allocate_result(const PictureInfo& info) const;
  void write(codecs::Output& files);
  void write_in_turn(codecs::Output& files, int index);
  void write_side_by_side(codecs::Output& files, int at_once);
  void take_findings(int index);

  const RunOptions& options_;
  const int files_at_once_;
  Stopwatch stopwatch_;
  RunWatch watch_;
  Report report_;
  exec::Journal journal_;
  std::vector<detail::CachedPlan::Slot> slots_;  // until the cached plan has them
  std::unique_ptr<detail::CachedPlan> cached_;
  std::shared_ptr<detail::PlanCache>
      plan_cache_;  // where the cached plan goes afterwards, if anywhere
  std::atomic<bool> has_warned_{false};
  std::string resident_device_;  // the device of its DeviceImages, if it has any
  choice::ChosenDevice device_;
  int pages_in_turn_ = 1;  // that one thread will work on
  std::mutex opening_mutex_;
  std::optional<exec::Executor> executor_;
  ops::Job job_;
};

}  // namespace pixwind
