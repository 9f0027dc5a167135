#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "command_line.h"
#include "help.h"
#include "pixwind/pixwind.h"
#include "reports.h"

namespace pixwind::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

void print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    throw Error(ErrorCode::Io, "cannot write to the standard output");
  }
}

int complain(const char* message, int status) {
  std::fprintf(stderr, "pixwind: %s\n", message);
  return status;
}

void leave_no_temporary_files_on_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int received) {
      remove_temporary_files();
      std::signal(received, SIG_DFL);
      std::raise(received);
    });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
  }
}

void convert(CommandLine& line) {
  leave_no_temporary_files_on_signals();
  Report report;
  if (line.explain) line.run.report = &report;
  line.run.on_warning = [](const std::string& message) {
    std::fprintf(stderr, "pixwind: warning: %s\n", message.c_str());
  };
  line.pipeline.write(line.output, line.run);
  if (line.explain) std::fputs(format_report(report, *line.explain).c_str(), stderr);
}

void perform(CommandLine line) {
  switch (line.task) {
    case Task::Convert: return convert(line);
    case Task::Help: return print(help_text(line.help_topic));
    case Task::Version: return print("pixwind " + std::string(version()) + "\n");
    case Task::Devices: return print(format_devices(list_devices(), line.devices_style));
  }
}

}  // namespace
}  // namespace pixwind::cli

int main(int argc, char** argv) {
  using namespace pixwind::cli;
  try {
    perform(parse_command_line(std::vector<std::string>(argv + 1, argv + argc)));
    return 0;
  } catch (const pixwind::Error& error) {
    return complain(error.what(), error.code() == pixwind::ErrorCode::Usage ? kBadUsage : kFailed);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", kFailed);
  } catch (const std::exception& error) {
    return complain(error.what(), kFailed);
  }
}
