#include "mogrify.h"

#include <algorithm>
#include <filesystem>

#include "base/fail.h"
#include "choice/devices.h"
#include "core/parallel.h"
#include "pixwind/pixwind.h"
#include "platform/descriptor.h"
#include "reports.h"
#include "targets.h"

namespace pixwind::cli {
namespace {

std::string format_of(const std::string& file) {
  const std::string format = Pipeline().read(file).describe().at(0).format;
  return format.substr(0, format.find_first_of("0123456789"));  // "BMP2" is a BMP
}

void convert(const FileTask& file, const Target& target, const RunOptions& options) {
  if (io::exists(file.name + "/.")) {
    fail(ErrorCode::Io, "{}: is a folder; --recursive takes the pictures in it",
         io::printable(file.name));
  }
  if (!file.folder.empty() && !file.subfolder.empty()) {
    std::error_code ignored;  // writing the file then says what is wrong
    std::filesystem::create_directories(file.folder + "/" + file.subfolder, ignored);
  }
  // The name came from a file, so nothing in it is syntax.
  std::string output = target.path;
  if (output.find(':') != std::string::npos && !output.starts_with('/') && !target.is_stream()) {
    output.insert(0, "./");
  }
  if (!target.names_format) output.insert(0, format_of(file.name) + ":");
  Pipeline(file.options)
      .read(file.name)
      .append({"-define", "filename:literal=true"})
      .write(output, options);
}

FileOutcome take_file(const FileTask& file, const Target& target, RunOptions options,
                      Console& console) {
  FileOutcome outcome{file.name, target.path, target.is_skipped};
  if (target.is_skipped) return outcome;
  const Stopwatch stopwatch;
  options.on_warning = [&](const std::string& text) {
    outcome.warnings.push_back(text);
    console.warn(text);
  };
  const std::optional<Failure> failure = attempt([&] {
    console.run(options, file.name, [&](const RunOptions& full) { convert(file, target, full); });
  });
  outcome.ms = stopwatch.elapsed_ms();
  if (failure) {
    const std::string name = io::printable(file.name) + ": ";
    outcome.error = failure->message.find(name) != std::string::npos ? failure->message
                                                                     : name + failure->message;
    console.complain(outcome.error);
  }
  return outcome;
}

}  // namespace

int mogrify(const CommandLine& line, Console& console) {
  const std::vector<FileTask> found =
      line.recursive ? expand_folders(line.files) : std::vector<FileTask>();
  const std::vector<FileTask>& files = line.recursive ? found : line.files;
  if (files.empty()) fail(ErrorCode::Io, "{}: holds no picture", io::printable(line.files[0].name));
  const std::vector<Target> targets = mogrify_targets(files, line.skip_existing);
  exec::choose_device({line.run.device});  // so that a missing device fails once, and not each file

  const int threads = exec::choose_threads(line.run.threads);
  const int workers = std::ranges::any_of(targets, &Target::is_stream) ? 1 : threads;
  std::mutex mutex;
  const auto to_convert = static_cast<int>(std::ranges::count(targets, false, &Target::is_skipped));
  int waiting = to_convert;
  std::size_t done = 0;
  std::size_t skipped = 0;
  int status = 0;
  console.show_progress(0, 0, files.size());
  // Empty tasks start the threads that a few files then share out.
  parallel_for(
      std::max(static_cast<int>(files.size()), workers), workers, [&](int index, int /*slot*/) {
        if (index >= std::ssize(files)) return;
        RunOptions options = line.run;
        if (const std::lock_guard lock(mutex); !targets[index].is_skipped) {
          options.threads = threads / std::min(workers, to_convert);
          options.runs_to_come = --waiting / workers;
        }
        const FileOutcome outcome = take_file(files[index], targets[index], options, console);
        if (line.style == Style::Json) console.print(outcome_as_json(outcome));
        const std::lock_guard lock(mutex);
        if (!outcome.error.empty()) status = kFailed;
        skipped += outcome.is_skipped ? 1 : 0;
        console.show_progress(++done, skipped, files.size());
      });
  return status;
}

}  // namespace pixwind::cli
