#pragma once

#include <cstdio>
#include <functional>
#include <mutex>
#include <optional>

#include "base/stopwatch.h"
#include "command_line.h"

namespace pixwind::cli {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

struct Failure {
  std::string message;
  int status = kFailed;
};

/// Runs `work`, and returns what it threw.
std::optional<Failure> attempt(const std::function<void()>& work);

/// All that the command says. Threads may use it at once.
class Console {
 public:
  explicit Console(const CommandLine& line) : line_(line) {}

  /// To the standard output. Throws ErrorCode::Io.
  void print(const std::string& text);

  void complain(const std::string& message);
  void warn(const std::string& message);

  /// Has `work` run one pipeline, and then does what --explain and --trace ask for. `file` names
  /// one of several.
  void run(RunOptions options, const std::string& file,
           const std::function<void(const RunOptions&)>& work);

  /// The two halves of that, for runs that the library starts.
  bool wants_reports() const { return wants_times() || wants_pages(); }
  bool wants_times() const { return line_.explain || !line_.trace.empty(); }
  void take_report(const Report& report, const std::string& file);

  /// Writes the files of --findings, --review and --trace.
  void finish();

  /// Shows the bar of -monitor, for a single run.
  void show_share(double fraction);

  /// Prints the lines of -verbose, if that was given, for files that have been written.
  void tell_conversion(const std::vector<std::string>& inputs,
                       const std::vector<std::string>& outputs);

  /// Shows a bar under the messages, if they go to a terminal or -monitor asks. `done` counts the
  /// `skipped` too.
  void show_progress(std::size_t done, std::size_t skipped, std::size_t all);

 private:
  bool wants_pages() const { return !line_.findings.empty() || !line_.review.empty(); }
  void write(std::FILE* stream, const std::string& text);

  const CommandLine& line_;
  std::mutex mutex_;
  Stopwatch stopwatch_;
  std::string bar_;
  double bar_drawn_ms_ = 0;
  std::string trace_;
  std::vector<PageFindings> pages_;
};

}  // namespace pixwind::cli
