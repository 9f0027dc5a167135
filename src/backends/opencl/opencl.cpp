#include "backends/opencl/opencl.h"

#include <algorithm>
#include <stdexcept>

#include "backends/opencl/counter.h"
#include "backends/opencl/pass.h"
#include "core/fail.h"
#include "core/overloaded.h"

namespace pixwind::opencl {
namespace {

class OpenClProgram : public Program {
 public:
  OpenClProgram(Device& device, const plan::Segment& segment)
      : device_(device), segment_(segment), last_reader_(segment.size(), -1) {
    // From the result backwards, since a pass decides which earlier steps are needed at all.
    const std::vector<int> uses = segment.use_counts();
    for (int i = segment.size() - 1; i >= segment.input_count(); --i) {
      if (i != segment.size() - 1 && last_reader_[i] < 0) continue;
      Pass pass = choose_pass(segment.steps[i], uses);
      for (const int input : pass.inputs) last_reader_[input] = std::max(last_reader_[input], i);
      cl_kernel kernel = device.kernel(pass.name, pass.definitions);
      launches_.push_back({i, kernel, std::move(pass)});
    }
    std::reverse(launches_.begin(), launches_.end());
  }

  void run(std::span<const Band> inputs, const Band& output) override {
    const std::vector<Rect> regions = segment_.regions({{0, segment_.layout().width}, output.rows});
    std::vector<Band> results(segment_.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      results[i] = device_.with_rows(inputs[i], regions[i].y);
    }
    for (const Launch& launch : launches_) {
      const bool last = &launch == &launches_.back();
      results[launch.step] =
          last && output.device
              ? output
              : device_.allocate(segment_.steps[launch.step].layout, regions[launch.step].y);
      enqueue(launch, results);
      for (const int input : launch.pass.inputs) {
        if (last_reader_[input] == launch.step) results[input] = {};
      }
    }
    if (output.device) {
      device_.finish();
    } else {
      device_.download(results.back(), output.view);
    }
  }

  std::string strategy() const override {
    std::string text = "kernels";
    for (const Launch& launch : launches_) {
      text += fmt::format("{} {} for #{}", &launch == launches_.data() ? "" : ",", launch.pass.name,
                          launch.step);
    }
    return text;
  }

 private:
  struct Launch {
    int step;
    cl_kernel kernel;
    Pass pass;
  };

  Pass choose_pass(const plan::Step& step, const std::vector<int>& uses) const {
    const PassSite site{device_, segment_, step};
    if (std::optional<Pass> fused = make_separable_pass(site, uses)) return std::move(*fused);
    return std::visit(Overloaded{[](const plan::Input&) -> Pass {
                                   throw std::logic_error("an input is no pass");
                                 },
                                 [&](const auto& primitive) { return make_pass(primitive, site); }},
                      step.primitive);
  }

  void enqueue(const Launch& launch, const std::vector<Band>& results) const {
    const Pass& pass = launch.pass;
    const Layout& layout = segment_.steps[launch.step].layout;
    Device::Arguments arguments;
    arguments.add(results[launch.step], layout);
    for (const int input : pass.inputs) arguments.add(results[input], segment_.steps[input].layout);
    arguments.append(pass.extra);
    device_.launch(launch.kernel, arguments, pass.groups(layout, results[launch.step].rows.size()),
                   pass.group);
  }

  Device& device_;
  const plan::Segment& segment_;
  std::vector<int> last_reader_;  // for each step, the last one whose pass reads it
  std::vector<Launch> launches_;
};

class OpenClBackend : public Backend {
 public:
  explicit OpenClBackend(int index) : index_(index), device_(index) {}

  std::string name() const override {
    return fmt::format("opencl:{} ({})", index_, device_.facts().name);
  }

  BandSizes band_sizes() const override {
    const DeviceFacts& facts = device_.facts();
    // A few steps' rows are alive at once, and other programs use the device too.
    return {16 << 20, std::min({facts.largest_allocation_bytes / 2, facts.memory_bytes / 16,
                                std::int64_t{1} << 30})};
  }

  Band allocate(const Layout& picture, Span rows) override {
    const bool fits = padded_stride_bytes(picture) * rows.size() <= band_sizes().step_bytes;
    return fits ? device_.allocate(picture, rows) : Band::allocate(picture, rows);
  }

  std::unique_ptr<Counter> start_tally(const Layout& picture) override {
    return make_counter(device_, picture);
  }

  std::unique_ptr<Program> prepare(const plan::Segment& segment) override {
    return std::make_unique<OpenClProgram>(device_, segment);
  }

 private:
  int index_;
  Device device_;
};

}  // namespace

std::shared_ptr<Backend> open(int index) {
  const int count = static_cast<int>(devices().size());
  if (count == 0) {
    fail(ErrorCode::Device, "no OpenCL device: {}",
         has_loader() ? "no driver reports one" : "libOpenCL.so.1 is not installed");
  }
  if (index >= count) {
    fail(ErrorCode::Device, "no OpenCL device {}: the last is opencl:{}", index, count - 1);
  }
  if (!devices()[index].exact) {
    fail(ErrorCode::Device, "{} does not round division correctly, so its pixels would differ",
         devices()[index].name);
  }
  // Never destroyed: drivers shut down in their own exit handlers, in no known order with ours.
  static std::mutex mutex;
  static auto* const opened = new std::map<int, std::shared_ptr<Backend>>;
  const std::lock_guard lock(mutex);
  std::shared_ptr<Backend>& backend = (*opened)[index];
  if (!backend) backend = std::make_shared<OpenClBackend>(index);
  return backend;
}

}  // namespace pixwind::opencl
