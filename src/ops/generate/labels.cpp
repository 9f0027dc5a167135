// Pictures of text: label: and caption:.

#include <algorithm>
#include <cmath>

#include "ops/describe/escapes.h"
#include "ops/draw/painter.h"
#include "ops/generate/generators.h"
#include "ops/geometry/framing.h"

namespace pixwind::ops {
namespace {

using draw::TextBlock;
using draw::Typesetter;

// The escapes are those of the first picture in the list, if there is one.
std::string expanded_text(const std::string& argument, Job& job) {
  if (auto contents = text_of_at_file(argument, job.settings.limits())) return *contents;
  Picture blank = picture_of(solid(canvas_size(job.settings), 3, job.settings.background), 16);
  const bool needs_picture = job.size() > 0 && argument.find('%') != std::string::npos;
  return needs_picture ? Escapes(argument).expand(subject_at(job, 0))
                       : Escapes(argument).expand({blank, job.settings, job});
}

// Text gets room for its stroke, even if that has no colour.
std::int64_t with_stroke(double length, const Settings& settings) {
  return std::max<std::int64_t>(1, std::llround(length + drawing_of(settings).pen.width));
}

// The room that ImageMagick leaves on each side of glyphs such as j, which reach to their left.
// Only the widest line counts.
std::int64_t side_margin(const TextBlock& text, const Settings& settings) {
  const double overhang =
      std::ranges::max_element(text.lines, {}, &draw::TextLine::width)->overhang;
  return overhang > 0 ? std::llround(std::ceil(overhang + drawing_of(settings).pen.width / 2)) : 0;
}

/// The room that a text takes at some size.
using Measuring = std::function<Box(double points)>;

Box room_for(const TextBlock& text, const Settings& settings) {
  return {with_stroke(text.width(), settings),
          with_stroke(text.height() + text.underline, settings)};
}

// A whole size at which the text just fits. Where it wraps, a larger size may fit again, so these
// are the steps of ImageMagick's search. A side of 0 is no limit.
double fitting_pointsize(const Measuring& measure, const Box& box, bool wraps,
                         const Settings& settings) {
  const auto fits = [&](const Box& room, int slack) {
    return (box.width == 0 || room.width < box.width + slack) &&
           (box.height == 0 || room.height < box.height + slack);
  };
  const Resolution density = settings.density.value_or(Resolution{72, 72});
  const double largest = draw::kLargestFontPixels * 72 / std::max({density.x, density.y, 72.0});
  double low = 1;
  double high = draw::kDefaultPointsize;
  for (; 2 * high <= largest; high *= 2) {
    const Box room = measure(high);
    if (room.width >= box.width && room.height >= box.height) break;
    if (box.width != 0 && box.height != 0 && fits(room, 0)) low = high;
  }
  while (high - low > 0.5) {
    const double middle = (low + high) / 2;
    fits(measure(middle), wraps ? 1 : 0) ? low = middle + 0.5 : high = middle - 0.5;
  }
  const auto most =
      settings.defines().number(wraps ? "caption:max-pointsize" : "label:max-pointsize", 1, 1e9);
  return std::clamp(std::floor((low + high) / 2 - 0.5), 1.0, most.value_or(largest));
}

// The end of the UTF-8 character that starts at `start`.
std::size_t character_end(std::string_view text, std::size_t start) {
  do ++start;
  while (start < text.size() && (text[start] & 0xC0) == 0x80);
  return start;
}

// Chinese and Japanese have no blanks, and may break after any character. In UTF-8 these first
// bytes are those of U+3000 to U+9FFF.
bool may_break_after(char first_byte) {
  return first_byte >= '\xE3' && first_byte <= '\xE9';
}

// Breaks lines at blanks, and if `splits_words`, also inside a word that is too wide by itself.
std::string wrapped(std::string_view text, const std::function<bool(std::string_view)>& fits,
                    bool splits_words) {
  std::string lines;
  std::size_t start = 0;       // of the line
  std::size_t last_break = 0;  // where the next line could start
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = character_end(text, at);
    const bool ends_word =
        end == text.size() || text[end] == ' ' || text[end] == '\n' || may_break_after(text[at]);
    std::size_t next = start;
    if (text[at] == '\n') {
      next = end;
    } else if (text[at] != ' ' && (ends_word || (splits_words && last_break <= start)) &&
               !fits(text.substr(start, end - start))) {
      next = last_break > start ? last_break : splits_words ? at : start;
    }
    if (next > start) {
      const bool drops_last = text[next - 1] == ' ' || text[next - 1] == '\n';
      lines.append(text.substr(start, next - start - (drops_last ? 1 : 0))).push_back('\n');
      at = start = next;
      continue;
    }
    if (text[at] == ' ' || may_break_after(text[at])) last_break = end;
    at = end;
  }
  return lines.append(text.substr(start));
}

Picture picture_of_text(TextBlock text, const Box& box, Job& job) {
  const Settings& settings = job.settings;
  const Colour& background = settings.background;
  Picture picture = picture_of(
      solid(checked_size(box, settings.limits()), channels_for({1, 1, 3}, background), background),
      16);
  const double baseline = settings.gravity.is_set ? 0 : std::max(text.ascent, text.lines[0].top);
  const bool starts_at_left = settings.gravity.across == Gravity::Side::Start;
  const auto indent = static_cast<double>(starts_at_left ? side_margin(text, settings) : 0);
  draw::Painter painter(picture, job.evaluator());
  painter.write(std::move(text), {indent, baseline}, {}, {settings});
  return std::move(painter.flush());
}

}  // namespace

Picture make_label(const std::string& argument, Job& job) {
  const Settings& settings = job.settings;
  const std::string text = expanded_text(argument, job);
  Box box = requested_size(settings);
  Typesetter typesetter(settings);
  const auto measure = [&](double points) {
    typesetter.set_pointsize(points);
    return room_for(typesetter.set(text), settings);
  };
  std::optional<double> points = drawing_of(settings).pointsize;
  if ((box.width == 0) != (box.height == 0) || (box.width != 0 && !points)) {
    points = fitting_pointsize(measure, box, false, settings);
    typesetter.set_pointsize(*points);
  }
  TextBlock block = typesetter.set(text);
  if (box.width == 0)
    box.width = with_stroke(block.width(), settings) + 2 * side_margin(block, settings);
  if (box.height == 0) box.height = with_stroke(block.height(), settings);
  Picture picture = picture_of_text(std::move(block), box, job);
  picture.properties["label"] = text;
  picture.properties["label:pointsize"] =
      fmt::format("{}", points.value_or(draw::kDefaultPointsize));
  return picture;
}

Picture make_caption(const std::string& argument, Job& job) {
  const Settings& settings = job.settings;
  const std::string text = expanded_text(argument, job);
  Box box = requested_size(settings);
  const bool has_size = box.width != 0 || box.height != 0;
  Typesetter typesetter(settings);
  const auto lay_out = [&](bool splits_words) {
    const auto fits = [&](std::string_view line) {
      return !has_size || with_stroke(typesetter.set(line).width(), settings) <= box.width;
    };
    return typesetter.set(wrapped(text, fits, splits_words));
  };
  if (box.width == 0) box.width = with_stroke(lay_out(false).width(), settings);
  if (box.height == 0) {
    const TextBlock block = lay_out(true);
    box.height =
        std::ssize(block.lines) * with_stroke(block.line_height() + block.spacing, settings);
  }
  std::optional<double> points = drawing_of(settings).pointsize;
  if (!points && has_size) {
    const auto measure = [&](double tried) {
      typesetter.set_pointsize(tried);
      return room_for(lay_out(false), settings);
    };
    points = fitting_pointsize(measure, box, true, settings);
    typesetter.set_pointsize(*points);
  }
  TextBlock block = lay_out(true);
  const std::size_t lines = block.lines.size();
  Picture picture = picture_of_text(std::move(block), box, job);
  picture.properties["caption"] = text;
  picture.properties["caption:lines"] = std::to_string(lines);
  picture.properties["caption:pointsize"] =
      fmt::format("{}", points.value_or(draw::kDefaultPointsize));
  return picture;
}

}  // namespace pixwind::ops
