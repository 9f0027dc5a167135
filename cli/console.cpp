#include "console.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <new>

#include "pixwind/pixwind.h"
#include "platform/file.h"
#include "platform/process.h"
#include "reports.h"
#include "review.h"
#include "verbose.h"

namespace pixwind::cli {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

std::string progress_bar(std::size_t done, std::size_t all) {
  constexpr std::size_t kWidth = 24;
  return fmt::format("[{:<{}}]", std::string(kWidth * done / all, '#'), kWidth);
}

std::string progress_line(std::size_t done, std::size_t all, double files_per_second) {
  std::string line = fmt::format("{} {}/{}", progress_bar(done, all), done, all);
  if (files_per_second <= 0) return line;
  const auto left = static_cast<long>(static_cast<double>(all - done) / files_per_second) + 1;
  return line +
         fmt::format("  {:.1f} files/s  {}:{:02} left", files_per_second, left / 60, left % 60);
}

}  // namespace

std::optional<Failure> attempt(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return Failure{error.what(), error.code() == ErrorCode::Usage ? kBadUsage : kFailed};
  } catch (const std::bad_alloc&) {
    return Failure{"out of memory"};
  } catch (const std::exception& error) {
    return Failure{error.what()};
  }
}

void Console::write(std::FILE* stream, const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (!bar_.empty()) std::fputs(kClearLine, stderr);
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  std::fputs(bar_.c_str(), stderr);
  if (!written && stream == stdout)
    throw Error(ErrorCode::Io, "cannot write to the standard output");
}

void Console::print(const std::string& text) {
  write(stdout, text);
}

void Console::complain(const std::string& message) {
  write(stderr, fmt::format("pixwind: {}\n", message));
}

void Console::warn(const std::string& message) {
  complain("warning: " + message);
}

void Console::run(RunOptions options, const std::string& file,
                  const std::function<void(const RunOptions&)>& work) {
  Report report;
  if (!options.on_warning) options.on_warning = [this](const std::string& text) { warn(text); };
  options.time_steps = wants_times();
  if (wants_reports()) options.report = &report;
  work(options);
  take_report(report, file);
}

void Console::take_report(const Report& report, const std::string& file) {
  if (line_.explain) write(stderr, format_report(report, file, *line_.explain));
  const std::lock_guard lock(mutex_);
  if (wants_pages()) pages_.insert(pages_.end(), report.pages.begin(), report.pages.end());
  if (!line_.trace.empty()) append_trace_events(trace_, report, file, stopwatch_.start_ms());
}

void Console::finish() {
  if (wants_pages() && pages_.empty()) warn("no page was cleaned, so there are no findings");
  if (!line_.findings.empty()) {
    std::string lines;
    for (const PageFindings& page : pages_) lines += findings_as_json(page);
    line_.findings == "-" ? print(lines) : write_text_file(line_.findings, lines);
  }
  if (!line_.review.empty()) write_text_file(line_.review, review_as_html(std::move(pages_)));
  if (line_.trace.empty()) return;
  write_text_file(line_.trace, fmt::format("{{\"traceEvents\":[\n{}]}}\n", trace_));
}

void Console::show_share(double fraction) {
  const auto percent = static_cast<std::size_t>(100 * fraction);
  const std::lock_guard lock(mutex_);
  const std::string line = fmt::format("{} {}%", progress_bar(percent, 100), percent);
  bar_ = percent < 100 ? line : "";
  std::fputs(fmt::format("\r{}{}", line, percent < 100 ? "" : "\n").c_str(), stderr);
}

void Console::tell_conversion(const std::vector<std::string>& inputs,
                              const std::vector<std::string>& outputs) {
  if (!line_.verbose || inputs.empty()) return;
  for (const std::string& input : inputs) {
    // A file that was replaced no longer holds what was read.
    if (std::ranges::count(outputs, input) == 0) std::fputs(lines_of_input(input).c_str(), stderr);
  }
  print(lines_of({inputs, outputs, stopwatch_.elapsed_ms() / 1000, line_.task == Task::Compare}));
}

void Console::show_progress(std::size_t done, std::size_t skipped, std::size_t all) {
  static const bool is_terminal = system::error_stream_is_terminal();
  if (!line_.monitor && (!is_terminal || line_.quiet || all < 2)) return;
  const std::lock_guard lock(mutex_);
  const double now_ms = stopwatch_.elapsed_ms();
  if (done < all && !bar_.empty() && now_ms < bar_drawn_ms_ + 100) return;
  bar_drawn_ms_ = now_ms;
  const std::string line =
      progress_line(done, all, 1000.0 * static_cast<double>(done - skipped) / now_ms);
  bar_ = done < all ? line : "";
  std::fputs((kClearLine + bar_).c_str(), stderr);
}

}  // namespace pixwind::cli
