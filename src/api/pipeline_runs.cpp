#include <ostream>

#include "api/run.h"
#include "base/fail.h"
#include "ops/describe/comparing.h"
#include "ops/describe/escapes.h"
#include "ops/files/inputs.h"
#include "pixwind/pipeline.h"

namespace pixwind {

void Pipeline::run(const std::string& input, const std::string& output,
                   const RunOptions& options) const {
  run_to_file({input}, output, options);
}

Image Pipeline::run(const ImageView& input, const RunOptions& options) const {
  return run_to_image({input}, options);
}

Image Pipeline::run(const Image& input, const RunOptions& options) const {
  return run_to_image({Input(input.view(), input.metadata())}, options);
}

void Pipeline::run(const ImageView& input, const MutableImageView& output,
                   const RunOptions& options) const {
  run_to_view({input}, output, options);
}

DeviceImage Pipeline::run(const DeviceImage& input, const RunOptions& options) const {
  return run_to_device({input}, options);
}

Image Pipeline::run_to_image(const Inputs& inputs, const RunOptions& options) const {
  Run run(options);
  run.apply_or_recall(*this, inputs);
  return run.to_image();
}

std::vector<Image> Pipeline::run_to_images(const Inputs& inputs, const RunOptions& options) const {
  Run run(options);
  run.apply(*this, inputs);
  return run.to_images();
}

DeviceImage Pipeline::run_to_device(const Inputs& inputs, const RunOptions& options) const {
  Run run(options);
  run.settle_device(inputs);
  run.apply_or_recall(*this, inputs);
  return run.to_device();
}

void Pipeline::run_to_view(const Inputs& inputs, const MutableImageView& output,
                           const RunOptions& options) const {
  check_view(output, "output");
  run_to_view(
      inputs, [&](const Layout&) { return output; }, options);
}

void Pipeline::run_to_view(const Inputs& inputs, const ViewProvider& provide,
                           const RunOptions& options) const {
  Run run(options);
  run.apply_or_recall(*this, inputs);
  run.to_view(provide);
}

void Pipeline::run_to_file(const Inputs& inputs, const std::string& output,
                           const RunOptions& options) const {
  Run run(options);
  run.apply(*this, inputs);
  run.to_file(output);
}

std::vector<std::uint8_t> Pipeline::run_to_bytes(const Inputs& inputs, std::string_view format,
                                                 const RunOptions& options) const {
  Run run(options);
  run.apply(*this, inputs);
  return run.to_bytes(format);
}

void Pipeline::run_to_stream(const Inputs& inputs, std::ostream& output, std::string_view format,
                             const RunOptions& options) const {
  if (!output) fail(ErrorCode::Io, "cannot write: the stream has failed, or is not open");
  const std::vector<std::uint8_t> bytes = run_to_bytes(inputs, format, options);
  try {
    output.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush();
  } catch (const std::ios_base::failure&) {
    // The stream's state says so too.
  }
  if (!output) fail(ErrorCode::Io, "cannot write {} bytes to the stream", bytes.size());
}

void Pipeline::write(const std::string& output, const RunOptions& options) const {
  run_to_file({}, output, options);
}

std::vector<Description> Pipeline::describe(const RunOptions& options) const {
  Run run(options);
  ops::Job& job = run.job();
  run.apply(*this);
  const bool decodes = job.settings.ping == false;
  std::vector<Description> descriptions;
  for (int i = 0; i < job.size(); ++i) {
    ops::Picture& picture = job.peek(i);
    descriptions.push_back(ops::describe({picture, job.settings, job, i, job.size()}));
    for (codecs::ExifField& field : ops::exif_of(picture)) {
      descriptions.back().exif[field.name] = std::move(field.value);
    }
    if (!decodes) job.release(i);
  }
  decodes ? run.to_file("null:") : run.finish();
  return descriptions;
}

std::string Pipeline::identify(const RunOptions& options) const {
  Run run(options);
  ops::Job& job = run.job();
  run.apply(*this);
  const bool decodes = job.settings.ping == false;
  std::string text = ops::describe_list(job, ops::Reading::Header, decodes);
  decodes ? run.to_file("null:") : run.finish();
  return text;
}

Comparison Pipeline::compare(const std::string& difference, const RunOptions& options) const {
  Run run(options);
  ops::Job& job = run.job();
  run.apply(*this);
  if (job.size() != 2) {
    fail_usage("compare takes two pictures, not {}{}", job.size(),
               job.size() > 2 ? "; choose pages as in scan.tif[0]" : "");
  }
  ops::Picture& first = job.peek(0);
  const ops::Picture& second = job.peek(1);
  Comparison comparison = ops::compare(first, second, job.settings, job.evaluator());
  job.list().pop_back();
  if (difference.empty() || ops::after_prefix(difference, "null")) job.list().clear();
  run.to_file(difference.empty() ? "null:" : difference);
  return comparison;
}

Image read_image(const std::string& input) {
  return read_input(input, {.device = "cpu"});
}

Image read_input(const Input& input, const RunOptions& options) {
  Run run(options);
  run.apply(Pipeline(), {input});
  run.job().list().resize(1);
  return run.to_image();
}

void write_image(const std::string& output, const ImageView& image, const Metadata& metadata) {
  Pipeline().run_to_file({Input(image, metadata)}, output, {.device = "cpu"});
}

}  // namespace pixwind
