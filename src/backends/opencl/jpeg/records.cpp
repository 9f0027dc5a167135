#include "backends/opencl/jpeg/records.h"

#include <fmt/core.h>

#include "jpeg/dct.h"

namespace pixwind::opencl {
namespace {

template <class Numbers>
std::string initialiser_of(const Numbers& numbers) {
  std::string text = "{";
  for (const int number : numbers) text += fmt::format("{},", number);
  return text + "}";
}

std::string dct_definitions(int side) {
  const auto matrix = jpeg::DctMatrix::of_side(side);
  std::string rows;
  for (const auto& row : matrix.half) rows += initialiser_of(row) + ",";
  return fmt::format(
      "#define SIDE {}\n#define EXTRA_BITS {}\n#define HALF_MATRIX {{{}}}\n#define ZIGZAG {}\n"
      "#define LARGEST_NORM {}\n#define IDCT_RANGE {}\n#define FAST_DCT_RANGE {}\n",
      side, matrix.extra_bits, rows, initialiser_of(jpeg::kZigzag), jpeg::kLargestBlockNorm,
      jpeg::kIdctRange, jpeg::kFastDctRange);
}

}  // namespace

uint SharedPictures::add(const Layout& picture) {
  const std::size_t stride = padded_stride_bytes(picture);
  return pictures_.emplace_back(picture, bytes_.take(stride * picture.height, stride)).second;
}

Band SharedPictures::band(std::size_t index) const {
  const auto& [picture, start] = pictures_[index];
  Band whole = band_in(memory_, picture, {0, picture.height});
  whole.device_first_row = -static_cast<int>(start / whole.view.stride_bytes);
  return whole;
}

cl_kernel jpeg_kernel(Device& device, std::string_view file, const char* entry, int group_items,
                      int dct_side) {
  std::string before = dct_definitions(dct_side);
  for (const char* shared : {"jpeg/records", "jpeg/groups", "jpeg/symbols"}) {
    before += fmt::format("#line 1 \"{}.cl\"\n{}", shared, kernel_source(shared));
  }
  return device.kernel(fmt::format("jpeg/{}", file), before, group_items, entry);
}

void launch_for_each(Queue& queue, cl_kernel kernel, const Arguments& arguments, std::size_t items,
                     std::size_t pictures, int group_items) {
  const auto groups = static_cast<int>(ceil_div(items, group_items));
  queue.launch(kernel, arguments, {groups, static_cast<int>(pictures)}, {group_items, 1});
}

}  // namespace pixwind::opencl
