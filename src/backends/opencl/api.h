#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

/// The OpenCL loader, opened at run time so that pixwind also runs where there is none.
namespace pixwind::opencl {

#define PIXWIND_OPENCL_FUNCTIONS(X) \
  X(clBuildProgram)                 \
  X(clCreateBuffer)                 \
  X(clCreateCommandQueue)           \
  X(clCreateContext)                \
  X(clCreateKernel)                 \
  X(clCreateProgramWithBinary)      \
  X(clCreateProgramWithSource)      \
  X(clEnqueueCopyBuffer)            \
  X(clEnqueueFillBuffer)            \
  X(clEnqueueMarkerWithWaitList)    \
  X(clGetEventInfo)                 \
  X(clReleaseEvent)                 \
  X(clEnqueueMapBuffer)             \
  X(clEnqueueUnmapMemObject)        \
  X(clFlush)                        \
  X(clGetProgramInfo)               \
  X(clEnqueueNDRangeKernel)         \
  X(clEnqueueReadBuffer)            \
  X(clEnqueueReadBufferRect)        \
  X(clEnqueueWriteBuffer)           \
  X(clEnqueueWriteBufferRect)       \
  X(clFinish)                       \
  X(clGetDeviceIDs)                 \
  X(clGetDeviceInfo)                \
  X(clGetKernelWorkGroupInfo)       \
  X(clGetPlatformIDs)               \
  X(clGetPlatformInfo)              \
  X(clGetProgramBuildInfo)          \
  X(clReleaseCommandQueue)          \
  X(clReleaseContext)               \
  X(clReleaseKernel)                \
  X(clReleaseMemObject)             \
  X(clReleaseProgram)               \
  X(clSetKernelArg)

struct Api {
#define PIXWIND_DECLARE(name) \
  decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  PIXWIND_OPENCL_FUNCTIONS(PIXWIND_DECLARE)
#undef PIXWIND_DECLARE
};

/// Whether the loader is installed. api() may be called only if it is.
bool has_loader();
const Api& api();

/// A function that not every loader has, or null.
void* find_optional_function(const char* name);

/// For a process that finds no device: the likely cause, and its cure.
std::string why_no_device();

/// Whether this process was forked from one that had opened the loader. Drivers hang there.
bool was_forked();

/// Throws ErrorCode::Device, naming `action` and the status, unless the status is success.
void check(cl_int status, std::string_view action);

struct Release {
  void operator()(cl_command_queue queue) const { api().clReleaseCommandQueue(queue); }
  void operator()(cl_context context) const { api().clReleaseContext(context); }
  void operator()(cl_event event) const { api().clReleaseEvent(event); }
  void operator()(cl_kernel kernel) const { api().clReleaseKernel(kernel); }
  void operator()(cl_mem memory) const { api().clReleaseMemObject(memory); }
  void operator()(cl_program program) const { api().clReleaseProgram(program); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

}  // namespace pixwind::opencl
