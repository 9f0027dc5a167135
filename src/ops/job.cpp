#include "ops/job.h"

#include <algorithm>

namespace pixwind::ops {

void Picture::set_computed(plan::NodePtr computed) {
  set_recoloured(std::move(computed));
  metadata.palette_class = false;
}

void Picture::set_recoloured(plan::NodePtr recoloured) {
  node = std::move(recoloured);
  depth = std::max(depth, 8);
}

void Picture::drop_descriptions() {
  metadata.exif.clear();
  metadata.xmp.clear();
  metadata.comment.clear();
  metadata.orientation = 0;
}

void Job::add(std::unique_ptr<RowSource> stream) {
  const PictureInfo info = stream->info();
  auto source = std::make_shared<Source>(Source{.stream = std::move(stream)});
  pictures.push_back({plan::input(std::move(source), info.layout), info.depth, info.metadata});
}

void Job::add(const Band& whole, const Metadata& metadata) {
  const Layout& layout = whole.view.layout;
  auto source = std::make_shared<Source>(Source{.whole = whole});
  pictures.push_back(
      {plan::input(std::move(source), layout), 8 * sample_bytes(layout.type), metadata});
}

void widen_for_border(Picture& picture, const Settings& settings) {
  if (!settings.virtual_pixel.widens) return;
  const Colour fill = settings.border().fill;
  const Layout& layout = picture.layout();
  picture.node = with_channels(picture.node, (fill.is_gray() ? layout.colour_channels() : 3) +
                                                 (layout.has_alpha() || !fill.is_opaque() ? 1 : 0));
}

PictureInfo result_info(Picture& picture, const Settings& settings) {
  widen_for_border(picture, settings);
  PictureInfo info{picture.layout(), settings.depth.value_or(picture.depth), picture.metadata};
  info.layout.type = info.depth <= 8    ? SampleType::U8
                     : info.depth <= 16 ? SampleType::U16
                                        : SampleType::F32;
  return info;
}

plan::NodePtr result_pixels(const Picture& picture, const Layout& layout) {
  return plan::stored_as(with_channels(picture.node, layout.channels), layout.type);
}

}  // namespace pixwind::ops
