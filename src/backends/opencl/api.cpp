#include "backends/opencl/api.h"

#include <atomic>
#include <optional>

#include "base/fail.h"
#include "platform/system.h"

namespace pixwind::opencl {
namespace {

std::atomic<int> loading_process;

std::optional<Api> load_api() {
  loading_process = system::process_id();
  void* library = system::open_library("libOpenCL.so.1");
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

const Api& api() {
  return *loaded_api();
}

void check(cl_int status, std::string_view action) {
  if (status == CL_SUCCESS) return;
  fail(ErrorCode::Device, "OpenCL could not {}: {} (status {})", action, status_text(status),
       status);
}

}  // namespace pixwind::opencl
