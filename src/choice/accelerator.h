#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "backends/backend.h"
#include "choice/devices.h"
#include "choice/estimate.h"
#include "choice/rates.h"
#include "pixwind/error.h"

namespace pixwind::choice {

/// A pass that might go to the GPU.
struct Candidate {
  Load load;
  std::string kernel_set;  ///< As opencl::kernel_set_of() names it.

  /// Whether its thread's core goes to other files of the batch while it waits for the GPU.
  bool frees_its_core = false;
};

/// Where a pass goes, and why.
struct Verdict {
  enum class Route { Cpu, Gpu, GpuAfterWarmUp };

  Route route;
  Estimate estimate;
  double start_ms = 0;  ///< For starting the driver and building kernels.
};

/// The GPU as all of a process's `auto` runs share it: whether it is started, which kernels it has,
/// how much work waits for it, and how its times have compared with the estimates. Threads may use
/// it at once.
class Accelerator {
 public:
  static Accelerator& of_this_process();

  /// False if the machine shows no sign of a GPU, or that has failed.
  bool may_exist();

  /// Only one thread at a time waits for the driver or the compiler. It is told GpuAfterWarmUp, and
  /// must then call prepare(). Nothing if there is no GPU.
  std::optional<Verdict> weigh(const Candidate& pass, const DeviceRequest& request);

  /// The estimate for a pass through a server that has this GPU, if that beats the CPU and a start
  /// of the process's own.
  std::optional<Estimate> weigh_server(const Candidate& pass, const DeviceRequest& request,
                                       const std::string& identity);

  /// For a verdict other than Cpu: opens the GPU if need be, and gives its back end to
  /// `make_program`, unless there turns out to be none.
  void prepare(const Candidate& pass, const Verdict& verdict, int threads,
               const std::function<void(Backend&)>& make_program);

  /// Does `work`, which is a `share` of the pass, and learns from its time.
  void run(const Candidate& pass, const Estimate& estimate, double share,
           const std::function<void()>& work);

  /// Opens the GPU if need be, and gives its index; nothing if there is none.
  std::optional<int> open_now();

  /// Whether there is a GPU that is open, or about to be.
  bool is_in_use();

  /// Gives the GPU up for the rest of the process, and returns the warning that says so. Only the
  /// first call passes that to `warn`, which may be empty.
  std::string drop_for(const Error& error, const std::function<void(const std::string&)>& warn);

 private:
  /// What is known of the passes that need one set of kernels.
  struct Experience {
    bool has_kernels = false;
    double slowness = 1;  ///< The GPU's measured time over its estimated time.
  };

  bool load_rates();
  Experience& experience_of(const Candidate& pass);
  Verdict::Route route_when_ready(const Candidate& pass, const Estimate& estimate,
                                  const DeviceRequest& request);
  double start_ms_for(const Candidate& pass, double saving_ms) const;
  bool open();
  void end_warm_up();

  std::mutex mutex_;
  std::condition_variable warmed_up_;
  std::optional<RateTable> rates_;
  std::optional<DeviceRates> gpu_;  // none if there is no GPU, or it has failed
  int index_ = -1;                  // among the OpenCL devices, once it is open
  bool is_warming_up_ = false;
  double backlog_ms_ = 0;         // the estimated time of the work that the GPU has now
  double missed_savings_ms_ = 0;  // what it would have saved the runs that did not start it
  std::map<std::string, Experience> experiences_;
};

}  // namespace pixwind::choice
