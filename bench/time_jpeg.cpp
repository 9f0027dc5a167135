// Times the JPEG codecs of the best OpenCL device through the public API, for bench/gpu_files.py.
//
//   time_jpeg decode|encode AT_ONCE RUNS FILE...
//
// Decoding goes from a file's bytes in host memory to a picture on the device, and encoding goes
// back. AT_ONCE threads share out the files, which is how several come to share launches. Prints
// each run's milliseconds for one picture. Fails if the host did the work, or if a result is not
// the CPU's.

#include <fmt/core.h>

#include <atomic>
#include <cstring>
#include <fstream>
#include <future>

#include "base/stopwatch.h"
#include "pixwind/pixwind.h"

namespace pixwind {
namespace {

using Bytes = std::vector<std::uint8_t>;

bool have_same_pixels(const Image& a, const Image& b) {
  return a.layout() == b.layout() &&
         std::memcmp(a.view().data, b.view().data, a.layout().row_bytes() * a.layout().height) == 0;
}

void check(const Bytes& file, const DeviceImage& picture) {
  const RunOptions cpu{.device = "cpu"};
  const auto decoded = [&](const Bytes& bytes) {
    return read_input(Input::from_bytes(bytes), cpu);
  };
  Report report;
  const Bytes again = Pipeline().run_to_bytes({Input::from_bytes(file)}, "jpg",
                                              {.device = "opencl", .report = &report});
  if (report.passes.at(0).decode_on == "host" || report.passes.at(0).encode_on == "host") {
    throw std::runtime_error("the host did the work");
  }
  if (!have_same_pixels(picture.download(), decoded(file)) ||
      !have_same_pixels(decoded(again),
                        decoded(Pipeline().run_to_bytes({Input::from_bytes(file)}, "jpg", cpu)))) {
    throw std::runtime_error("the pixels are not the CPU's");
  }
}

void time_codec(bool decodes, int at_once, int runs, std::span<char*> names) {
  const RunOptions options{.device = "opencl", .threads = 1};
  std::vector<Bytes> files;
  std::vector<DeviceImage> pictures;
  for (const char* name : names) {
    std::ifstream file(name, std::ios::binary);
    files.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
    pictures.push_back(DeviceImage::upload(Input::from_bytes(files.back()), options));
  }
  check(files.at(0), pictures.at(0));

  for (int run = 0; run < runs; ++run) {
    std::atomic<std::size_t> next{0};
    const auto work = [&] {
      for (std::size_t i = 0; (i = next++) < files.size();) {
        if (decodes) {
          DeviceImage::upload(Input::from_bytes(files[i]), options);
        } else {
          Pipeline().run_to_bytes({pictures[i]}, "jpg", options);
        }
      }
    };
    const Stopwatch stopwatch;
    std::vector<std::future<void>> others;
    for (int i = 1; i < at_once; ++i) others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others) other.get();
    fmt::print("{:.4f}\n", stopwatch.elapsed_ms() / static_cast<double>(files.size()));
  }
}

}  // namespace
}  // namespace pixwind

int main(int argc, char** argv) {
  try {
    if (argc < 5) throw std::runtime_error("usage: decode|encode AT_ONCE RUNS FILE...");
    pixwind::time_codec(std::strcmp(argv[1], "decode") == 0, std::stoi(argv[2]), std::stoi(argv[3]),
                        {argv + 4, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "time_jpeg: %s\n", error.what());
    return 1;
  }
}
