#include "ops/picture.h"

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

void apply_resolution(Picture& picture, const Settings& settings) {
  std::optional<Resolution>& own = picture.metadata.resolution;
  if (own && settings.units) {
    const auto centimetres = [](ResolutionUnit unit) {
      return unit == ResolutionUnit::PerInch ? 2.54 : 1;
    };
    const bool converts =
        own->unit != ResolutionUnit::None && *settings.units != ResolutionUnit::None;
    const double factor = converts ? centimetres(*settings.units) / centimetres(own->unit) : 1;
    own = {own->x * factor, own->y * factor, *settings.units};
  }
  if (settings.density) {
    own = {settings.density->x, settings.density->y,
           own ? own->unit : settings.units.value_or(ResolutionUnit::None)};
  }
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
