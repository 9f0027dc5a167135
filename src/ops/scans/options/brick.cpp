#include <cmath>

#include "ops/arguments/arguments.h"
#include "ops/job/option.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/ink.h"

namespace pixwind::ops {
namespace {

struct BrickMethod {
  std::string_view name;
  Ink (Ink::*apply)(int, int) const;
};

constexpr std::array<BrickMethod, 5> kBrickMethods{{{"Dilate", &Ink::dilated},
                                                    {"Erode", &Ink::eroded},
                                                    {"Open", &Ink::opened},
                                                    {"Close", &Ink::closed},
                                                    {"CloseSafe", &Ink::closed_safely}}};

struct InkOperator {
  std::string_view name;
  Ink (Ink::*apply)(const Ink&) const;
  // Whether black in the second picture, and not white, leaves the first as it is.
  bool black_keeps;
};

constexpr std::array<InkOperator, 4> kInkOperators{{{"And", &Ink::operator&, true},
                                                    {"Or", &Ink::operator|, false},
                                                    {"Xor", &Ink::operator^, false},
                                                    {"Subtract", &Ink::operator-, false}}};

Action parse_brick(Words words) {
  const BrickMethod method = parse_choice(words[0], kBrickMethods, "method");
  const Numbers n = parse_numbers(words[1], "WIDTHxHEIGHT, such as 15x15", 2);
  const auto side = [](double value) {
    if (value != std::floor(value)) fail_usage("a brick's sides are whole pixels, not {}", value);
    return static_cast<int>(in_range(value, 1, 1e9, "a brick's side"));
  };
  return each_picture([=, width = side(n.get(0, 0)), height = side(n.get(1, n.get(0, 0)))](
                          Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    constexpr std::array<std::string_view, 2> kBoundaries{"asymmetric", "symmetric"};
    const auto boundary = static_cast<Ink::Boundary>(
        parse_keyword(settings.defines().text("brick:boundary").value_or(kBoundaries[0]),
                      kBoundaries, "brick:boundary"));
    const Ink ink{bits_of(picture, evaluator), boundary};
    set_bilevel(picture, (ink.*method.apply)(width, height).bits);
  });
}

Action parse_ink(Words words) {
  return [how = parse_choice(words[0], kInkOperators, "operator")](Job& job) {
    job.merge_last(2, [how, &job](std::vector<Picture>& pair, const Settings&) {
      const Ink first{bits_of(pair[0], job.evaluator())};
      Ink second{bits_of(pair[1], job.evaluator())};
      const Layout& layout = first.bits->layout;
      if (second.bits->layout != layout) {
        second.bits =
            plan::rank(second.bits, {{{0, 0}}, 0, !how.black_keeps}, layout.width, layout.height);
      }
      set_bilevel(pair[0], (first.*how.apply)(second).bits);
      return std::move(pair[0]);
    });
  };
}

}  // namespace

void declare_brick(Options& options) {
  options.push_back({
      .name = "-brick",
      .arguments = "METHOD WxH",
      .summary = "Grow or shrink a bilevel page's ink by a rectangle, as Leptonica does",
      .details =
          "METHOD is Dilate, Erode, Open, Close or CloseSafe. The cost grows with the logarithm\n"
          "of the size. There is no ink outside the page, so Erode and Close eat in from the\n"
          "edges; CloseSafe never removes ink. With -define brick:boundary=symmetric, erosion\n"
          "finds ink outside.",
      .choices = names_of(kBrickMethods),
      .calls =
          [] {
            return Calls{{"{method} {width}x{height}",
                          {choice("method", "What to do to the ink"), integer("width", "In pixels"),
                           integer("height", "In pixels")}}};
          },
      .parse = parse_brick,
  });
  options.push_back({
      .name = "-ink",
      .arguments = "OPERATOR",
      .summary = "Combine the ink of the last two bilevel pictures",
      .details =
          "OPERATOR is And, Or, Xor or Subtract, which takes the last from the one before. The\n"
          "result has the size of that first one, and its pixels where the last does not reach.",
      .choices = names_of(kInkOperators),
      .parse = parse_ink,
  });
}

}  // namespace pixwind::ops
