#include "codecs/jxl/library.h"

#include "core/parallel.h"

namespace pixwind::codecs {

JxlParallelRetCode run_jxl_tasks(void* threads, void* tasks, JxlParallelRunInit start,
                                 JxlParallelRunFunction task, std::uint32_t first,
                                 std::uint32_t end) noexcept {
  const int count = *static_cast<const int*>(threads);
  if (const JxlParallelRetCode fault = start(tasks, count); fault != 0) return fault;
  try {
    parallel_for(static_cast<int>(end - first), count,
                 [&](int index, int slot) { task(tasks, first + index, slot); });
    return 0;
  } catch (...) {
    return JXL_PARALLEL_RET_RUNNER_ERROR;
  }
}

JxlPixelFormat jxl_pixel_format(const ImageView& pixels) {
  const SampleType type = pixels.layout.type;
  return {static_cast<std::uint32_t>(pixels.layout.channels),
          type == SampleType::U8    ? JXL_TYPE_UINT8
          : type == SampleType::U16 ? JXL_TYPE_UINT16
                                    : JXL_TYPE_FLOAT,
          JXL_NATIVE_ENDIAN, static_cast<std::size_t>(pixels.stride_bytes)};
}

}  // namespace pixwind::codecs
