#include "base/text.h"
#include "base/unsupported.h"
#include "ops/compose/compose.h"
#include "ops/draw/painter.h"
#include "ops/geometry/framing.h"
#include "ops/geometry/resizing.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::Pixel;

// Where the mask is black the picture stays as it was.
plan::NodePtr through_mask(const plan::NodePtr& before, const plan::NodePtr& after,
                           const plan::NodePtr& mask) {
  const Layout& layout = after->layout;
  const std::vector inputs{with_channels(before, layout.channels), after,
                           edge_padded(mask, {layout.width, layout.height})};
  return plan::point(inputs, [](std::span<const Pixel> in) {
    const plan::Value share = clamp(to_unit(luma(in[2])), 0, 1);
    Pixel mixed;
    for (std::size_t c = 0; c < in[0].size(); ++c) {
      mixed.push_back(fma(share, in[1][c] - in[0][c], in[0][c]));
    }
    return mixed;
  });
}

Picture composite_list(std::vector<Picture>& pictures, const Settings& settings) {
  Picture& below = pictures[0];
  Picture& source = pictures[1];
  const Region region(source.placement.value_or("+0+0"));
  if (region.has_size()) {
    const SizeRequest request(source.placement.value_or(""));
    resize(source, request.resolve(size_of(source), settings.limits()), settings);
  }
  // The gravity places the box that was asked for, even if the picture does not fill it.
  Box box = region.literal();
  if (box.width == 0 || region.has('%')) box.width = source.layout().width;
  if (box.height == 0 || region.has('%')) box.height = source.layout().height;
  box = settings.gravity.place(box, size_of(below));
  if (settings.defines().text("compose:tile") == "true") {
    source.node = draw::tiled(source.node, size_of(below), {});
    box = {};
  }
  const plan::NodePtr before = below.node;
  composite(below, source, box.x, box.y, settings);
  if (pictures.size() > 2) below.node = through_mask(before, below.node, pictures[2].node);
  return std::move(below);
}

Action parse_geometry(Words words) {
  const Region region(words[0]);
  if (!region.has_offset()) return find_option("-resize").parse(words);
  return each_picture(
      [text = words[0]](Picture& picture, const Settings&) { picture.placement = text; });
}

// Each layer costs a pass over what it is laid on. Over is associative, so many layers are first
// joined in halves, each on no more canvas than it covers. They all reach into `canvas`.
Picture joined_layers(std::span<const Picture> layers, const Canvas& canvas,
                      const Settings& settings, const Job& job) {
  if (layers.size() == 1) return layers[0];
  const std::size_t half = layers.size() / 2;
  std::array parts{joined_layers(layers.first(half), canvas, settings, job),
                   joined_layers(layers.subspan(half), canvas, settings, job)};
  Canvas ends{0, 0, canvas.width, canvas.height};  // the far edges, and the near ones
  for (Picture& part : parts) {
    if (layers.size() > kMostOpenPictures) part.node = job.evaluator().hold(part.node);
    ends.x = std::clamp<std::int64_t>(part.page.x, 0, ends.x);
    ends.y = std::clamp<std::int64_t>(part.page.y, 0, ends.y);
    ends.width = std::clamp(part.page.x + part.layout().width, ends.width, canvas.width);
    ends.height = std::clamp(part.page.y + part.layout().height, ends.height, canvas.height);
  }
  for (Picture& part : parts) {
    part.node = with_channels(part.node, common_channels(part.layout().channels, 2));
  }
  auto& [below, top] = parts;
  below.node = window(below.node, {ends.width - ends.x, ends.height - ends.y, ends.x - below.page.x,
                                   ends.y - below.page.y});
  below.page = {0, 0, ends.x, ends.y};
  below.mask = {};
  composite(below, top, top.page.x - ends.x, top.page.y - ends.y, settings);
  return std::move(below);
}

Picture layers_on(Canvas canvas, std::vector<Picture>& pictures, const Settings& settings,
                  const Job& job) {
  Picture result = pictures[0];
  result.mask = {};
  lay_on_canvas(result, {canvas.width, canvas.height, -result.page.x, -result.page.y},
                settings.background, settings);
  result.set_computed(
      with_channels(clipped(result.node), common_channels(result.layout().channels, 2)));
  std::vector layers(pictures.begin() + 1, pictures.end());
  if (layers.size() > 4 && composes_over(settings)) {
    std::erase_if(layers, [&](const Picture& layer) {
      const Canvas& at = layer.page;
      return at.x >= canvas.width || at.y >= canvas.height || at.x + layer.layout().width <= 0 ||
             at.y + layer.layout().height <= 0;
    });
    if (!layers.empty()) layers = {joined_layers(layers, canvas, settings, job)};
  }
  for (const Picture& layer : layers) {
    composite(result, layer, layer.page.x, layer.page.y, settings);
  }
  result.mask = pictures[0].mask;
  result.page = {canvas.width, canvas.height};
  return result;
}

Picture flatten_list(const Job& job, std::vector<Picture>& pictures, const Settings& settings) {
  return layers_on(pictures[0].whole_page(), pictures, settings, job);
}

Picture mosaic_of_list(const Job& job, std::vector<Picture>& pictures, const Settings& settings) {
  Canvas canvas = pictures[0].whole_page();
  for (const Picture& picture : pictures) {
    canvas.width = std::max(canvas.width, picture.page.x + picture.layout().width);
    canvas.height = std::max(canvas.height, picture.page.y + picture.layout().height);
  }
  return layers_on(canvas, pictures, settings, job);
}

}  // namespace

void declare_composite(Options& options) {
  options.push_back({
      .name = "-composite",
      .summary = "Lay the second picture on the first",
      .details = "-compose says how, and -gravity and -geometry say where. A third picture is a "
                 "mask: where it is\nblack, the first stays as it was. The result has the first "
                 "picture's size, and gains no alpha.",
      .differences =
          "A colour picture on a gray one gives RGB, where ImageMagick takes only its red.\n"
          "Channels outside -channel keep the first picture's values.\n"
          "A mask mixes alpha as it does the colours.\n"
          "More than three pictures are an error, where ImageMagick drops the rest.",
      .parse =
          [](Words) {
            return [](Job& job) {
              if (job.size() > 3) {
                fail_unsupported(ErrorCode::Usage,
                                 "takes two pictures and perhaps a mask, but the list has {}",
                                 job.size());
              }
              job.merge_last(std::max(job.size(), 2), composite_list);
            };
          },
  });
  options.push_back({
      .name = "-compose",
      .arguments = "MODE",
      .kind = Kind::Setting,
      .summary = "Choose how -composite, -flatten, -extent and -border blend",
      .details = fmt::format("MODE is one of {}.\n\nThe default is Over. Dissolve and Blend take "
                             "percentages from -define compose:args=SOURCE,BELOW, and Modulate "
                             "from compose:args=BRIGHTNESS,SATURATION. Under compose:tile=true, "
                             "-composite repeats the second picture.",
                             join(names_of(compose_modes()), ", ")),
      .differences =
          "Modes other than Over follow the W3C's formulas. With partial alpha, several of "
          "ImageMagick's ignore it or leave the colours multiplied by it; its SoftLight, and its "
          "Src outside the source, are wrong without alpha too.\n"
          "DivideSrc divides by the source, as in ImageMagick 6. ImageMagick 7.1.2 exchanges it "
          "with DivideDst.",
      .choices = names_of(compose_modes()),
      .parse =
          [](Words words) {
            return assign(&Settings::compose, &parse_choice(words[0], compose_modes(), "mode"));
          },
  });
  options.push_back(resetting("+compose", "Go back to Over", &Settings::compose));
  options.push_back({
      .name = "-geometry",
      .arguments = "REGION",
      .summary = "Resize, or say where -composite puts a picture",
      .details = "A size alone resizes, as -resize does. With an offset, as in +X+Y or WxH+X+Y, it "
                 "is kept for\n-composite, and must come after the picture that is to be placed.",
      .differences =
          "With a percentage or no width, -gravity goes by the picture's new size, where "
          "ImageMagick takes the numbers for pixels.",
      .calls =
          [] {
            return Calls{{"{+:x}{+:y}",
                          {integer("x", "The offset across"), integer("y", "The offset down")}}};
          },
      .parse = parse_geometry,
  });
  options.push_back({
      .name = "+geometry",
      .summary = "Forget the offset of -geometry",
      .parse =
          [](Words) {
            return each_picture(
                [](Picture& picture, const Settings&) { picture.placement.reset(); });
          },
  });
  options.push_back({
      .name = "-flatten",
      .summary = "Lay all pictures on one canvas of -background",
      .details =
          "The canvas is the first picture's page, and each picture lies at its page's offset.",
      .differences = "Colour in any picture gives colour, where ImageMagick keeps a gray first "
                     "picture gray.\nAfter +compose it uses Over, where ImageMagick keeps the "
                     "method of an earlier -composite.",
      .parse = [](Words) { return merge_all(flatten_list); },
  });
  options.push_back({
      .name = "-mosaic",
      .summary = "As -flatten, on a canvas that reaches the far edges of every picture",
      .parse = [](Words) { return merge_all(mosaic_of_list); },
  });
}

}  // namespace pixwind::ops
