#include "backends/opencl/discovery.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/text.h"

namespace pixwind::opencl {
namespace {

constexpr cl_uint kNvidiaVendorId = 0x10de;

template <class T>
T device_value(cl_device_id device, cl_device_info key) {
  T value{};
  api().clGetDeviceInfo(device, key, sizeof value, &value, nullptr);
  return value;
}

template <class Query, class Handle>
std::string info_text(Query query, Handle handle, cl_uint key) {
  std::size_t size = 0;
  if (query(handle, key, 0, nullptr, &size) != CL_SUCCESS) return {};
  std::vector<char> text(size + 1);
  query(handle, key, size, text.data(), nullptr);
  return std::string(trim(text.data()));
}

// No kernel's group has more rows than a sixteenth of its items.
int group_items_of(cl_device_id device) {
  const auto sides =
      device_value<std::array<std::size_t, 16>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  return static_cast<int>(
      std::bit_floor(std::min({device_value<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                               sides[0], 16 * sides[1], std::size_t{kMostGroupItems}})));
}

std::string lack_of(cl_device_id device, cl_device_fp_config arithmetic) {
  if (device_value<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) == CL_FALSE)
    return "its driver has no compiler";
  if (device_value<cl_bool>(device, CL_DEVICE_ENDIAN_LITTLE) == CL_FALSE) return "it is big-endian";
  if ((arithmetic & CL_FP_ROUND_TO_NEAREST) == 0) return "it does not round to the nearest float";
  if ((arithmetic & CL_FP_INF_NAN) == 0) return "it has no infinities or NaN";
  if ((arithmetic & CL_FP_DENORM) == 0) return "its driver may flush denormal floats to zero";
  if (group_items_of(device) < kLeastGroupItems)
    return fmt::format("its work-groups have fewer than {} items", kLeastGroupItems);
  return "";
}

DeviceFacts facts_of(cl_platform_id platform, cl_device_id device) {
  const auto bytes = [&](cl_device_info key) {
    return static_cast<std::int64_t>(device_value<cl_ulong>(device, key));
  };
  const auto type = device_value<cl_device_type>(device, CL_DEVICE_TYPE);
  const std::string platform_name = info_text(api().clGetPlatformInfo, platform, CL_PLATFORM_NAME);
  const auto arithmetic = device_value<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  return {
      .name = info_text(api().clGetDeviceInfo, device, CL_DEVICE_NAME),
      .platform = platform_name,
      .driver = info_text(api().clGetDeviceInfo, device, CL_DRIVER_VERSION),
      .is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0,
      .compute_units = static_cast<int>(device_value<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS)),
      .memory_bytes = bytes(CL_DEVICE_GLOBAL_MEM_SIZE),
      .largest_allocation_bytes = bytes(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .local_memory_bytes = bytes(CL_DEVICE_LOCAL_MEM_SIZE),
      .group_items = group_items_of(device),
      .unusable_because = lack_of(device, arithmetic),
      .rounds_division = (arithmetic & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
      .is_nvidia = device_value<cl_uint>(device, CL_DEVICE_VENDOR_ID) == kNvidiaVendorId,
      .shares_memory = device_value<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
      .imports_descriptors = info_text(api().clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS)
                                 .find("cl_khr_external_memory_opaque_fd") != std::string::npos,
  };
}

struct Found {
  std::vector<cl_device_id> ids;
  std::vector<DeviceFacts> facts;
};

// A platform that fails to answer has no devices for us: that is how "no driver" is reported too.
Found discover() {
  cl_uint count = 0;
  if (!has_loader() || api().clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<cl_platform_id> platforms(count);
  if (api().clGetPlatformIDs(count, platforms.data(), nullptr) != CL_SUCCESS) return {};

  Found found;
  const auto better = [](const DeviceFacts& a, const DeviceFacts& b) {
    return std::tuple(a.is_usable(), a.is_gpu, a.compute_units) >
           std::tuple(b.is_usable(), b.is_gpu, b.compute_units);
  };
  for (cl_platform_id platform : platforms) {
    const auto list = [&](cl_uint size, cl_device_id* ids) {
      return api().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, size, ids, &count) == CL_SUCCESS;
    };
    std::vector<cl_device_id> ids(list(0, nullptr) ? count : 0);
    if (ids.empty() || !list(count, ids.data())) continue;
    for (cl_device_id id : ids) {
      const DeviceFacts facts = facts_of(platform, id);
      const auto place = std::upper_bound(found.facts.begin(), found.facts.end(), facts, better);
      found.ids.insert(found.ids.begin() + (place - found.facts.begin()), id);
      found.facts.insert(place, facts);
    }
  }
  return found;
}

const Found& discovered() {
  static const Found found = discover();
  return found;
}

}  // namespace

const std::vector<DeviceFacts>& devices() {
  static const std::vector<DeviceFacts> none;
  return was_forked() ? none : discovered().facts;
}

cl_device_id device_id(int index) {
  return discovered().ids.at(index);
}

}  // namespace pixwind::opencl
