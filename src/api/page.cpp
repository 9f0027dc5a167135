#include "pixwind/page.h"

#include "api/run.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/otsu.h"

namespace pixwind {
namespace {

ops::Picture& start(Run& run, const ImageView& view, const std::optional<Rectangle>& region) {
  run.apply(Pipeline(), {view});
  ops::Picture& picture = run.job().picture(0);
  if (region) ops::keep_region(picture, *region);
  return picture;
}

}  // namespace

std::vector<Histogram> histograms(const ImageView& picture, const std::optional<Rectangle>& region,
                                  const RunOptions& options) {
  Run run(options);
  const plan::NodePtr bytes = ops::leptonica_bytes(start(run, picture, region).node);
  std::vector<Histogram> result = ops::byte_histograms(bytes, run.job().evaluator());
  run.finish();
  return result;
}

OtsuResult otsu(const ImageView& picture, const std::optional<Rectangle>& region,
                const RunOptions& options) {
  Run run(options);
  OtsuResult result;
  result.channels = ops::apply_otsu(start(run, picture, region), run.job().evaluator());
  result.page = run.to_image();
  return result;
}

}  // namespace pixwind
