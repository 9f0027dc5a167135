#include "backends/opencl/api.h"

#include <atomic>
#include <optional>

#include "base/fail.h"
#include "platform/gpu_signs.h"
#include "platform/system.h"

namespace pixwind::opencl {
namespace {

std::atomic<int> loading_process;

// Another loader that the process finds first, such as conda's, looks for drivers only in its own
// prefix.
constexpr const char* kSystemLoaders[] = {"/usr/lib/*-linux-gnu/libOpenCL.so.1",
                                          "/usr/lib64/libOpenCL.so.1", "/usr/lib/libOpenCL.so.1"};
constexpr const char* kSystemDrivers = "/etc/OpenCL/vendors/*.icd";

bool has_platform(void* library) {
  const auto list = reinterpret_cast<decltype(&clGetPlatformIDs)>(
      system::find_symbol(library, "clGetPlatformIDs"));
  cl_uint count = 0;
  if (list != nullptr) system::keeping_driver_list([&] { list(0, nullptr, &count); });
  return count > 0;
}

void* loader() {
  static void* const library = [] {
    loading_process = system::process_id();
    void* const first = system::open_library("libOpenCL.so.1");
    if (first == nullptr || has_platform(first)) return first;
    for (const char* pattern : kSystemLoaders) {
      for (const std::string& path : system::matching_paths(pattern)) {
        void* const other = system::open_library(path.c_str());
        if (other != nullptr && has_platform(other)) return other;
      }
    }
    return first;
  }();
  return library;
}

std::optional<Api> load_api() {
  void* const library = loader();
  if (library == nullptr) return std::nullopt;
  Api functions;
  bool complete = true;
  const auto find = [&]<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(system::find_symbol(library, name));
    complete = complete && function != nullptr;
  };
#define PIXWIND_FIND(name) find(functions.name, #name);
  PIXWIND_OPENCL_FUNCTIONS(PIXWIND_FIND)
#undef PIXWIND_FIND
  return complete ? std::optional(functions) : std::nullopt;
}

const std::optional<Api>& loaded_api() {
  static const std::optional<Api> functions = load_api();
  return functions;
}

std::string_view status_text(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE: return "the device is not available";
    case CL_COMPILER_NOT_AVAILABLE: return "the driver has no compiler";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "the device is out of memory";
    case CL_OUT_OF_RESOURCES: return "the device is out of resources";
    case CL_OUT_OF_HOST_MEMORY: return "the host is out of memory";
    case CL_INVALID_BUFFER_SIZE: return "the buffer is too large for the device";
    case CL_INVALID_WORK_GROUP_SIZE: return "the work-group is too large for the device";
    default: return "the driver refused";
  }
}

}  // namespace

bool was_forked() {
  return loading_process != 0 && loading_process != system::process_id();
}

bool has_loader() {
  return loaded_api().has_value();
}

void* find_optional_function(const char* name) {
  return system::find_symbol(loader(), name);
}

std::string why_no_device() {
  if (!has_loader()) return "libOpenCL.so.1 is not installed";
  if (system::environment("OCL_ICD_VENDORS") || system::matching_paths(kSystemDrivers).empty())
    return "no driver reports one";
  return "no driver reports one, though /etc/OpenCL/vendors names some; a loader such as conda's "
         "does not look there "
         "unless OCL_ICD_VENDORS=/etc/OpenCL/vendors is set, or the package ocl-icd-system is "
         "installed";
}

const Api& api() {
  return *loaded_api();
}

void check(cl_int status, std::string_view action) {
  if (status == CL_SUCCESS) return;
  fail(ErrorCode::Device, "OpenCL could not {}: {} (status {})", action, status_text(status),
       status);
}

}  // namespace pixwind::opencl
