#include "batches.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>

#include "call.h"
#include "sources.h"

namespace pixwind::python {
namespace {

using Job = std::tuple<Sources, std::string, Pipeline>;
using Crop = std::optional<std::array<int, 4>>;

nb::list run_many(const Pipeline& pipeline, const std::vector<Job>& given, Call& call) {
  std::vector<FileJob> jobs;
  for (const auto& [sources, output, options] : given) {
    FileJob& job = jobs.emplace_back(FileJob{{}, output, options});
    for (const Source& source : sources) job.inputs.push_back(source.input);
  }
  const std::vector<FileResult> results = call.result_of([&](const RunOptions& options) {
    return pipeline.run_many(jobs, {.device = options.device,
                                    .threads = options.threads,
                                    .on_progress = options.on_progress,
                                    .should_cancel = options.should_cancel});
  });
  nb::list list;
  for (const FileResult& result : results) {
    list.append(nb::make_tuple(result.outputs,
                               result.error ? exception_of(*result.error) : nb::none(),
                               result.warnings, result.ms));
  }
  return list;
}

// An object that speaks DLPack, and keeps the elements for as long as any consumer does.
nb::object lend(const Tensor& tensor) {
  static float nothing = 0;  // DLPack wants an address even for no elements
  const nb::capsule owner(new std::shared_ptr<void>(tensor.data), [](void* kept) noexcept {
    delete static_cast<std::shared_ptr<void>*>(kept);
  });
  const std::vector<std::size_t> shape(tensor.shape.begin(), tensor.shape.end());
  nb::dlpack::dtype type =
      tensor.type == TensorType::U8 ? nb::dtype<std::uint8_t>() : nb::dtype<float>();
  if (tensor.type == TensorType::F16) type.bits = 16;
  return nb::cast(nb::ndarray<nb::array_api>(
      tensor.data ? tensor.data.get() : &nothing, shape.size(), shape.data(), owner, nullptr, type,
      tensor.cuda_device ? nb::device::cuda::value : nb::device::cpu::value,
      tensor.cuda_device.value_or(0)));
}

nb::tuple batch(const Pipeline& pipeline, const Sources& sources, const std::vector<Crop>& crops,
                const std::vector<bool>& flips, bool is_planar, int element_bytes,
                const std::array<float, 3>& mean, const std::array<float, 3>& deviation, bool skips,
                Call& call) {
  std::vector<TensorSample> samples;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    TensorSample& sample =
        samples.emplace_back(TensorSample{sources[i].input, std::nullopt, flips.at(i)});
    if (const Crop& box = crops.at(i))
      sample.crop = Rectangle{(*box)[0], (*box)[1], (*box)[2], (*box)[3]};
  }
  const Tensor tensor = call.result_of([&](const RunOptions& options) {
    return pipeline.batch(samples, {.layout = is_planar ? TensorLayout::Nchw : TensorLayout::Nhwc,
                                    .type = element_bytes == 1   ? TensorType::U8
                                            : element_bytes == 2 ? TensorType::F16
                                                                 : TensorType::F32,
                                    .mean = mean,
                                    .deviation = deviation,
                                    .skips_bad_samples = skips,
                                    .device = options.device,
                                    .threads = options.threads,
                                    .on_warning = options.on_warning,
                                    .should_cancel = options.should_cancel});
  });
  nb::list skipped;
  for (const SkippedSample& sample : tensor.skipped)
    skipped.append(nb::make_tuple(sample.index, exception_of(sample.error)));
  return nb::make_tuple(lend(tensor), tensor.shape, skipped);
}

}  // namespace

void add_batches(nb::module_& module) {
  module.def("run_many", run_many);
  module.def("batch", batch);
}

}  // namespace pixwind::python
