#include "platform/ending_signals.h"

#include <csignal>
#include <initializer_list>

namespace pixwind::system {
namespace {

void (*signal_clean_up)() = nullptr;

}  // namespace

void before_ending_by_signal(void (*clean_up)()) {
  signal_clean_up = clean_up;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int received) {
      signal_clean_up();
      std::signal(received, SIG_DFL);
      std::raise(received);
    });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace pixwind::system
