#include "ops/job/picture.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "codecs/metadata/colour_space.h"
#include "ops/animation/timing.h"
#include "ops/files/inks.h"
#include "ops/files/named_metadata.h"
#include "ops/geometry/framing.h"
#include "ops/tone/colour_models.h"
#include "platform/descriptor.h"

namespace pixwind::ops {

std::string Picture::name() const {
  if (!stored) return "the picture";
  if (stored->page == 0) return io::printable(stored->given);
  return "page " + std::to_string(stored->page) + " of " + io::printable(stored->path);
}

Canvas Picture::whole_page() const {
  if (page.width != 0 && page.height != 0) return page;
  return {layout().width, layout().height, page.x, page.y};
}

void Picture::set_computed(plan::NodePtr computed) {
  set_recoloured(std::move(computed));
  metadata.palette_class = false;
}

void Picture::set_recoloured(plan::NodePtr recoloured) {
  node = std::move(recoloured);
  depth = std::max(depth, 8);
}

void Picture::unfold_colours() {
  if (std::exchange(has_folded_colours, false))
    set_recoloured(with_channels(node, layout().has_alpha() ? 4 : 3));
}

void Picture::drop_descriptions() {
  metadata.exif.clear();
  metadata.xmp.clear();
  metadata.comment.clear();
  metadata.profiles.clear();
  without_other_profiles = true;
  remove_exif_texts(metadata);
  metadata.orientation = 0;
}

Picture picture_of(plan::NodePtr node, int depth, const Metadata& metadata) {
  const Canvas whole{node->layout.width, node->layout.height};
  Picture picture{.node = std::move(node),
                  .depth = depth,
                  .metadata = metadata,
                  .linear = codecs::is_tagged_linear(metadata),
                  .orientation = metadata.orientation,
                  .page = metadata.page.value_or(whole)};
  picture.page = picture.whole_page();
  return picture;
}

Picture picture_of(std::unique_ptr<RowSource> stream) {
  const PictureInfo& info = stream->info();
  const auto source = std::make_shared<Source>(Source{.stream = std::move(stream)});
  Picture picture = picture_of(plan::input(source, info.layout), info.depth, info.metadata);
  if (info.cmyk) set_inks(picture, plan::NodePtr(picture.node), info.metadata.icc);
  return picture;
}

void apply_read_settings(Picture& picture, const Settings& settings) {
  apply_resolution(picture, settings);
  apply_to_frame(picture, settings.animation);
  if (settings.page) {
    const Box box = settings.page->literal();
    picture.page = {box.width != 0 ? box.width : picture.layout().width,
                    box.height != 0 ? box.height : picture.layout().height, box.x, box.y};
  }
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
    // ImageMagick rounds to hundredths on the way to inches, so 118.11 a centimetre is 300.
    const auto converted = [&](double value) {
      return factor > 1   ? std::max(std::round(value * factor * 100), 1.0) / 100
             : factor < 1 ? value / 2.54
                          : value;
    };
    own = {converted(own->x), converted(own->y), *settings.units};
  }
  if (settings.density) {
    own = {settings.density->x, settings.density->y,
           own ? own->unit : settings.units.value_or(ResolutionUnit::None)};
  }
}

void widen_for_border(Picture& picture, const Settings& settings) {
  if (!settings.virtual_pixel.widens) return;
  picture.node =
      with_channels(picture.node, channels_for(picture.layout(), settings.border().fill));
}

PictureInfo result_info(Picture& picture, const Settings& settings) {
  widen_for_border(picture, settings);
  PictureInfo info{picture.layout(), settings.depth.value_or(picture.depth), picture.metadata};
  info.cmyk = picture.inks && !picture.inks->view;
  if (picture.linear != codecs::is_tagged_linear(info.metadata) && info.metadata.icc.empty()) {
    info.metadata.colour_tags = {};
    if (picture.linear && !picture.stripped) info.metadata.colour_tags.gamma = 1;
  }
  const bool fills_page = picture.whole_page() == Canvas{info.layout.width, info.layout.height};
  const bool hides_page = picture.stripped && !picture.metadata.frame;
  info.metadata.page =
      fills_page || hides_page ? std::nullopt : std::optional(picture.whole_page());
  if (settings.animation.loops) frame_of(info.metadata).loops = *settings.animation.loops;
  info.layout.type = info.depth <= 8    ? SampleType::U8
                     : info.depth <= 16 ? SampleType::U16
                                        : SampleType::F32;
  const bool stays_packed =
      picture.layout().type == SampleType::Bit && settings.depth.value_or(1) == 1;
  if (stays_packed) info.layout.type = SampleType::Bit;
  return info;
}

plan::NodePtr result_pixels(const Picture& picture, const Layout& layout) {
  return plan::stored_as(with_channels(as_rgb(picture), layout.channels), layout.type);
}

}  // namespace pixwind::ops
