#include "ops/fx/operands.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "ops/distort/sampling.h"
#include "ops/tone/colour_models.h"
#include "ops/tone/tone.h"
#include "plan/point_chain.h"
#include "plan/random.h"
#include "plan/samples.h"

namespace pixwind::ops::fx {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

// Each place costs a copy of the picture, or for one value a small run of its own. This many hold a
// neighbourhood of 31 × 31.
constexpr std::size_t kMostPlaces = 1024;

struct Fact {
  std::string_view name;
  double (*of)(const Picture& picture);
};

Resolution density_of(const Picture& picture) {
  return picture.metadata.resolution.value_or(Resolution{0, 0});
}

constexpr Fact kFacts[] = {
    {"w", [](const Picture& p) -> double { return p.layout().width; }},
    {"h", [](const Picture& p) -> double { return p.layout().height; }},
    {"z", [](const Picture& p) -> double { return p.depth; }},
    {"depth", [](const Picture& p) -> double { return p.depth; }},
    {"page.x", [](const Picture& p) { return static_cast<double>(p.page.x); }},
    {"page.y", [](const Picture& p) { return static_cast<double>(p.page.y); }},
    {"page.width", [](const Picture& p) { return static_cast<double>(p.page.width); }},
    {"page.height", [](const Picture& p) { return static_cast<double>(p.page.height); }},
    {"resolution.x", [](const Picture& p) { return density_of(p).x; }},
    {"resolution.y", [](const Picture& p) { return density_of(p).y; }},
    {"printsize.x",
     [](const Picture& p) { return p.layout().width / std::max(density_of(p).x, kEpsilon); }},
    {"printsize.y",
     [](const Picture& p) { return p.layout().height / std::max(density_of(p).y, kEpsilon); }},
};

struct Statistic {
  std::string_view name;
  double Moments::*member;
};

constexpr Statistic kStatistics[] = {{"kurtosis", &Moments::kurtosis},
                                     {"maxima", &Moments::maximum},
                                     {"mean", &Moments::mean},
                                     {"median", &Moments::median},
                                     {"minima", &Moments::minimum},
                                     {"skewness", &Moments::skewness},
                                     {"standard_deviation", &Moments::standard_deviation}};

Value component_level(const Pixel& levels, Component component) {
  if (component == Component::Alpha) return levels.size() % 2 == 0 ? levels.back() : plan::kWhite;
  if (component == Component::Intensity) return luma(levels);
  const Pixel rgb = levels.size() < 3 ? Pixel(3, levels[0]) : levels;
  if (component < Component::Alpha) return rgb[static_cast<int>(component)];
  return colour_model("HSL").from_srgb(
      rgb)[static_cast<int>(component) - static_cast<int>(Component::Hue)];
}

bool is_same(const Term& a, const Term& b) {
  return a.known == b.known && a.value.same_as(b.value);
}

// Beyond a million, padding the picture that far would cost more than a Gather.
bool is_small_integer(const Term& term) {
  return term.known && std::fabs(*term.known) < 1e6 && *term.known == std::floor(*term.known);
}

}  // namespace

bool is_attribute(std::string_view name) {
  return name == "n" || name == "t" || name == "extent" || name == "quality" ||
         is_attribute_group(name) || is_statistic(name) ||
         std::ranges::count(kFacts, name, &Fact::name) > 0;
}

bool is_attribute_group(std::string_view name) {
  return name == "page" || name == "resolution" || name == "printsize";
}

bool is_statistic(std::string_view name) {
  return std::ranges::count(kStatistics, name, &Statistic::name) > 0;
}

Operands::Operands(const ExpressionScope& scope, Purpose purpose)
    : scope_(scope), is_whole_(purpose == Purpose::WholePicture) {
  if (!is_whole_) return;
  readings_.push_back(
      {scope.current, true, 0.0, 0.0, add_input(scope.picture(scope.current).node)});
}

Term Operands::column() {
  return is_whole_ ? Term(builder_.position().x) : 0.0;
}

Term Operands::row() {
  return is_whole_ ? Term(builder_.position().y) : 0.0;
}

Term Operands::random() {
  if (!random_key_) {
    random_key_ = next_noise_layer(scope_.picture(scope_.current), scope_.settings);
  }
  const std::uint32_t key = plan::scramble(++*random_key_);
  if (is_whole_) return builder_.random(key);
  return double{plan::random_unit({key, static_cast<std::uint32_t>(scope_.current)}, 0)};
}

Term Operands::sample(int picture, bool is_relative, const Term& x, const Term& y,
                      Component component) {
  auto reading = std::ranges::find_if(readings_, [&](const Reading& r) {
    return r.picture == picture && r.is_relative == is_relative && is_same(r.x, x) &&
           is_same(r.y, y);
  });
  if (reading == readings_.end()) {
    if (readings_.size() == kMostPlaces) {
      fail(ErrorCode::Limit, "the expression reads more than {} places", kMostPlaces);
    }
    const Pixel levels = is_whole_
                             ? add_input(moved(picture, is_relative, x, y))
                             : read_on_host(picture, x.known.value_or(0), y.known.value_or(0));
    reading = readings_.insert(reading, {picture, is_relative, x, y, levels});
  }
  // Dividing makes white exactly 1, which expressions test for.
  const Term level = component_level(reading->levels, component);
  return level.known ? Term(*level.known / plan::kWhite) : Term(level.value / plan::kWhite);
}

double Operands::attribute(int picture, std::string_view name, std::optional<Component> channel) {
  if (name == "n" || name == "t") return name == "n" ? scope_.count : picture;
  Picture& subject = scope_.picture(picture);
  if (const Fact* fact = std::ranges::find(kFacts, name, &Fact::name); fact != std::end(kFacts)) {
    return fact->of(subject);
  }
  if (!is_statistic(name)) {
    return to_number(scope_.expand(name == "extent" ? "%B" : "%Q")).value_or(0);
  }
  std::vector<Moments>& moments = moments_[picture];
  if (moments.empty()) {
    subject.node = scope_.evaluator().hold(subject.node);
    moments = moments_of(subject.node, scope_.evaluator());
  }
  const auto member = std::ranges::find(kStatistics, name, &Statistic::name)->member;
  if (!channel) return overall(moments).*member;
  if (*channel > Component::Alpha) fail_usage("{} is only of r, g, b or a", name);
  if (*channel != Component::Alpha)
    return moments[moments.size() < 3 ? 0 : static_cast<int>(*channel)].*member;
  return (subject.layout().has_alpha() ? moments.back() : Moments{1, 1, 1, 1}).*member;
}

NodePtr Operands::finish(std::span<const std::optional<Term>> channels) {
  Pixel levels = readings_[0].levels;
  for (std::size_t c = 0; c < levels.size(); ++c) {
    if (const std::optional<Term>& term = channels[c]) {
      levels[c] = term->known ? Value(*term->known * plan::kWhite) : term->value * plan::kWhite;
    }
  }
  return plan::point_chain(builder_.finish(levels), inputs_);
}

Pixel Operands::read_on_host(int picture, double x, double y) {
  plan::Evaluator& evaluator = scope_.evaluator();
  NodePtr& node = scope_.picture(picture).node;
  node = evaluator.hold(node);
  const plan::Tally one =
      evaluator.tally(plan::levels_as(at_one_place(picture, x, y), SampleType::F32));
  return {one.least.begin(), one.least.begin() + node->layout.channels};
}

// The picture as the result's pixels see it, each from its own place.
NodePtr Operands::moved(int picture, bool is_relative, const Term& x, const Term& y) {
  const Size size = size_of(scope_.picture(scope_.current));
  const NodePtr& node = scope_.picture(picture).node;
  const Settings& settings = scope_.settings;
  if (!is_relative && x.known && y.known) {
    return plan::remap(at_one_place(picture, *x.known, *y.known),
                       {std::vector(size.width, 0), std::vector(size.height, 0)});
  }
  if (is_relative && is_small_integer(x) && is_small_integer(y)) {
    return shifted(node, static_cast<int>(x.known.value_or(0)),
                   static_cast<int>(y.known.value_or(0)), size, settings.border());
  }
  const plan::Position from = is_relative ? builder_.position() : plan::Position{};
  const NodePtr positions =
      plan::point_chain(builder_.finish({from.x + x.value, from.y + y.value}), inputs_);
  return interpolated(node, positions, settings.border(), settings.interpolation);
}

// As a picture of one pixel.
NodePtr Operands::at_one_place(int picture, double x, double y) const {
  const NodePtr& node = scope_.picture(picture).node;
  const Settings& settings = scope_.settings;
  if (is_small_integer(x) && is_small_integer(y)) {
    return shifted(node, static_cast<int>(x), static_cast<int>(y), {1, 1}, settings.border());
  }
  const NodePtr place = plan::generate(1, 1, [&](const plan::Position&) { return Pixel{x, y}; });
  return interpolated(node, place, settings.border(), settings.interpolation);
}

Pixel Operands::add_input(const NodePtr& picture) {
  inputs_.push_back(picture);
  return builder_.pixel(static_cast<int>(inputs_.size()) - 1, picture->layout.channels);
}

}  // namespace pixwind::ops::fx
