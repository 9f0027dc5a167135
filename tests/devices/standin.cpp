// A stand-in for libOpenCL.so.1 that passes every call on to the real loader, but makes its device
// look like a GPU with memory of its own. The environment makes it misbehave:
//
//   STANDIN_FAIL=clFinish:3    that function fails from its third call on
//   STANDIN_FAIL=clFinish:3:1  the same, but only once
//   STANDIN_WRONG=1            blocking reads come back with a bit changed
//   STANDIN_LARGEST=BYTES      the largest allocation
//   STANDIN_DRIVER=TEXT        the driver's version
//   STANDIN_AS_IT_IS=1         the device stays a CPU that shares the host's memory
//   STANDIN_LOG=FILE           gets the name of each call

#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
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

cl_ulong largest_allocation() {
  const char* given = std::getenv("STANDIN_LARGEST");
  return given != nullptr ? std::atoll(given) : 1 << 28;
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

void* special_case(std::string_view name) {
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
