#include "backends/tensor_packing.h"

#include "core/buffer.h"
#include "core/parallel.h"

namespace pixwind {
namespace {

template <class Element>
void pack_item(const Band& pictures, const TensorPacking& packing, std::size_t index,
               Element* tensor) {
  const auto [slot, is_mirrored] = packing.items[index];
  const std::ptrdiff_t pixels = std::ptrdiff_t{packing.width} * packing.height;
  const std::ptrdiff_t channel_step = packing.is_planar ? pixels : 1;
  const std::ptrdiff_t pixel_step = packing.is_planar ? 1 : 3;
  const int from_step = is_mirrored != 0 ? -3 : 3;
  Element* to = tensor + index * 3 * pixels;
  for (int y = 0; y < packing.height; ++y) {
    const auto* row =
        reinterpret_cast<const std::uint8_t*>(pictures.view.row(slot * packing.height + y));
    int from = is_mirrored != 0 ? 3 * (packing.width - 1) : 0;
    for (int x = packing.width; x > 0; --x, from += from_step, to += pixel_step) {
      to[0] = static_cast<Element>(packing.tables[0][row[from]]);
      to[channel_step] = static_cast<Element>(packing.tables[1][row[from + 1]]);
      to[2 * channel_step] = static_cast<Element>(packing.tables[2][row[from + 2]]);
    }
  }
}

}  // namespace

TensorMemory allocate_on_host(const TensorPacking& packing) {
  const auto buffer = std::make_shared<Buffer>(packing.bytes());
  return {{buffer, buffer->data()}};
}

TensorMemory pack_on_host(const Band& pictures, const TensorPacking& packing, int threads) {
  TensorMemory tensor = allocate_on_host(packing);
  parallel_for(static_cast<int>(packing.items.size()), threads, [&](int index, int /*slot*/) {
    void* const data = tensor.data.get();
    if (packing.element_bytes == 1)
      pack_item(pictures, packing, index, static_cast<std::uint8_t*>(data));
    if (packing.element_bytes == 2)
      pack_item(pictures, packing, index, static_cast<std::uint16_t*>(data));
    if (packing.element_bytes == 4)
      pack_item(pictures, packing, index, static_cast<std::uint32_t*>(data));
  });
  return tensor;
}

}  // namespace pixwind
