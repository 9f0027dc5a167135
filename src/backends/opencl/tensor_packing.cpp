#include "backends/opencl/tensor_packing.h"

#include "backends/opencl/queue.h"

namespace pixwind::opencl {

TensorMemory pack_tensor(Device& device, CudaMemory* cuda, const Band& pictures,
                         const TensorPacking& packing) {
  constexpr std::size_t kMostItemsInLaunch = 65535;  // of NVIDIA's second dimension
  if (packing.items.size() > kMostItemsInLaunch)
    check(CL_INVALID_GLOBAL_WORK_SIZE, "pack so many pictures");
  const auto [kernel, group_items] = device.with_fitting_groups([&](int most_items) {
    return std::pair(device.kernel("tensor_packing", "", most_items), most_items);
  });
  const CudaMemory::Loan loan =
      cuda != nullptr ? cuda->borrow(packing.bytes()) : CudaMemory::Loan{};
  const auto items = device.table(packing.items);
  const auto tables = device.table(std::vector(packing.tables.begin(), packing.tables.end()));

  const std::shared_ptr<Queue> queue = device.borrow_queue();
  const std::shared_ptr<Memory> scratch =
      cuda != nullptr ? nullptr : queue->scratch(packing.bytes());
  Arguments arguments = Arguments::of(cuda != nullptr ? loan.buffer : scratch->get());
  arguments.add(queue->with_rows(pictures, pictures.rows), pictures.view.layout);
  arguments.append(Arguments::of(items, tables, packing.height, cl_int{packing.is_planar},
                                 packing.element_bytes));
  queue->launch(kernel, arguments,
                {ceil_div(packing.width * packing.height, group_items),
                 static_cast<int>(packing.items.size())},
                {group_items, 1});
  if (cuda != nullptr) {
    queue->finish();
    return loan.tensor;
  }
  TensorMemory tensor = allocate_on_host(packing);
  queue->read(*scratch, tensor.data.get(), packing.bytes());
  return tensor;
}

}  // namespace pixwind::opencl
