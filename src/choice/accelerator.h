#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "backends/backend.h"
#include "choice/rates.h"
#include "pixwind/error.h"

namespace pixwind::exec {

/// What all of a process's `auto` runs know of its GPU. Threads may use it at once.
class Accelerator {
 public:
  static Accelerator& of_this_process();

  /// The process's experience with the segments that need one set of kernels.
  struct History {
    double cpu_factor = 1;  ///< Measured over estimated time.
    double gpu_factor = 1;
    bool is_gpu_timed = false;
    bool has_kernels = false;
  };

  /// A snapshot, for one kind of segment.
  struct Outlook {
    DeviceRates cpu;
    std::optional<DeviceRates> gpu;  ///< None if there is no GPU, or it has failed.
    History history;
    bool is_open = false;
    bool is_warming = false;
    double backlog_ms = 0;  ///< Of the work that other threads have on the GPU.
    double forgone_ms = 0;  ///< What the GPU would have saved earlier runs.
  };

  Outlook outlook(const std::string& kind);
  void update(const std::string& kind, const std::function<void(History&)>& change);
  void add_backlog(double ms);
  void add_forgone(double ms);

  /// Only one thread at a time waits for the driver or the compiler. If this returns true,
  /// warm_up() must follow.
  bool claim_warming();
  void wait_for_warming();

  /// Opens the GPU if need be, and prepares the segment. Null if there is no GPU after all.
  std::unique_ptr<Program> warm_up(const plan::Segment& segment, const std::string& kind,
                                   int threads);

  /// Opens the GPU if need be, and gives its index; nothing if there is none.
  std::optional<int> open_now();

  /// For a kind that has its kernels.
  std::unique_ptr<Program> prepare(const plan::Segment& segment, int threads);

  /// Whether there is a GPU that is open, or about to be.
  bool is_in_use();

  /// The GPU's, once it is open.
  std::string name();
  std::int64_t largest_band_bytes();

  /// Gives the GPU up for the rest of the process, and returns the warning that says so. Only the
  /// first call passes that to `warn`, which may be empty.
  std::string drop_for(const Error& error, const std::function<void(const std::string&)>& warn);

 private:
  std::shared_ptr<void> end_of_warming();
  bool drop();
  bool open();

  std::mutex mutex_;
  std::condition_variable warmed_;
  std::optional<Profile> profile_;
  Outlook now_;
  int index_ = -1;
  std::map<std::string, History> histories_;
};

}  // namespace pixwind::exec
