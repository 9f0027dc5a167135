// Times one pipeline on a picture in memory, for the benchmark scripts beside this file.
//
//   time_pixwind host|call|first-pass DEVICE RUNS INPUT OPTIONS OUTPUT
//
// `host` times whole calls of the public API, from the caller's memory into a reused buffer.
// `call` times them from a DeviceImage to a new one. `first-pass` takes only the launches of such a
// call's first pass, as for the histogram of -equalize. Prints each run's milliseconds, and writes
// the last run's result.

#include <fmt/core.h>

#include <cstring>

#include "base/stopwatch.h"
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

void time_on_device(const RunOptions& given, int runs, const Image& input, const std::string& steps,
                    bool first_pass_only, Image& output) {
  Report report;
  RunOptions options = given;
  if (first_pass_only) options.report = &report;
  const Pipeline pipeline(steps);
  const DeviceImage picture = DeviceImage::upload(input.view(), given);
  for (int i = 0; i < runs; ++i) {
    const Stopwatch stopwatch;
    const DeviceImage result = pipeline.run(picture, options);
    fmt::print("{:.4f}\n",
               first_pass_only ? report.passes.at(0).compute_ms : stopwatch.elapsed_ms());
    if (i + 1 == runs) output = result.download();
  }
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
    time_on_device(options, runs, input, words[4], words[0] != "call", output);
  }
  write_image(words[5], output.view());
}

}  // namespace
}  // namespace pixwind

int main(int argc, char** argv) {
  try {
    if (argc != 7)
      throw std::runtime_error("usage: host|call|first-pass DEVICE RUNS INPUT OPTIONS OUTPUT");
    pixwind::time_pipeline({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "time_pixwind: %s\n", error.what());
    return 1;
  }
}
