// Times NVIDIA's NPP on a picture that is already on the device, for gpu.py.
//
//   time_npp WORK RUNS INPUT.ppm OUTPUT.ppm
//
// Like time_pixwind, it takes the host's clock around the launches and a wait for them, prints each
// run's milliseconds, and writes the last run's result.

#include <cuda_runtime.h>
#include <npp.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void check(int status, const char* call) {
  if (status != 0) throw std::runtime_error(std::string(call) + ": " + std::to_string(status));
}
#define CHECK(call) check(call, #call)

// Device memory lasts until the process ends.
template <class T>
T* on_device(const std::vector<T>& values) {
  T* memory = nullptr;
  CHECK(cudaMalloc(&memory, values.size() * sizeof(T)));
  CHECK(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return memory;
}

Npp8u* scratch(std::size_t bytes) {
  return on_device(std::vector<Npp8u>(bytes + 1));
}

NppStreamContext default_stream() {
  NppStreamContext context{};
  cudaDeviceProp device{};
  CHECK(cudaGetDeviceProperties(&device, 0));
  context.nMultiProcessorCount = device.multiProcessorCount;
  context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
  context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
  context.nSharedMemPerBlock = device.sharedMemPerBlock;
  context.nCudaDevAttrComputeCapabilityMajor = device.major;
  context.nCudaDevAttrComputeCapabilityMinor = device.minor;
  return context;
}

struct Picture {
  NppiSize size{};
  std::vector<Npp8u> samples;
  int channels = 3;
  int step() const { return channels * size.width; }
};

struct Work {
  std::function<void()> launch;
  std::function<Picture()> result;
};

std::function<Picture()> download(NppiSize size, const Npp8u* from, int channels = 3) {
  return [=] {
    Picture picture{size, std::vector<Npp8u>(1UL * channels * size.width * size.height), channels};
    CHECK(cudaMemcpy(picture.samples.data(), from, picture.samples.size(), cudaMemcpyDeviceToHost));
    return picture;
  };
}

// ImageMagick's weights, out to three sigmas.
std::vector<float> blur_taps(int sigma) {
  std::vector<float> taps;
  double sum = 0;
  for (int x = -3 * sigma; x <= 3 * sigma; ++x) {
    double weight = 0;
    for (const double at : {x - 1.0 / 3, 1.0 * x, x + 1.0 / 3})
      weight += std::exp(-at * at / (2 * sigma * sigma));
    taps.push_back(weight);
    sum += weight;
  }
  for (float& tap : taps) tap /= sum;
  return taps;
}

// NPP's only antialiasing Lanczos takes one plane. Splitting and joining them is not timed.
Work lanczos_quarter(const Picture& in, const Npp8u* source, NppStreamContext stream) {
  const NppiSize from = in.size;
  const NppiSize to{from.width / 4, from.height / 4};
  std::vector<Npp8u*> large;
  std::vector<Npp8u*> small;
  for (int c = 0; c < 3; ++c) {
    large.push_back(scratch(1UL * from.width * from.height));
    small.push_back(scratch(1UL * to.width * to.height));
  }
  CHECK(nppiCopy_8u_C3P3R_Ctx(source, in.step(), large.data(), from.width, from, stream));
  int bytes = 0;
  CHECK(nppiResizeAdvancedGetBufferHostSize_8u_C1R(from, to, &bytes, NPPI_INTER_LANCZOS3_ADVANCED));
  Npp8u* buffer = scratch(bytes);
  Npp8u* joined = scratch(3UL * to.width * to.height);
  return {[=] {
            for (int c = 0; c < 3; ++c) {
              CHECK(nppiResizeSqrPixel_8u_C1R_Advanced_Ctx(
                  large[c], from, from.width, {0, 0, from.width, from.height}, small[c], to.width,
                  {0, 0, to.width, to.height}, 0.25, 0.25, buffer, NPPI_INTER_LANCZOS3_ADVANCED,
                  stream));
            }
          },
          [=] {
            CHECK(nppiCopy_8u_P3C3R_Ctx(small.data(), to.width, joined, 3 * to.width, to, stream));
            return download(to, joined)();
          }};
}

// The result is the picture that the counts equalize, so that they can be checked.
Work histogram(const Picture& in, const Npp8u* source, NppStreamContext stream) {
  auto* counts = reinterpret_cast<Npp32s*>(scratch(3 * 256 * sizeof(Npp32s)));
  std::size_t bytes = 0;
  int levels[3] = {257, 257, 257};
  CHECK(nppiHistogramEvenGetBufferSize_8u_C3R_Ctx(in.size, levels, &bytes, stream));
  return {[=, size = in.size, step = in.step(), buffer = scratch(bytes)]() mutable {
            Npp32s* each[3] = {counts, counts + 256, counts + 512};
            Npp32s lower[3] = {0, 0, 0};
            Npp32s upper[3] = {256, 256, 256};
            CHECK(nppiHistogramEven_8u_C3R_Ctx(source, step, size, each, levels, lower, upper,
                                               buffer, stream));
          },
          [=] {
            Npp32s above_black[3][256];
            CHECK(cudaMemcpy(above_black, counts, sizeof above_black, cudaMemcpyDeviceToHost));
            for (auto& own : above_black) {
              own[0] = 0;
              std::partial_sum(own, own + 256, own);
            }
            Picture out = in;
            for (std::size_t i = 0; i < out.samples.size(); ++i) {
              const Npp32s* own = above_black[i % 3];
              out.samples[i] = std::lround(255.0 * own[in.samples[i]] / own[255]);
            }
            return out;
          }};
}

Work make_work(const std::string& name, const Picture& in) {
  const NppStreamContext stream = default_stream();
  const NppiSize size = in.size;
  const int step = in.step();
  const std::size_t bytes = in.samples.size();
  const Npp8u* source = on_device(in.samples);
  Npp8u* between = scratch(bytes);
  Npp8u* out = scratch(bytes);
  const auto filter = [=](const Npp8u* from, Npp8u* to, const float* taps, NppiSize shape) {
    CHECK(nppiFilterBorder32f_8u_C3R_Ctx(from, step, size, {0, 0}, to, step, size, taps, shape,
                                         {shape.width / 2, shape.height / 2}, NPP_BORDER_REPLICATE,
                                         stream));
  };
  const auto same_size = [&](std::function<void()> launch) {
    return Work{launch, download(size, out, in.channels)};
  };

  if (name == "copy")
    return same_size([=] { CHECK(cudaMemcpy(out, source, bytes, cudaMemcpyDeviceToDevice)); });
  if (name == "dilate") {
    return same_size([=, mask = on_device(std::vector<Npp8u>(15 * 15, 1))] {
      CHECK(nppiDilateBorder_8u_C1R_Ctx(source, step, size, {0, 0}, out, step, size, mask, {15, 15},
                                        {7, 7}, NPP_BORDER_REPLICATE, stream));
    });
  }
  if (name == "histogram") return histogram(in, source, stream);
  if (name == "lanczos") return lanczos_quarter(in, source, stream);
  if (name.rfind("blur", 0) == 0) {
    const std::vector<float> taps = blur_taps(std::stoi(name.substr(4)));
    const int count = taps.size();
    return same_size([=, weights = on_device(taps)] {
      filter(source, between, weights, {count, 1});
      filter(between, out, weights, {1, count});
    });
  }
  if (name.rfind("ramp", 0) == 0) {  // a square of 1, 2, 3 ..., which NPP takes in reverse
    const int side = std::stoi(name.substr(4));
    const int count = side * side;
    std::vector<float> taps;
    for (int i = count; i > 0; --i) taps.push_back(2.0F * i / (count * (count + 1)));
    return same_size([=, weights = on_device(taps)] {
      filter(source, out, weights, {side, side});
    });
  }
  if (name != "unsharp") throw std::runtime_error("unknown work " + name);
  int buffer_bytes = 0;
  CHECK(nppiFilterUnsharpGetBufferSize_8u_C3R(4, 1, &buffer_bytes));
  return same_size([=, buffer = scratch(buffer_bytes)] {
    CHECK(nppiFilterUnsharpBorder_8u_C3R_Ctx(source, step, {0, 0}, out, step, size, 4, 1, 1, 0,
                                             NPP_BORDER_REPLICATE, buffer, stream));
  });
}

Picture read_ppm(const char* path) {
  std::ifstream file(path, std::ios::binary);
  Picture picture;
  std::string word;
  file >> word;
  picture.channels = word == "P5" ? 1 : 3;
  file >> picture.size.width >> picture.size.height >> word;
  file.get();
  picture.samples.resize(1UL * picture.step() * picture.size.height);
  if (!file.read(reinterpret_cast<char*>(picture.samples.data()), picture.samples.size())) {
    throw std::runtime_error(std::string("cannot read ") + path);
  }
  return picture;
}

void write_ppm(const char* path, const Picture& picture) {
  std::ofstream file(path, std::ios::binary);
  file << (picture.channels == 1 ? "P5\n" : "P6\n") << picture.size.width << " "
       << picture.size.height << "\n255\n";
  file.write(reinterpret_cast<const char*>(picture.samples.data()), picture.samples.size());
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 5) throw std::runtime_error("usage: WORK RUNS INPUT.ppm OUTPUT.ppm");
    const Work work = make_work(argv[1], read_ppm(argv[3]));
    for (int run = -1; run < std::stoi(argv[2]); ++run) {  // the first warms up
      const auto start = std::chrono::steady_clock::now();
      work.launch();
      CHECK(cudaDeviceSynchronize());
      const std::chrono::duration<double, std::milli> time =
          std::chrono::steady_clock::now() - start;
      if (run >= 0) std::printf("%.4f\n", time.count());
    }
    write_ppm(argv[4], work.result());
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "time_npp: %s\n", error.what());
    return 1;
  }
}
