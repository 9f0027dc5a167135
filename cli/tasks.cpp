#include "tasks.h"

#include <algorithm>

#include "help.h"
#include "mogrify.h"
#include "pixwind/pixwind.h"
#include "platform/descriptor.h"
#include "platform/process.h"
#include "reports.h"

namespace pixwind::cli {
namespace {

RunOptions only_run(const CommandLine& line) {
  RunOptions options = line.run;
  options.runs_to_come = 0;
  return options;
}

void convert(const CommandLine& line, Console& console) {
  RunOptions options = only_run(line);
  std::vector<std::string> written;
  if (line.monitor)
    options.on_progress = [&](const Progress& p) { console.show_share(p.fraction); };
  if (line.verbose) options.on_outputs = [&](const auto& paths) { written = paths; };
  console.run(options, {}, [&](const RunOptions& full) { line.pipeline.write(line.output, full); });
  console.tell_conversion(line.pipeline.inputs(), written);
}

// A file that fails does so alone.
int identify(const CommandLine& line, Console& console) {
  std::vector<Description> descriptions;
  int status = 0;
  for (const FileTask& file : line.files) {
    const auto describe = [&](const RunOptions& options) {
      const Pipeline pipeline = Pipeline(file.options).read(file.name);
      if (line.style == Style::Text) return console.print(pipeline.identify(options));
      std::ranges::move(pipeline.describe(options), std::back_inserter(descriptions));
    };
    if (const auto failure = attempt([&] { console.run(line.run, file.name, describe); })) {
      console.complain(failure->message);
      status = std::max(status, failure->status);
    }
  }
  if (line.style == Style::Json) console.print(descriptions_as_json(descriptions));
  return status;
}

int compare(const CommandLine& line, Console& console) {
  Comparison comparison;
  RunOptions options = only_run(line);
  std::vector<std::string> written;
  if (line.verbose) options.on_outputs = [&](const auto& paths) { written = paths; };
  console.run(options, {}, [&](const RunOptions& full) {
    comparison = line.pipeline.compare(line.output, full);
  });
  console.tell_conversion(line.pipeline.inputs(), written);
  std::fputs(comparison.text.c_str(), stderr);
  return comparison.differ ? 1 : 0;
}

void show_devices(const CommandLine& line, Console& console) {
  if (line.calibrate) {
    const auto warn = [&](const std::string& text) { console.warn(text); };
    console.print(format_rates(calibrate_devices(warn), line.style));
  } else {
    console.print(format_devices(list_devices(), line.style));
  }
  if (line.style == Style::Text) console.print("auto goes by " + describe_device_profile() + "\n");
}

void serve_device(const CommandLine& line, Console& console) {
  serve({.device = line.run.device,
         .threads = line.run.threads,
         .on_ready =
             [&](const std::string& device, const std::string& socket) {
               console.complain("serving " + device + " at " + io::printable(socket));
             },
         .on_warning = [&](const std::string& text) { console.warn(text); }});
}

int dispatch(const CommandLine& line, Console& console) {
  switch (line.task) {
    case Task::Mogrify: return mogrify(line, console);
    case Task::Identify: return identify(line, console);
    case Task::Compare: return compare(line, console);
    case Task::Convert: convert(line, console); break;
    case Task::SavePipeline: line.pipeline.save(line.output); break;
    case Task::Help: console.print(help_text(line.topic)); break;
    case Task::List: console.print(list_text(line.topic)); break;
    case Task::Version: console.print("pixwind " + std::string(version()) + "\n"); break;
    case Task::MagickVersion: console.print(magick_version_text()); break;
    case Task::Devices: show_devices(line, console); break;
    case Task::Serve: serve_device(line, console); break;
  }
  return 0;
}

}  // namespace

int perform(const CommandLine& line) {
  // NVIDIA's driver takes some 15 ms to set up and close each of its eight channels to the GPU. Two
  // serve a command's batch as well. A library may not decide that for its process, and a server
  // does not care.
  if (line.task != Task::Serve) system::set_environment_default("CUDA_DEVICE_MAX_CONNECTIONS", "2");
  Console console(line);
  for (const std::string& warning : line.warnings) console.warn(warning);
  const int status = dispatch(line, console);
  console.finish();
  return status;
}

}  // namespace pixwind::cli
