// Times nvJPEG's C API on the work of time_jpeg.cpp, for bench/gpu_files.py.
//
//   time_nvjpeg decode|encode AT_ONCE RUNS FILE...
//
// Decoding tries each back end that the GPU has, with batches of AT_ONCE files, both on one thread
// and shared out among several. Encoding has no call for batches, so AT_ONCE threads, up to 16,
// each get a stream. It takes quality 90, 4:2:0 and fitted tables, as pixwind does for these files.
// Prints each run's milliseconds for one picture, for the fastest way, and names that way on
// stderr.

#include <cuda_runtime.h>
#include <nvjpeg.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <future>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr int kMostThreads = 16;

void check(int status) {
  if (status != 0) throw std::runtime_error("status " + std::to_string(status));
}

struct Picture {
  std::vector<unsigned char> file;
  int width = 0;
  int height = 0;
  nvjpegImage_t pixels{};
};

/// What one thread does in each run.
using Share = std::function<void()>;

std::vector<double> time_runs(const std::vector<Share>& shares, int runs, std::size_t pictures) {
  std::vector<double> times;
  for (int run = -1; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < shares.size(); ++i)
      others.push_back(std::async(std::launch::async, shares[i]));
    shares[0]();
    for (auto& other : others) other.get();
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - start;
    if (run >= 0) times.push_back(spent.count() / pictures);
  }
  std::sort(times.begin(), times.end());
  return times;
}

cudaStream_t new_stream() {
  cudaStream_t stream;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

// The number of pictures is a multiple of `threads` times `batch`.
std::vector<Share> decoding(nvjpegHandle_t handle, std::vector<Picture>& pictures, int threads,
                            int batch) {
  std::vector<Share> shares;
  for (int thread = 0; thread < threads; ++thread) {
    nvjpegJpegState_t state;
    check(nvjpegJpegStateCreate(handle, &state));
    check(nvjpegDecodeBatchedInitialize(handle, state, batch, 1, NVJPEG_OUTPUT_RGBI));
    shares.push_back([=, &pictures, stream = new_stream()] {
      for (std::size_t first = thread * batch; first < pictures.size(); first += threads * batch) {
        std::vector<const unsigned char*> files;
        std::vector<std::size_t> sizes;
        std::vector<nvjpegImage_t> outputs;
        for (std::size_t i = first; i < first + batch; ++i) {
          files.push_back(pictures.at(i).file.data());
          sizes.push_back(pictures[i].file.size());
          outputs.push_back(pictures[i].pixels);
        }
        check(
            nvjpegDecodeBatched(handle, state, files.data(), sizes.data(), outputs.data(), stream));
        check(cudaStreamSynchronize(stream));
      }
    });
  }
  return shares;
}

std::vector<Share> encoding(nvjpegHandle_t handle, std::vector<Picture>& pictures, int threads) {
  std::vector<Share> shares;
  for (int thread = 0; thread < threads; ++thread) {
    const cudaStream_t stream = new_stream();
    nvjpegEncoderState_t state;
    nvjpegEncoderParams_t settings;
    check(nvjpegEncoderStateCreate(handle, &state, stream));
    check(nvjpegEncoderParamsCreate(handle, &settings, stream));
    check(nvjpegEncoderParamsSetQuality(settings, 90, stream));
    check(nvjpegEncoderParamsSetSamplingFactors(settings, NVJPEG_CSS_420, stream));
    check(nvjpegEncoderParamsSetOptimizedHuffman(settings, 1, stream));
    shares.push_back([=, &pictures] {
      for (std::size_t i = thread; i < pictures.size(); i += threads) {
        const Picture& picture = pictures[i];
        check(nvjpegEncodeImage(handle, state, settings, &picture.pixels, NVJPEG_INPUT_RGBI,
                                picture.width, picture.height, stream));
        std::size_t size = 0;
        check(nvjpegEncodeRetrieveBitstream(handle, state, nullptr, &size, stream));
        std::vector<unsigned char> file(size);
        check(nvjpegEncodeRetrieveBitstream(handle, state, file.data(), &size, stream));
        check(cudaStreamSynchronize(stream));
      }
    });
  }
  return shares;
}

Picture read_picture(nvjpegHandle_t handle, const char* name) {
  std::ifstream file(name, std::ios::binary);
  Picture picture{{std::istreambuf_iterator<char>(file), {}}};
  int components = 0;
  nvjpegChromaSubsampling_t subsampling;
  int widths[NVJPEG_MAX_COMPONENT];
  int heights[NVJPEG_MAX_COMPONENT];
  check(nvjpegGetImageInfo(handle, picture.file.data(), picture.file.size(), &components,
                           &subsampling, widths, heights));
  picture.width = widths[0];
  picture.height = heights[0];
  check(cudaMallocPitch(&picture.pixels.channel[0], &picture.pixels.pitch[0], 3 * widths[0],
                        heights[0]));
  return picture;
}

std::vector<double> time_fastest_decoding(std::vector<Picture>& pictures, int at_once, int runs) {
  const std::pair<nvjpegBackend_t, const char*> backends[] = {
      {NVJPEG_BACKEND_HARDWARE, "hardware"},
      {NVJPEG_BACKEND_GPU_HYBRID, "GPU hybrid"},
      {NVJPEG_BACKEND_HYBRID, "hybrid"}};
  std::vector<double> best;
  std::string way;
  for (const auto& [backend, name] : backends) {
    for (int threads = 1; threads <= std::min(at_once, kMostThreads); threads *= 4) try {
        nvjpegHandle_t handle;
        check(nvjpegCreateEx(backend, nullptr, nullptr, 0, &handle));
        const std::vector<Share> shares = decoding(handle, pictures, threads, at_once / threads);
        // One run is enough to pass over a way that is far behind.
        if (!best.empty() && time_runs(shares, 1, pictures.size())[0] > 2 * best.back()) continue;
        const std::vector<double> times = time_runs(shares, runs, pictures.size());
        if (!best.empty() && best[runs / 2] <= times[runs / 2]) continue;
        best = times;
        way = std::string(name) + ", " + std::to_string(threads) + " threads";
      } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "nvJPEG's %s back end: %s\n", name, error.what());
      }
  }
  std::fprintf(stderr, "nvJPEG's fastest: %s\n", way.c_str());
  return best;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 5) throw std::runtime_error("usage: decode|encode AT_ONCE RUNS FILE...");
  const int at_once = std::stoi(argv[2]);
  const int runs = std::stoi(argv[3]);
  nvjpegHandle_t handle;
  check(nvjpegCreateSimple(&handle));
  std::vector<Picture> pictures;
  for (int i = 4; i < argc; ++i) pictures.push_back(read_picture(handle, argv[i]));

  std::vector<double> times;
  if (std::string(argv[1]) == "decode") {
    times = time_fastest_decoding(pictures, at_once, runs);
  } else {
    decoding(handle, pictures, 1, 1)[0]();
    times = time_runs(encoding(handle, pictures, std::min(at_once, kMostThreads)), runs,
                      pictures.size());
  }
  for (const double ms : times) std::printf("%.4f\n", ms);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "time_nvjpeg: %s\n", error.what());
  return 1;
}
