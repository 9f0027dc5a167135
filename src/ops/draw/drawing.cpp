#include "ops/draw/drawing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "base/unsupported.h"
#include "core/watch.h"
#include "ops/compose/compose.h"
#include "ops/draw/flood.h"
#include "ops/draw/shapes.h"
#include "ops/draw/style_commands.h"
#include "ops/geometry/framing.h"
#include "ops/geometry/resizing.h"

namespace pixwind::ops::draw {
namespace {

using State = Drawing::State;
using Step = Drawing::Step;

constexpr std::size_t kLongestDrawingBytes = 8 << 20;
constexpr int kDeepestNesting = 256;

// Flood fills and images each cost a pass over the whole picture.
constexpr int kMostPasses = 1000;

std::int64_t nearest_pixel(double coordinate) {
  return static_cast<std::int64_t>(
      std::ceil(in_range(coordinate, -1e9, 1e9, "a coordinate") - 0.5));
}

Step take_text(Tokens& tokens) {
  const Position at = tokens.take_position();
  const std::string word = tokens.take_word();
  return [at, text = Escapes(word.starts_with(' ') ? "\\" + word : word)](State& state) {
    const Transform& transform = drawing_of(state.style.settings).transform;
    state.painter.write(Typesetter(state.style.settings).set(text.expand(state.subject)),
                        transform(at), transform, state.style);
  };
}

Step take_flood(Tokens& tokens, bool only_alpha) {
  const Position at = tokens.take_position();
  const auto method =
      static_cast<Flood::Method>(parse_keyword(tokens.take_word(), kFloodMethods, "method"));
  return [=](State& state) {
    const Position seed = drawing_of(state.style.settings).transform(at);
    Settings settings = state.style.settings;
    settings.fuzz *= std::numbers::sqrt2;  // ImageMagick counts it for both colours here
    flood(state.painter.flush(),
          {.method = method,
           .x = nearest_pixel(seed.x),
           .y = nearest_pixel(seed.y),
           .only_alpha = only_alpha},
          settings, state.painter.evaluator());
  };
}

// A side of 0 is the image's own.
void place_image(Picture image, Position at, Position sides, const Settings& settings,
                 Picture& below) {
  const Transform& transform = drawing_of(settings).transform;
  if (transform.rx != 0 || transform.ry != 0 || transform.sx <= 0 || transform.sy <= 0) {
    fail_unsupported(ErrorCode::Usage,
                     "pixwind does not draw a turned image; use -rotate and -composite");
  }
  if (sides.x == 0 || sides.y == 0)
    sides = {1.0 * image.layout().width, 1.0 * image.layout().height};
  sides = transform.linear(sides);
  const Size size =
      checked_size({nearest_pixel(sides.x), nearest_pixel(sides.y)}, settings.limits());
  if (size != size_of(image)) resize(image, size, settings);
  at = transform(at);
  const Box box = settings.gravity.place(
      {size.width, size.height, nearest_pixel(at.x), nearest_pixel(at.y)}, size_of(below));
  composite(below, image, box.x, box.y, settings);
}

Step take_image(Tokens& tokens, std::vector<std::string>& names) {
  const ComposeMode* mode = &parse_choice(tokens.take_word(), compose_modes(), "mode");
  const Position at = tokens.take_position();
  const Position sides = tokens.take_position();
  names.push_back(tokens.take_word());
  return [=, index = names.size() - 1](State& state) {
    Settings settings = state.style.settings;
    settings.compose = mode;
    place_image(state.images[index], at, sides, settings, state.painter.flush());
  };
}

Step take_push_or_pop(Tokens& tokens, bool pushes, int& depth) {
  const std::string what = to_lower(tokens.take_word());
  if (what != "graphic-context") {
    fail_unsupported(ErrorCode::Usage, "pixwind draws with no {}, only with graphic-context",
                     quoted_text(what));
  }
  depth += pushes ? 1 : -1;
  if (depth < 0) fail_usage("a pop has no push");
  if (depth > kDeepestNesting) {
    fail(ErrorCode::Limit, "the drawing nests more than {} deep", kDeepestNesting);
  }
  if (!pushes) {
    return [](State& state) {
      state.style = std::move(state.saved.back());
      state.saved.pop_back();
    };
  }
  if (tokens.peek() == '"') tokens.take_word();  // its name
  return [](State& state) { state.saved.push_back(state.style); };
}

}  // namespace

Drawing::Drawing(std::string_view text) {
  if (text.size() > kLongestDrawingBytes) {
    fail(ErrorCode::Limit, "the drawing is past the limit of {} bytes", kLongestDrawingBytes);
  }
  int depth = 0;
  int passes = 0;
  for (Tokens tokens(text); !tokens.at_end();) {
    if (tokens.peek() == '#') {
      tokens.skip_line();
      continue;
    }
    const std::string keyword = to_lower(tokens.take_word());
    if (std::optional<Path> shape = take_shape(keyword, tokens)) {
      steps_.emplace_back([path = std::move(*shape)](State& s) { s.painter.draw(path, s.style); });
    } else if (StyleChange change = take_style_change(keyword, tokens)) {
      steps_.emplace_back([change = std::move(change)](State& s) { change(s.style); });
    } else if (keyword == "point") {
      steps_.emplace_back(
          [at = tokens.take_position()](State& s) { s.painter.draw_point(at, s.style); });
    } else if (keyword == "text") {
      steps_.push_back(take_text(tokens));
    } else if (keyword == "push" || keyword == "pop") {
      steps_.push_back(take_push_or_pop(tokens, keyword == "push", depth));
    } else if (++passes > kMostPasses) {
      fail(ErrorCode::Limit, "the drawing has more than {} images and flood fills", kMostPasses);
    } else if (keyword == "color" || keyword == "alpha" || keyword == "matte") {
      steps_.push_back(take_flood(tokens, keyword != "color"));
    } else if (keyword == "image") {
      steps_.push_back(take_image(tokens, image_names_));
    } else {
      fail_unsupported(ErrorCode::Usage, "pixwind has no drawing command {}", quoted_text(keyword));
    }
  }
}

void Drawing::draw_on(const Subject& subject, const std::vector<Picture>& images) const {
  State state{subject, images, {subject.picture, subject.job.evaluator()}, {subject.settings}};
  for (const Step& step : steps_) {
    check_cancelled();
    step(state);
  }
  state.painter.flush();
}

}  // namespace pixwind::ops::draw
