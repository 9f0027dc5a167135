#include "backends/opencl/counter.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "backends/opencl/queue.h"

namespace pixwind::opencl {
namespace {

using plan::Tally;

// tally.cl's ordered(), which is its own inverse.
std::uint32_t reordered(std::uint32_t bits) {
  return bits >> 31 != 0 ? bits ^ 0x7fffffff : bits;
}

class OpenClCounter : public Counter {
 public:
  OpenClCounter(Device& device, const Layout& picture)
      : device_(device), picture_(picture), totals_(Tally(picture).counts) {
    device.with_fitting_groups([&](int most_items) {
      items_ = most_items / 4 * 3;  // a multiple of every number of channels
      kernel_ =
          device.kernel(picture.type == SampleType::U8 ? "tally_bytes" : "tally",
                        fmt::format("#define IN_TYPE {}\n#define CHANNELS {}\n#define ITEMS {}\n",
                                    static_cast<int>(picture.type), picture.channels, items_),
                        items_);
    });
    for (int c = 0; c < picture.channels && picture.type == SampleType::F32; ++c) {
      for (const float start : {Tally::kInfinity, -Tally::kInfinity})
        totals_.push_back(reordered(std::bit_cast<std::uint32_t>(start)));
    }
    memory_ = device.copy_of(totals_);
  }

  void add(const Band& band) override {
    const std::shared_ptr<Queue> queue = device_.borrow_queue();
    const Band rows = queue->with_rows(band, band.rows);
    const int groups = std::min(band.rows.size(), 8 * device_.facts().compute_units);
    queue->launch(kernel_, Arguments().add(rows, picture_).add(memory_), {groups, 1}, {items_, 1});
    queue->finish();
  }

  Tally finish() override {
    device_.borrow_queue()->read(*memory_, totals_.data(), totals_.size() * sizeof totals_[0]);
    Tally tally(picture_);
    if (picture_.type != SampleType::F32) {
      tally.counts = std::move(totals_);
      return tally;
    }
    const auto extreme = [&](int i) { return std::bit_cast<float>(reordered(totals_[i])); };
    for (int c = 0; c < picture_.channels; ++c)
      tally.add_extremes(c, extreme(2 * c), extreme(2 * c + 1));
    return tally;
  }

 private:
  Device& device_;
  Layout picture_;
  cl_kernel kernel_ = nullptr;
  int items_ = 0;
  std::vector<std::uint32_t> totals_;
  std::shared_ptr<Memory> memory_;
};

}  // namespace

std::unique_ptr<Counter> make_counter(Device& device, const Layout& picture) {
  return std::make_unique<OpenClCounter>(device, picture);
}

}  // namespace pixwind::opencl
