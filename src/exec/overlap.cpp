#include "exec/overlap.h"

#include <exception>
#include <thread>

#include "exec/handoff.h"

namespace pixwind::exec {

void run_bands(int count, bool concurrent, const BandWork& work) {
  if (!concurrent || count == 1) {
    for (int i = 0; i < count; ++i) work.write(work.compute(i, work.read()));
    return;
  }

  Handoff<std::vector<Band>> inputs;
  Handoff<Band> results;
  std::mutex error_mutex;
  std::exception_ptr error;
  Handoff<bool> written;  // only closed; unlike a join, waiting for that goes on polling
  const auto guarded = [&, watch = Watch::current()](const auto& action) {
    const Watch::Scope scope(watch);
    try {
      action();
    } catch (...) {
      const std::lock_guard lock(error_mutex);
      if (!error) error = std::current_exception();
      inputs.close();
      results.close();
    }
  };
  const auto read_all = [&] {
    for (int i = 0; i < count; ++i) {
      if (!inputs.put(work.read())) return;
    }
  };
  const auto write_all = [&] {
    while (const std::optional<Band> band = results.take()) work.write(*band);
  };

  {
    std::jthread reader;
    std::jthread writer;
    guarded([&] {
      reader = std::jthread([&] { guarded(read_all); });
      writer = std::jthread([&] {
        guarded(write_all);
        written.close();
      });
      for (int i = 0; i < count; ++i) {
        const std::optional<std::vector<Band>> bands = inputs.take();
        if (!bands || !results.put(work.compute(i, *bands))) break;
      }
      results.close();
      written.take();
    });
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace pixwind::exec
