#include "ops/scans/clean/preview.h"

#include <algorithm>

#include "codecs/codecs.h"
#include "ops/geometry/resizing.h"

namespace pixwind::ops {

std::vector<std::uint8_t> preview_of(const plan::NodePtr& picture, int side,
                                     plan::Evaluator& evaluator) {
  Picture small = picture_of(plan::levels_as(picture, SampleType::U8), 8);
  const Size from = size_of(small);
  const double share = std::min(1.0, 1.0 * side / std::max(from.width, from.height));
  scale(small, {std::max(1, static_cast<int>(share * from.width)),
                std::max(1, static_cast<int>(share * from.height))});
  const Band pixels = evaluator.fetch(plan::levels_as(small.node, SampleType::U8), {});

  std::vector<std::uint8_t> contents;
  const auto file = codecs::open_memory_output("jpeg", 1, {.quality = 70}, contents);
  const std::unique_ptr<RowSink> rows = file->add({pixels.view.layout});
  rows->write(pixels.view);
  rows->finish();
  file->commit();
  return contents;
}

}  // namespace pixwind::ops
