#include "tasks.h"

#include <algorithm>
#include <cstdio>
#include <exception>
#include <new>

#include "core/fail.h"
#include "file_names.h"
#include "help.h"
#include "io/descriptor.h"
#include "pixwind/pixwind.h"
#include "reports.h"

namespace pixwind::cli {
namespace {

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(ErrorCode::Io, "cannot write to the standard output");
  }
}

int complain(const char* message, int status) {
  std::fprintf(stderr, "pixwind: %s\n", message);
  return status;
}

void print_warning(const std::string& message) {
  std::fprintf(stderr, "pixwind: warning: %s\n", message.c_str());
}

// Has `work` run one pipeline, and then says what --explain asks for.
void run_explained(const CommandLine& line, const std::function<void(const RunOptions&)>& work) {
  Report report;
  RunOptions options = line.run;
  options.on_warning = print_warning;
  if (line.explain) options.report = &report;
  work(options);
  if (line.explain) std::fputs(format_report(report, *line.explain).c_str(), stderr);
}

// A file that fails does so alone.
int for_each_file(const CommandLine& line,
                  const std::function<void(std::size_t, Pipeline&, const RunOptions&)>& work) {
  int worst = 0;
  for (std::size_t i = 0; i < line.files.size(); ++i) {
    Pipeline pipeline = line.files[i].options;
    worst = std::max(worst, attempt([&] {
                       pipeline.read(line.files[i].name);
                       run_explained(
                           line, [&](const RunOptions& options) { work(i, pipeline, options); });
                     }));
  }
  return worst;
}

std::string format_of(const std::string& file) {
  const std::string format = Pipeline().read(file).describe().at(0).format;
  return format.substr(0, format.find_first_of("0123456789"));  // "BMP2" is a BMP
}

int mogrify(const CommandLine& line) {
  const std::vector<Target> targets = mogrify_targets(line.files);
  return for_each_file(line, [&](std::size_t i, Pipeline& pipeline, const RunOptions& options) {
    const std::string& name = line.files[i].name;
    std::string output = targets[i].path;
    if (!targets[i].taken_by.empty()) {
      fail(ErrorCode::Io, "{}: not converted, since the result of {} goes to {} too",
           io::printable(name), io::printable(targets[i].taken_by), io::printable(output));
    }
    // The name came from a file, so nothing in it is syntax.
    if (output.find(':') != std::string::npos && !output.starts_with('/') &&
        !output.ends_with(":-")) {
      output.insert(0, "./");
    }
    if (!targets[i].names_format) output.insert(0, format_of(name) + ":");
    pipeline.append({"-define", "filename:literal=true"}).write(output, options);
  });
}

int identify(const CommandLine& line) {
  std::vector<Description> descriptions;
  const int status =
      for_each_file(line, [&](std::size_t, const Pipeline& pipeline, const RunOptions& options) {
        if (line.style == Style::Text) return print(pipeline.identify(options));
        std::ranges::move(pipeline.describe(options), std::back_inserter(descriptions));
      });
  if (line.style == Style::Json) print(descriptions_as_json(descriptions));
  return status;
}

int compare(const CommandLine& line) {
  Comparison comparison;
  run_explained(line, [&](const RunOptions& options) {
    comparison = line.pipeline.compare(line.output, options);
  });
  std::fputs(comparison.text.c_str(), stderr);
  return comparison.differ ? 1 : 0;
}

}  // namespace

int perform(const CommandLine& line) {
  for (const std::string& warning : line.warnings) print_warning(warning);
  switch (line.task) {
    case Task::Mogrify: return mogrify(line);
    case Task::Identify: return identify(line);
    case Task::Compare: return compare(line);
    case Task::Convert:
      run_explained(line,
                    [&](const RunOptions& options) { line.pipeline.write(line.output, options); });
      break;
    case Task::Help: print(help_text(line.topic)); break;
    case Task::List: print(list_text(line.topic)); break;
    case Task::Version: print("pixwind " + std::string(version()) + "\n"); break;
    case Task::MagickVersion: print(magick_version_text()); break;
    case Task::Devices: print(format_devices(list_devices(), line.style)); break;
  }
  return 0;
}

int attempt(const std::function<void()>& work) {
  try {
    work();
    return 0;
  } catch (const Error& error) {
    return complain(error.what(), error.code() == ErrorCode::Usage ? kBadUsage : kFailed);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", kFailed);
  } catch (const std::exception& error) {
    return complain(error.what(), kFailed);
  }
}

}  // namespace pixwind::cli
