// Times one pipeline on a picture in memory, for the benchmark scripts beside this file.
//
//   time_pixwind host|resident|first-pass DEVICE RUNS INPUT OPTIONS OUTPUT
//
// `host` times whole calls of the public API, from the caller's memory into a reused buffer.
// `resident` keeps the input and the output on the device, and times the launches until they
// finish. `first-pass` leaves later passes out of that, as for the histogram of -equalize. Prints
// each run's milliseconds, and writes the last run's result.

#include <fmt/core.h>

#include <cstring>

#include "api/run.h"
#include "ops/job/command.h"
#include "pixwind/pixwind.h"

namespace pixwind {
namespace {

void time_from_host(const RunOptions& options, int runs, const Image& input,
                    const std::string& steps, Image& output) {
  const Pipeline pipeline(steps);
  for (int i = 0; i < runs; ++i) {
    const Stopwatch stopwatch;
    pipeline.run(input.view(), output.mutable_view(), options);
    fmt::print("{:.4f}\n", stopwatch.elapsed_ms());
  }
}

void time_resident(const RunOptions& given, int runs, const Image& input, const std::string& steps,
                   bool first_pass_only, Image& output) {
  Report report;
  RunOptions options = given;
  options.report = &report;
  const auto compute = [&](const Band& from, const std::string& what, const Band& to) {
    Run run(options);
    run.job().add(from, {});
    ops::apply_options(what, run.job());
    run.to_band(to);
  };
  const auto backend = choice::choose_device({options.device, choice::choose_threads(0)}).backend;
  const Band in = backend->allocate(input.layout(), {0, input.layout().height});
  const Band out = backend->allocate(output.layout(), {0, output.layout().height});
  compute(Band::borrow(input.view()), "", in);
  for (int i = 0; i < runs; ++i) {
    compute(in, steps, out);
    if (first_pass_only) report.passes.resize(1);
    double total_ms = 0;
    for (const PassReport& pass : report.passes) total_ms += pass.compute_ms;
    fmt::print("{:.4f}\n", total_ms);
  }
  compute(out, "", Band::borrow(output.view()));
}

void time_pipeline(const std::vector<std::string>& words) {
  const RunOptions options{.device = words[1]};
  const Image input = read_image(words[3]);
  Image output = Pipeline(words[4]).run(input.view(), options);  // warms up, and gives the layout
  const MutableImageView view = output.mutable_view();
  std::memset(view.data, 0x55, view.stride_bytes * view.layout.height);
  const int runs = std::stoi(words[2]);
  if (words[0] == "host") {
    time_from_host(options, runs, input, words[4], output);
  } else {
    time_resident(options, runs, input, words[4], words[0] == "first-pass", output);
  }
  write_image(words[5], output.view());
}

}  // namespace
}  // namespace pixwind

int main(int argc, char** argv) {
  try {
    if (argc != 7)
      throw std::runtime_error("usage: host|resident|first-pass DEVICE RUNS INPUT OPTIONS OUTPUT");
    pixwind::time_pipeline({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "time_pixwind: %s\n", error.what());
    return 1;
  }
}
