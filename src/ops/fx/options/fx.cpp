#include "base/text.h"
#include "ops/arguments/text_file.h"
#include "ops/describe/escapes.h"
#include "ops/fx/expression.h"
#include "ops/fx/functions.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Picture apply_expression(const Expression& expression, const Job& job,
                         std::vector<Picture>& pictures, const Settings& settings) {
  const int count = static_cast<int>(pictures.size());
  const ExpressionScope scope{
      .settings = settings,
      .count = count,
      .picture = [&](int index) -> Picture& { return pictures[index]; },
      .evaluator = [&]() -> plan::Evaluator& { return job.evaluator(); },
      .expand =
          [&](std::string_view escape) {
            return Escapes(escape).expand({pictures[0], settings, job, 0, count});
          }};
  pictures[0].set_computed(expression.pixels(scope));
  return std::move(pictures[0]);
}

Action parse_fx(Words words) {
  if (!words[0].starts_with('@'))
    return merge_all(std::bind_front(apply_expression, Expression(words[0])));
  return [path = words[0].substr(1)](Job& job) {
    const Expression expression(read_at_file(path, job.settings.limits()));
    merge_all(std::bind_front(apply_expression, expression))(job);
  };
}

}  // namespace

void declare_fx(Options& options) {
  options.push_back({
      .name = "-fx",
      .arguments = "EXPRESSION",
      .summary = "Compute each sample by an expression, and make one picture of the list",
      .details = fmt::format(
          "Samples run from 0 to 1, and -channel chooses those that change. @FILE reads the text.\n"
          "  u, v, u[N]       the sample in the first, the second or any picture\n"
          "  .r .g .b .a      a channel, as in v.g or g alone; also hue, saturation, lightness, "
          "luma\n"
          "  p[DX,DY] p{{X,Y}}  another pixel, by -interpolate and -virtual-pixel, as in "
          "v.p{{0,j}}.r\n"
          "  i, j, w, h, n    the column, the row, the size, and the number of pictures\n"
          "  mean, maxima     also minima, median, standard_deviation, skewness, kurtosis\n"
          "  red, #0f8, pi    colours and constants; a -define or an escape gives a number too\n"
          "Operators are C's, with ^ for a power. Statements end with ; and may assign variables.\n"
          "Besides if, while, do, for, channel and rand, the functions are {}.\n\n"
          "It is compiled to SIMD code or to a GPU kernel. An expression may have 65536 bytes, "
          "100\n"
          "levels of nesting and 256 names, read 1024 places, and take 10 million steps to unroll "
          "into\n"
          "50000 instructions.",
          join(fx::function_names(), ", ")),
      .differences =
          "What depends on the pixel is computed in 32-bit floats, and bitwise operators have 24 "
          "bits.\n"
          "A loop needs a limit that is the same for all pixels, and so do the arguments of airy, "
          "gcd, "
          "j0, j1, jinc, ~ and u[N].\n"
          "A whole number of pixels away, p gives the colour of a transparent pixel, and not "
          "black.\n"
          "Variables do not last from pixel to pixel, and debug, epoch and k are refused.\n"
          "A statistic without a picture's name is right in the red channel too, where ImageMagick "
          "has 0.",
      .parse = parse_fx,
  });
}

}  // namespace pixwind::ops
