#include <cmath>

#include "ops/draw/drawing.h"
#include "ops/draw/flood.h"
#include "ops/generate/generators.h"

namespace pixwind::ops {
namespace {

using SubjectChange = std::function<void(const Subject&)>;

void change_each_subject(Job& job, const SubjectChange& change) {
  for (int i = 0; i < job.size(); ++i) {
    job.change(i, [=, &job, count = job.size()](Picture& picture, const Settings& settings) {
      change({picture, settings, job, i, count});
    });
  }
}

void apply_drawing(const std::shared_ptr<const draw::Drawing>& drawing, Job& job) {
  const auto images = std::make_shared<std::vector<Picture>>();
  for (const std::string& name : drawing->image_names()) images->push_back(read_aside(name, job));
  change_each_subject(job, [=](const Subject& subject) { drawing->draw_on(subject, *images); });
}

Action parse_draw(Words words) {
  if (!words[0].starts_with('@')) {
    return std::bind_front(apply_drawing, std::make_shared<const draw::Drawing>(words[0]));
  }
  return [name = words[0]](Job& job) {
    const std::optional<std::string> text = text_of_at_file(name, job.settings.limits());
    if (!text) fail(ErrorCode::Io, "there is no such file");
    apply_drawing(std::make_shared<const draw::Drawing>(*text), job);
  };
}

// "XxY+X+Y": the angles of the two axes, and then the offset. Either pair may be missing.
std::pair<draw::Transform, draw::Position> parse_placement(const std::string& text) {
  const Numbers numbers = parse_numbers(text, "+X+Y, DEGREES or DEGREESxDEGREES+X+Y");
  const double degrees = numbers.get(0, 0);
  return {draw::Transform::turn(degrees, numbers.get(1, degrees)),
          {numbers.get(2, 0), numbers.get(3, 0)}};
}

Action parse_annotate(Words words) {
  const auto placement = parse_placement(words[0]);
  return [placement, argument = words[1], escapes = Escapes(words[1])](Job& job) {
    const std::optional<std::string> contents = text_of_at_file(argument, job.settings.limits());
    change_each_subject(job, [=](const Subject& subject) {
      const std::string text = contents ? *contents : escapes.expand(subject);
      const draw::Transform& transform = drawing_of(subject.settings).transform;
      draw::Painter painter(subject.picture, subject.job.evaluator());
      painter.write(draw::Typesetter(subject.settings).set(text), transform(placement.second),
                    transform * placement.first, {subject.settings});
      painter.flush();
    });
  };
}

Option flood_option(std::string_view name, std::string_view summary) {
  return {.name = name,
          .arguments = "+X+Y COLOUR",
          .summary = summary,
          .details = "Pixels are connected by their sides, and are like COLOUR within -fuzz.",
          .parse = [inverts = name[0] == '+'](Words words) {
            const Box seed = Region(words[0]).literal();
            const draw::Flood request{
                .x = seed.x, .y = seed.y, .target = parse_colour(words[1]), .inverts = inverts};
            return each_picture(
                [request](Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
                  draw::flood(picture, request, settings, evaluator);
                });
          }};
}

}  // namespace

void declare_drawing_options(Options& options) {
  options.push_back({
      .name = "-annotate",
      .arguments = "PLACE TEXT",
      .summary = "Write text on the picture",
      .details = "PLACE is +X+Y, DEGREES, or DEGREESxDEGREES+X+Y to turn the two axes. Without a "
                 "-gravity, "
                 "+X+Y is the\nstart of the baseline. TEXT may hold the escapes of -format, or be "
                 "@FILE; a blank at its start needs a backslash. "
                 "See -font, -pointsize,\n-fill, -stroke and -undercolor.",
      .differences =
          "Text may differ in its antialiasing.\n"
          "Characters that the font lacks are taken from other installed fonts.\n"
          "Under the gravities North and NorthEast, lines are evenly spaced, where ImageMagick "
          "raises those without tall letters.",
      .calls =
          [] {
            return Calls{{"{degrees}x{degrees}{+:x}{+:y} {text}",
                          {{"text", ParameterType::Text, "With the escapes of -format"},
                           integer("x", "The offset across", 0),
                           integer("y", "The offset down", 0),
                           real("degrees", "Clockwise", 0)}}};
          },
      .parse = parse_annotate,
  });
  options.push_back({
      .name = "-draw",
      .arguments = "COMMANDS",
      .summary = "Draw shapes, text and images",
      .details = "COMMANDS is @FILE, or any number of these:\n"
                 "  point X,Y   line X,Y X,Y   rectangle X,Y X,Y   roundrectangle X,Y X,Y RX,RY\n"
                 "  circle X,Y EDGE_X,EDGE_Y   ellipse X,Y RX,RY FROM,TO   arc X,Y X,Y FROM,TO\n"
                 "  polyline, polygon or bezier X,Y ...   path 'SVG PATH DATA'\n"
                 "  text X,Y 'TEXT'   image MODE X,Y WIDTH,HEIGHT 'FILE'\n"
                 "  color or alpha X,Y point|replace|floodfill|filltoborder|reset\n"
                 "  translate, rotate, scale, skewX, skewY, affine, push and pop graphic-context\n"
                 "  fill, fill-opacity, fill-rule, opacity, border-color, stroke, stroke-width, "
                 "stroke-opacity,\n"
                 "  stroke-linecap, stroke-linejoin, stroke-miterlimit, stroke-dasharray, "
                 "stroke-dashoffset,\n"
                 "  stroke-antialias, font, font-family, font-size, font-weight, font-style, "
                 "font-stretch, gravity,\n"
                 "  text-anchor, text-align, text-antialias, text-undercolor, decorate, direction, "
                 "kerning,\n"
                 "  interword-spacing, interline-spacing",
      .differences =
          "Shapes may differ in their antialiasing, and an image gains no extra row and column.\n"
          "Clipping paths, masks, named patterns and gradients, and turned images are "
          "refused.\n"
          "A picture gains no alpha channel that it does not need.",
      .parse = parse_draw,
  });
  options.push_back(
      flood_option("-floodfill", "Give -fill to the area of a colour around a point"));
  options.push_back(
      called("floodfill_others",
             flood_option("+floodfill", "The same, for the area that is not of that colour")));
}

}  // namespace pixwind::ops
