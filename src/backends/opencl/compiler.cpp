#include "backends/opencl/compiler.h"

#include "base/fail.h"
#include "base/text.h"
#include "core/cache.h"

namespace pixwind::opencl {
namespace {

// -w: some drivers print their warnings on stderr.
const char* build_options(const DeviceFacts& facts) {
  return facts.rounds_division ? "-cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt -w"
                               : "-cl-std=CL1.2 -w";
}

cl_int build_for(const Device& device, cl_program program) {
  cl_device_id id = device.id();
  return api().clBuildProgram(program, 1, &id, build_options(device.facts()), nullptr, nullptr);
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

std::string source_of(const DeviceFacts& facts, std::string_view name,
                      const std::string& definitions) {
  const auto file = [](std::string_view stem) {
    return fmt::format("#line 1 \"{}.cl\"\n{}", stem, kernel_source(stem));
  };
  return fmt::format("#define ON_GPU {:d}\n#define DRIVER_ROUNDS {:d}\n{}{}\n{}\n{}", facts.is_gpu,
                     facts.rounds_division, file("prelude"),
                     facts.rounds_division ? "" : file("rounding"), definitions, file(name));
}

}  // namespace

Owned<cl_program> compile(const Device& device, std::string_view name,
                          const std::string& definitions) {
  const std::string key = program_key(device.facts(), name, definitions);
  if (const std::optional<std::string> binary = cache::find("kernel", key)) {
    if (Owned<cl_program> program = from_binary(device, *binary)) return program;
  }

  const std::string source = source_of(device.facts(), name, definitions);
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

std::string program_key(const DeviceFacts& facts, std::string_view name,
                        const std::string& definitions) {
  return fmt::format("{}\n{}\n{}", facts.identity(), build_options(facts),
                     source_of(facts, name, definitions));
}

}  // namespace pixwind::opencl
