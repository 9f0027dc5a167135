// A stand-in for libOpenCL.so.1 that passes every call on to the real loader, but makes its device
// look like a GPU of NVIDIA's, with memory of its own. The environment makes it misbehave:
//
//   STANDIN_FAIL=clFinish:3    that function fails from its third call on
//   STANDIN_FAIL=clFinish:3:1  the same, but only once
//   STANDIN_WRONG=1            blocking reads come back with a bit changed
//   STANDIN_LARGEST=BYTES      the largest allocation
//   STANDIN_DRIVER=TEXT        the driver's version
//   STANDIN_AS_IT_IS=1         the device stays a CPU that shares the host's memory
//   STANDIN_VENDOR=ID          the vendor's number
//   STANDIN_ARITHMETIC=BITS    what it claims of its floats; it refuses options past that
//   STANDIN_ITEMS=COUNT        the largest work-group of every kernel
//   STANDIN_LOCAL=FACTOR       kernels take so many times their local memory, of 32 KiB; one that
//                              has too little is launched without an error, and does nothing
//   STANDIN_OPTIONS=TEXT       more options for the compiler
//   STANDIN_EDIT='OLD=>NEW'    a replacement throughout each program's source
//   STANDIN_LOG=FILE           gets the name of each call

#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <tuple>

#include "backends/opencl/api.h"

namespace {

template <class Function>
Function* real(const char* name) {
  static void* const loader = dlopen(REAL_LOADER, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
  return reinterpret_cast<Function*>(dlsym(loader, name));
}

bool fails(const std::string& name) {
  if (const char* log = std::getenv("STANDIN_LOG")) {
    static std::FILE* const file = std::fopen(log, "a");
    std::fprintf(file, "%s\n", name.c_str());
    std::fflush(file);
  }
  static std::atomic<int> calls;
  const char* failing = std::getenv("STANDIN_FAIL");
  if (failing == nullptr || !std::string(failing).starts_with(name + ":")) return false;
  char* rest = nullptr;
  const long failures_before = ++calls - std::strtol(failing + name.size() + 1, &rest, 10);
  return failures_before >= 0 && (*rest != ':' || failures_before < std::atoi(rest + 1));
}

constexpr cl_ulong kLocalBytes = 32 << 10;

std::optional<cl_ulong> number(const char* variable) {
  const char* given = std::getenv(variable);
  return given != nullptr ? std::optional<cl_ulong>(std::atoll(given)) : std::nullopt;
}

cl_ulong largest_allocation() {
  return number("STANDIN_LARGEST").value_or(1 << 28);
}

// The last argument of a call that makes something is its status.
template <class Result, class... Arguments>
Result pass_on(const char* name, Arguments... arguments) {
  if (!fails(name)) return real<Result(Arguments...)>(name)(arguments...);
  if constexpr (std::is_pointer_v<Result>) {
    *std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...)) = CL_OUT_OF_RESOURCES;
    return nullptr;
  } else {
    return CL_OUT_OF_RESOURCES;
  }
}

}  // namespace

// The functions that pixwind loads and that need no case of their own get their parameters from the
// declarations in cl.h, through an indirect symbol.
template <class Function, const char* kName>
struct Forwarder;

template <class Result, class... Arguments, const char* kName>
struct Forwarder<Result(Arguments...), kName> {
  static Result call(Arguments... arguments) { return pass_on<Result>(kName, arguments...); }
};

namespace {

cl_int device_info(cl_device_id device, cl_device_info key, size_t size, void* value,
                   size_t* needed) {
  const auto answer = [&](const void* bytes, std::size_t count) {
    if (value != nullptr) std::memcpy(value, bytes, count);
    if (needed != nullptr) *needed = count;
    return CL_SUCCESS;
  };
  const cl_device_type gpu = CL_DEVICE_TYPE_GPU;
  const cl_bool no = CL_FALSE;
  const cl_ulong largest = largest_allocation();
  const bool disguised = std::getenv("STANDIN_AS_IT_IS") == nullptr;
  const char* driver = std::getenv("STANDIN_DRIVER");
  if (key == CL_DEVICE_TYPE && disguised) return answer(&gpu, sizeof gpu);
  if (key == CL_DEVICE_HOST_UNIFIED_MEMORY && disguised) return answer(&no, sizeof no);
  const auto vendor = static_cast<cl_uint>(number("STANDIN_VENDOR").value_or(0x10de));
  if (key == CL_DEVICE_VENDOR_ID && disguised) return answer(&vendor, sizeof vendor);
  if (const auto bits = number("STANDIN_ARITHMETIC"); bits && key == CL_DEVICE_SINGLE_FP_CONFIG)
    return answer(&*bits, sizeof *bits);
  if (key == CL_DEVICE_LOCAL_MEM_SIZE && number("STANDIN_LOCAL"))
    return answer(&kLocalBytes, sizeof kLocalBytes);
  if (key == CL_DEVICE_MAX_MEM_ALLOC_SIZE) return answer(&largest, sizeof largest);
  if (key == CL_DRIVER_VERSION && driver != nullptr) return answer(driver, std::strlen(driver) + 1);
  return pass_on<cl_int>("clGetDeviceInfo", device, key, size, value, needed);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                     cl_int* status) {
  if (size <= largest_allocation())
    return pass_on<cl_mem>("clCreateBuffer", context, flags, size, host, status);
  *status = CL_INVALID_BUFFER_SIZE;
  return nullptr;
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                   size_t size, void* to, cl_uint waits, const cl_event* events, cl_event* event) {
  const auto status = pass_on<cl_int>("clEnqueueReadBuffer", queue, buffer, blocking, offset, size,
                                      to, waits, events, event);
  if (blocking == CL_TRUE && std::getenv("STANDIN_WRONG") != nullptr) *static_cast<char*>(to) ^= 1;
  return status;
}

cl_int kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info key,
                   size_t size, void* value, size_t* needed) {
  const auto status =
      pass_on<cl_int>("clGetKernelWorkGroupInfo", kernel, device, key, size, value, needed);
  if (const auto items = number("STANDIN_ITEMS"); items && key == CL_KERNEL_WORK_GROUP_SIZE)
    *static_cast<size_t*>(value) = *items;
  if (key == CL_KERNEL_LOCAL_MEM_SIZE)
    *static_cast<cl_ulong*>(value) *= number("STANDIN_LOCAL").value_or(1);
  return status;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint waits, const cl_event* events,
              cl_event* event) {
  if (local[0] * local[1] > number("STANDIN_ITEMS").value_or(SIZE_MAX))
    return CL_INVALID_WORK_GROUP_SIZE;
  if (number("STANDIN_LOCAL")) {
    cl_ulong bytes = 0;
    kernel_info(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
    if (bytes > kLocalBytes) return CL_SUCCESS;
  }
  return pass_on<cl_int>("clEnqueueNDRangeKernel", queue, kernel, dimensions, offset, global, local,
                         waits, events, event);
}

// pixwind gives each program as one string.
cl_program create_program(cl_context context, cl_uint count, const char** texts,
                          const size_t* lengths, cl_int* status) {
  std::string source = texts[0];
  if (const char* given = std::getenv("STANDIN_EDIT")) {
    const std::string_view edit = given;
    const std::string_view from = edit.substr(0, edit.find("=>"));
    const std::string_view to = edit.substr(from.size() + 2);
    for (std::size_t at = 0; (at = source.find(from, at)) != std::string::npos; at += to.size())
      source.replace(at, from.size(), to);
  }
  const char* text = source.c_str();
  return pass_on<cl_program>("clCreateProgramWithSource", context, count, &text, lengths, status);
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                     void* data) {
  const auto bits = number("STANDIN_ARITHMETIC");
  if (bits && (*bits & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) == 0 &&
      std::strstr(options, "correctly-rounded") != nullptr) {
    return CL_INVALID_BUILD_OPTIONS;
  }
  std::string all = options;
  if (const char* more = std::getenv("STANDIN_OPTIONS")) all.append(" ").append(more);
  return pass_on<cl_int>("clBuildProgram", program, count, devices, all.c_str(), notify, data);
}

void* special_case(std::string_view name) {
  if (name == "clGetKernelWorkGroupInfo") return reinterpret_cast<void*>(kernel_info);
  if (name == "clEnqueueNDRangeKernel") return reinterpret_cast<void*>(launch);
  if (name == "clCreateProgramWithSource") return reinterpret_cast<void*>(create_program);
  if (name == "clBuildProgram") return reinterpret_cast<void*>(build_program);
  if (name == "clGetDeviceInfo") return reinterpret_cast<void*>(device_info);
  if (name == "clCreateBuffer") return reinterpret_cast<void*>(create_buffer);
  if (name == "clEnqueueReadBuffer") return reinterpret_cast<void*>(read_buffer);
  return nullptr;
}

}  // namespace

#define STANDIN_EXPORT(name)                                                              \
  constexpr char name##_text[] = #name;                                                   \
  extern "C" void* resolve_##name() {                                                     \
    void* special = special_case(#name);                                                  \
    return special != nullptr                                                             \
               ? special                                                                  \
               : reinterpret_cast<void*>(Forwarder<decltype(::name), name##_text>::call); \
  }                                                                                       \
  asm(".globl " #name "\n.type " #name ", %gnu_indirect_function\n.set " #name            \
      ", "                                                                                \
      "resolve_" #name);
PIXWIND_OPENCL_FUNCTIONS(STANDIN_EXPORT)
