#include "pixwind/device_image.h"

#include "pixwind/pipeline.h"

namespace pixwind {

DeviceImage DeviceImage::upload(const Input& input, const RunOptions& options) {
  return Pipeline().run_to_device({input}, options);
}

Image DeviceImage::download(const RunOptions& options) const {
  return Pipeline().run_to_image({*this}, options);
}

void DeviceImage::download(const MutableImageView& output, const RunOptions& options) const {
  Pipeline().run_to_view({*this}, output, options);
}

}  // namespace pixwind
