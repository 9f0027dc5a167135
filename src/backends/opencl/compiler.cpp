#include "backends/opencl/compiler.h"

#include <cmath>

#include "backends/opencl/queue.h"
#include "base/fail.h"
#include "base/text.h"
#include "core/cache.h"
#include "plan/random.h"
#include "plan/samples.h"

namespace pixwind::opencl {
namespace {

// -w: some drivers print their warnings on stderr.
constexpr const char* kBuildOptions = "-cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt -w";

cl_int build_for(const Device& device, cl_program program) {
  cl_device_id id = device.id();
  return api().clBuildProgram(program, 1, &id, kBuildOptions, nullptr, nullptr);
}

// Null if the driver no longer takes it.
Owned<cl_program> from_binary(const Device& device, const std::string& binary) {
  cl_device_id id = device.id();
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  cl_int status = CL_SUCCESS;
  Owned<cl_program> program(
      api().clCreateProgramWithBinary(device.context(), 1, &id, &size, &bytes, nullptr, &status));
  if (status != CL_SUCCESS || build_for(device, program.get()) != CL_SUCCESS) program.reset();
  return program;
}

// Empty if the driver gives none.
std::string binary_of(cl_program program) {
  std::size_t size = 0;
  api().clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string binary(size, '\0');
  char* bytes = binary.data();
  const cl_int status =
      api().clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr);
  return status == CL_SUCCESS ? binary : "";
}

std::string build_log(const Device& device, cl_program program) {
  std::size_t size = 0;
  api().clGetProgramBuildInfo(program, device.id(), CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::vector<char> log(size + 1);
  api().clGetProgramBuildInfo(program, device.id(), CL_PROGRAM_BUILD_LOG, size, log.data(),
                              nullptr);
  return std::string(trim(log.data()));
}

std::string source_of(const Device& device, std::string_view name, const std::string& definitions) {
  return fmt::format("#define ON_GPU {:d}\n#line 1 \"prelude.cl\"\n{}\n{}\n#line 1 \"{}.cl\"\n{}",
                     device.facts().is_gpu, kernel_source("prelude"), definitions, name,
                     kernel_source(name));
}

std::string cache_key(const Device& device, const std::string& source) {
  return fmt::format("{}\n{}\n{}", device.facts().identity(), kBuildOptions, source);
}

}  // namespace

Owned<cl_program> compile(const Device& device, std::string_view name,
                          const std::string& definitions) {
  const std::string source = source_of(device, name, definitions);
  const std::string key = cache_key(device, source);
  if (const std::optional<std::string> binary = cache::find("kernel", key)) {
    if (Owned<cl_program> program = from_binary(device, *binary)) return program;
  }

  const char* text = source.c_str();
  cl_int status = CL_SUCCESS;
  Owned<cl_program> program(
      api().clCreateProgramWithSource(device.context(), 1, &text, nullptr, &status));
  check(status, "create a program");
  status = build_for(device, program.get());
  if (status != CL_SUCCESS) {
    fail(ErrorCode::Device, "OpenCL could not build {}.cl for {} (status {}):\n{}", name,
         device.facts().name, status, build_log(device, program.get()));
  }
  // Some drivers take long to give a binary, so it is asked for only if it can be kept.
  if (cache::is_writable()) {
    const std::string binary = binary_of(program.get());
    if (!binary.empty()) cache::store("kernel", key, binary);
  }
  return program;
}

void check_arithmetic(Device& device) {
  const std::string key = cache_key(device, source_of(device, "self_test", ""));
  if (cache::find("trusted", key)) return;

  constexpr int kTrials = 4096;
  constexpr std::array kOperations{"fma", "a multiply and an add", "division", "sqrt", "rounding"};
  std::vector<float> operands(3 * kTrials);
  for (int i = 0; i < std::ssize(operands); ++i) {
    operands[i] = 0.001F + 300 * plan::random_unit(plan::RowKeys(1, 0), i);
  }
  std::vector<float> got(kOperations.size() * kTrials);
  const std::shared_ptr<Memory> in = device.copy_of(operands);
  const std::shared_ptr<Memory> out = device.copy_of(got);
  const std::shared_ptr<Queue> queue = device.borrow_queue();
  queue->launch(device.kernel("self_test", ""), Arguments().add(out).add(in), {kTrials / 64, 1},
                {64, 1});
  queue->read(*out, got.data(), got.size() * sizeof(float));

  for (std::size_t i = 0; i < kTrials; ++i) {
    const float a = operands[3 * i];
    const float b = operands[3 * i + 1];
    const float c = operands[3 * i + 2];
    std::byte rounded{};
    plan::store_sample(&rounded, SampleType::U8, 0, a - 20);
    const std::array want{std::fma(a, b, -c), a * b - c, a / b, std::sqrt(c),
                          static_cast<float>(rounded)};
    for (std::size_t k = 0; k < want.size(); ++k) {
      if (got[want.size() * i + k] == want[k]) continue;
      fail(ErrorCode::Device, "{} fails the self-test of {}, so its pixels would differ",
           device.facts().name, kOperations[k]);
    }
  }
  cache::store("trusted", key, "");
}

}  // namespace pixwind::opencl
