#include "ops/generate/generators.h"

#include "base/text.h"
#include "base/unsupported.h"
#include "ops/arguments/text_file.h"
#include "ops/describe/escapes.h"
#include "ops/draw/painter.h"
#include "ops/files/inputs.h"
#include "ops/geometry/framing.h"
#include "ops/job/site_names.h"
#include "platform/descriptor.h"

namespace pixwind::ops {
namespace {

Picture repeated_over_canvas(Picture tile, const Settings& settings) {
  const Size size = canvas_size(settings, size_of(tile));
  tile.node = draw::tiled(tile.node, size, drawing_of(settings).tile_offset);
  tile.page = {size.width, size.height};
  return tile;
}

Picture make_tiles(const std::string& name, Job& job) {
  if (after_prefix(name, "tile")) fail_usage("a tile cannot be made of tiles");
  const Settings settings = job.settings;
  job.settings.size.reset();
  change_drawing(job.settings).tile_offset = {};
  Picture tile = read_aside(name, job);
  job.settings = settings;
  return repeated_over_canvas(std::move(tile), settings);
}

Picture make_pattern(const std::string& name, Job& job) {
  if (!equal_ignoring_case(name, "checkerboard")) {
    fail_unsupported(ErrorCode::Usage, "pixwind has no pattern but checkerboard");
  }
  constexpr int kSquare = 15;
  static constexpr std::array<std::uint8_t, 4> kShades{153, 102, 102, 153};
  std::vector<int> halves(std::size_t{2} * kSquare, 1);
  std::fill_n(halves.begin(), kSquare, 0);
  const plan::NodePtr shades = plan::input(Band::borrow({kShades.data(), Layout{2, 2, 1}}));
  return repeated_over_canvas(
      picture_of(with_channels(plan::remap(shades, {halves, halves}), 3), 8), job.settings);
}

// The identity for -hald-clut: red runs fastest, and blue slowest.
Picture make_hald(const std::string& text, Job& job) {
  const int level = text.empty() ? 8 : parse_integer(text, 2, 256);
  const int steps = level * level;
  const Size size = checked_size({std::int64_t{steps} * level, std::int64_t{steps} * level},
                                 job.settings.limits());
  const auto colour = [&](const plan::Position& at) {
    const plan::Value run = floor(at.x / steps);
    const plan::Value blue = floor(at.y / level);
    plan::Pixel pixel{at.x - run * steps, run + (at.y - blue * level) * level, blue};
    for (plan::Value& sample : pixel) sample = sample * 255 / (steps - 1);
    return pixel;
  };
  return picture_of(plan::generate(size.width, size.height, colour), 16);
}

constexpr struct {
  std::string_view format;
  Picture (*make)(const std::string&, Job&);
} kGenerators[] = {{"LABEL", make_label},
                   {"CAPTION", make_caption},
                   {"GRADIENT", make_linear_gradient},
                   {"RADIAL-GRADIENT", make_radial_gradient},
                   {"PLASMA", make_plasma},
                   {"FRACTAL", make_plasma},
                   {"HALD", make_hald},
                   {"TILE", make_tiles},
                   {"PATTERN", make_pattern}};

}  // namespace

bool add_generated(const std::string& name, Job& job) {
  for (const auto& [format, make] : kGenerators) {
    const std::optional<std::string> argument = after_prefix(name, format);
    if (!argument) continue;
    try {
      Picture picture = make(*argument, job);
      picture.depth = job.settings.depth.value_or(picture.depth);
      picture.stored = std::make_shared<const codecs::StoredPicture>(
          codecs::StoredPicture{.given = name,
                                .path = *argument,
                                .format = std::string(format),
                                .layout = picture.layout()});
      job.add(std::move(picture));
    } catch (const Error& error) {
      blame(quoted_text(name), error);
    }
    return true;
  }
  return false;
}

void apply_label(Job& job, int first) {
  if (!job.settings.label) return;
  job.subject = "-label";
  set_text(job, first, Escapes(*job.settings.label), [](Picture& picture, std::string text) {
    picture.properties["label"] = std::move(text);
  });
}

Picture read_aside(const std::string& name, Job& job) {
  Job::List list = std::exchange(job.list(), {});
  const std::string subject = job.subject;
  check_prefix_by_policy(name, Access::Read);
  read_input(name, job);
  Picture picture = job.peek(0);
  picture.node = job.evaluator().compute(picture.node);
  job.list() = std::move(list);
  job.subject = subject;
  return picture;
}

std::optional<std::string> text_of_at_file(const std::string& argument, const Limits& limits) {
  if (!argument.starts_with('@')) return std::nullopt;
  const std::string path = argument.substr(1);
  if (path != "-" && !io::exists(path)) return std::nullopt;
  return read_at_file(path, limits);
}

Box requested_size(const Settings& settings) {
  return settings.size ? settings.size->literal() : Box{};
}

Size canvas_size(const Settings& settings, Size fallback) {
  const Box box = requested_size(settings);
  return checked_size(
      {box.width > 0 ? box.width : fallback.width, box.height > 0 ? box.height : fallback.height},
      settings.limits());
}

}  // namespace pixwind::ops
