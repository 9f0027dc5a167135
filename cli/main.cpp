#include <csignal>

#include "command_line.h"
#include "console.h"
#include "file_names.h"
#include "pixwind/pixwind.h"
#include "tasks.h"

namespace {

void leave_no_temporary_files_on_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int received) {
      pixwind::remove_temporary_files();
      std::signal(received, SIG_DFL);
      std::raise(received);
    });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
  }
}

}  // namespace

int main(int argc, char** argv) {
  using namespace pixwind::cli;
  std::vector<std::string> words(argv, argv + argc);
  if (words.empty()) words.emplace_back("pixwind");
  leave_no_temporary_files_on_signals();
  int status = 0;
  const std::optional<Failure> failure =
      attempt([&] { status = perform(parse_command_line(words, expand_name)); });
  if (!failure) return status;
  std::fprintf(stderr, "pixwind: %s\n", failure->message.c_str());
  // From compare, a 1 means that the pictures differ.
  return verb_of(words) == "compare" ? kBadUsage : failure->status;
}
