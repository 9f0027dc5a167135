#include "mogrify.h"

#include <algorithm>
#include <filesystem>

#include "base/fail.h"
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

// Makes the result's subfolder. Throws Error if the file must be read to name its format, and
// cannot be.
FileJob job_for(const FileTask& file, const Target& target) {
  if (!file.folder.empty() && !file.subfolder.empty()) {
    std::error_code ignored;  // writing the file then says what is wrong
    std::filesystem::create_directories(file.folder + "/" + file.subfolder, ignored);
  }
  // The name came from a file, so nothing in it is syntax.
  static const Pipeline literal_names("-define filename:literal=true");
  std::string output = target.path;
  if (output.find(':') != std::string::npos && !output.starts_with('/') && !target.is_stream()) {
    output.insert(0, "./");
  }
  if (!target.names_format) output.insert(0, format_of(file.name) + ":");
  return {.output = std::move(output),
          .options = Pipeline(file.options).read(file.name) += literal_names};
}

/// Tells the user what became of each file, and keeps the count for the bar and the exit status.
class Tally {
 public:
  Tally(const CommandLine& line, Console& console, std::size_t files)
      : line_(line), console_(console), files_(files) {
    console.show_progress(0, 0, files);
  }

  void add(FileOutcome outcome) {
    for (const std::string& warning : outcome.warnings) console_.warn(warning);
    if (!outcome.error.empty()) {
      const std::string name = io::printable(outcome.input) + ": ";
      if (io::exists(outcome.input + "/."))
        outcome.error = "is a folder; --recursive takes the pictures in it";
      if (outcome.error.find(name) == std::string::npos) outcome.error.insert(0, name);
      console_.complain(outcome.error);
      status_ = kFailed;
    }
    if (line_.style == Style::Json) console_.print(outcome_as_json(outcome));
    skipped_ += outcome.is_skipped ? 1 : 0;
    console_.show_progress(++done_, skipped_, files_);
  }

  int status() const { return status_; }

 private:
  const CommandLine& line_;
  Console& console_;
  const std::size_t files_;
  std::size_t done_ = 0;
  std::size_t skipped_ = 0;
  int status_ = 0;
};

}  // namespace

int mogrify(const CommandLine& line, Console& console) {
  const std::vector<FileTask> found =
      line.recursive ? expand_folders(line.files) : std::vector<FileTask>();
  const std::vector<FileTask>& files = line.recursive ? found : line.files;
  if (files.empty()) fail(ErrorCode::Io, "{}: holds no picture", io::printable(line.files[0].name));
  const std::vector<Target> targets = mogrify_targets(files, line.skip_existing);

  Tally tally(line, console, files.size());
  std::vector<FileJob> jobs;
  std::vector<FileOutcome> outcomes;  // of the jobs
  for (std::size_t i = 0; i < files.size(); ++i) {
    FileOutcome outcome{files[i].name, targets[i].path, targets[i].is_skipped};
    if (!outcome.is_skipped) {
      const std::optional<Failure> failure =
          attempt([&] { jobs.push_back(job_for(files[i], targets[i])); });
      if (failure) outcome.error = failure->message;
    }
    outcomes.size() < jobs.size() ? outcomes.push_back(std::move(outcome))
                                  : tally.add(std::move(outcome));
  }

  BatchOptions options{.device = line.run.device,
                       .threads = line.run.threads,
                       .in_turn = std::ranges::any_of(targets, &Target::is_stream),
                       .keeps_reports = console.wants_reports(),
                       .time_steps = console.wants_times(),
                       .like_magick = line.run.like_magick};
  options.on_result = [&](std::size_t job, const FileResult& result) {
    FileOutcome& outcome = outcomes[job];
    if (result.report) console.take_report(*result.report, outcome.input);
    outcome.error = result.error ? result.error->what() : "";
    outcome.warnings = result.warnings;
    outcome.ms = result.ms;
    outcome.outputs = result.outputs;
    if (line.verbose && line.style == Style::Text)
      console.tell_conversion({outcome.input}, result.outputs);
    if (result.outputs.size() > 1) outcome.output = result.outputs[0];
    tally.add(std::move(outcome));
  };
  Pipeline().run_many(jobs, options);
  return tally.status();
}

}  // namespace pixwind::cli
