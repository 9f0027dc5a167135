#include "pixwind/tensor.h"

#include <bit>
#include <cmath>
#include <mutex>

#include "api/batch_run.h"
#include "api/run.h"
#include "api/step.h"
#include "base/fail.h"
#include "exec/holding.h"
#include "ops/geometry/framing.h"

namespace pixwind {
namespace {

// The bits of the nearest binary16, with ties to even.
std::uint32_t half_bits(float value) {
  constexpr int kFractionBits = 10;
  constexpr int kLeastExponent = -14;
  constexpr double kInfinity = 0x7c00;
  const double magnitude = std::min<double>(std::fabs(value), 0x1p16);
  const int exponent = std::ilogb(std::max(magnitude, std::ldexp(1, kLeastExponent)));
  // The leading 1 of a normal number, and a carry from the rounding, add to the exponent's field.
  const double bits = ((exponent - kLeastExponent) << kFractionBits) +
                      std::nearbyint(std::ldexp(magnitude, kFractionBits - exponent));
  return (std::signbit(value) ? 0x8000 : 0) | static_cast<std::uint32_t>(std::min(bits, kInfinity));
}

TensorPacking packing_for(const TensorOptions& options) {
  TensorPacking packing{.is_planar = options.layout == TensorLayout::Nchw,
                        .element_bytes = 1 << static_cast<int>(options.type)};
  for (std::size_t c = 0; c < packing.tables.size(); ++c) {
    const float mean = options.mean[c];
    const float deviation = options.deviation[c];
    if (!std::isfinite(mean) || !std::isfinite(deviation) || deviation == 0)
      fail_usage("a mean and a deviation must be finite, and the deviation not 0");
    if (options.type == TensorType::U8 && (mean != 0 || deviation != 1))
      fail_usage("a mean and a deviation need a tensor of floats");
    for (std::uint32_t level = 0; level < 256; ++level) {
      const float value = (static_cast<float>(level) / 255 - mean) / deviation;
      packing.tables[c][level] = options.type == TensorType::U8 ? level
                                 : options.type == TensorType::F16
                                     ? half_bits(value)
                                     : std::bit_cast<std::uint32_t>(value);
    }
  }
  return packing;
}

/// A batch's results as one tall 8-bit picture, with a slot for each sample. The first result to
/// come gives the size. Threads may use it at once.
class Slots {
 public:
  Slots(Backend& backend, std::size_t count) : backend_(backend), layouts_(count) {}

  /// A result of another size gets memory of its own, and check_sizes() fails.
  Band slot_for(std::size_t index, Layout result) {
    result.type = SampleType::U8;
    const std::lock_guard lock(mutex_);
    layouts_[index] = result;
    if (!slot_) {
      const auto height = static_cast<std::int64_t>(layouts_.size()) * result.height;
      const Limits limits;
      limits.check_memory(4 * result.row_bytes() * height, "the batch");
      if (height > kLargestSide)
        fail(ErrorCode::Limit, "the batch's pictures have more than {} rows in all", kLargestSide);
      all_ = exec::allocate_held({result.width, static_cast<int>(height), result.channels}, limits,
                                 &backend_);
      slot_ = result;
    }
    if (result != slot_) return Band::allocate(result, {0, result.height});
    const int top = static_cast<int>(index) * result.height;
    Band slot = all_.part({top, top + result.height});
    slot.rows = {0, result.height};
    slot.device_first_row -= top;
    return slot;
  }

  /// Once all have come. Returns their size.
  Layout check_sizes() const {
    const auto first =
        std::ranges::find_if(layouts_, [](const auto& layout) { return layout.has_value(); });
    const auto other = std::find_if(first, layouts_.end(),
                                    [&](const auto& layout) { return layout && layout != *first; });
    if (other == layouts_.end()) return slot_.value_or(Layout{});
    fail_usage(
        "sample {} comes out as {}x{}, and sample {} as {}x{}; end the pipeline with one size, as "
        "by -resize 224x224!",
        first - layouts_.begin(), (*first)->width, (*first)->height, other - layouts_.begin(),
        (*other)->width, (*other)->height);
  }

  const Band& all() const { return all_; }

 private:
  Backend& backend_;
  std::mutex mutex_;
  std::vector<std::optional<Layout>> layouts_;
  std::optional<Layout> slot_;
  Band all_;
};

void take_sample(const TensorSample& sample, ops::Job& job) {
  job.list().resize(1);
  if (!sample.crop) return;
  job.subject = "its crop";
  job.change(0, [box = *sample.crop](ops::Picture& picture, const ops::Settings& /*settings*/) {
    const Layout& whole = picture.layout();
    if (box.x < 0 || box.y < 0 || box.width < 1 || box.height < 1 ||
        box.x > whole.width - box.width || box.y > whole.height - box.height) {
      fail_usage("{}x{}{:+}{:+} does not lie inside {}, which is {}x{}", box.width, box.height,
                 box.x, box.y, picture.name(), whole.width, whole.height);
    }
    picture.node = ops::window(picture.node, {box.width, box.height, box.x, box.y});
    picture.page = {};
  });
}

}  // namespace

Tensor Pipeline::batch(const std::vector<TensorSample>& samples,
                       const TensorOptions& options) const {
  TensorPacking packing = packing_for(options);
  choice::DeviceRequest request{options.device, choice::choose_threads(options.threads),
                                std::nullopt, options.on_warning};
  request.home = choice::choose_home(request);
  const std::shared_ptr<Backend> backend = choice::choose_device(request).backend;
  Slots slots(*backend, samples.size());

  // A sample is cropped after it has been read under the settings that the pipeline starts with.
  Pipeline reading;
  Pipeline rest;
  for (const auto& step : steps_)
    (step->is_setting() && rest.steps_.empty() ? reading : rest).steps_.push_back(step);

  BatchOptions batch{.device = options.device,
                     .threads = options.threads,
                     .should_cancel = options.should_cancel,
                     .stop = options.stop};
  const std::vector<FileResult> results =
      detail::run_jobs(samples.size(), batch, [&](const detail::BatchItem& item) {
        const TensorSample& sample = samples[item.index];
        Run run(item.options, item.files_at_once);
        run.stay_on(request.home);
        run.apply(reading, {sample.input});
        take_sample(sample, run.job());
        run.apply(rest);
        run.job().for_each([](ops::Picture& picture, const ops::Settings& /*settings*/) {
          picture.node = ops::with_channels(picture.node, 3);
        });
        run.to_provided_band(
            [&](const Layout& result) { return slots.slot_for(item.index, result); });
      });

  Tensor tensor{.type = options.type};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (const std::string& warning : results[i].warnings) {
      if (options.on_warning) options.on_warning(fmt::format("sample {}: {}", i, warning));
    }
    if (const std::optional<Error>& error = results[i].error) {
      const Error named(error->code(), fmt::format("sample {}: {}", i, error->what()),
                        error->system_error());
      if (!options.skips_bad_samples || error->code() == ErrorCode::Device) throw Error(named);
      tensor.skipped.push_back({i, named});
    } else {
      packing.items.push_back({static_cast<std::int32_t>(i), samples[i].flip ? 1 : 0});
    }
  }
  const Layout size = slots.check_sizes();
  packing.width = size.width;
  packing.height = size.height;
  const std::int64_t count = std::ssize(packing.items);
  tensor.shape = {count, size.height, size.width, 3};
  if (packing.is_planar) tensor.shape = {count, 3, size.height, size.width};
  if (count == 0) return tensor;

  TensorMemory memory = backend->pack_tensor(slots.all(), packing, request.threads);
  tensor.data = std::move(memory.data);
  tensor.cuda_device = memory.cuda_device;
  return tensor;
}

}  // namespace pixwind
