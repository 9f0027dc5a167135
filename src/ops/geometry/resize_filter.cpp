#include "ops/geometry/resize_filter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/arguments/arguments.h"

namespace pixwind::ops {
namespace {

using std::numbers::pi;
using Self = const ResizeFilter&;

double box(double /*x*/, Self /*f*/) {
  return 1;
}
double triangle(double x, Self /*f*/) {
  return std::max(1 - x, 0.0);
}
double sinc(double x, Self /*f*/) {
  return x == 0 ? 1 : std::sin(pi * x) / (pi * x);
}
double jinc(double x, Self /*f*/) {
  return x == 0 ? pi / 2 : std::cyl_bessel_j(1, pi * x) / x;
}
double gaussian(double x, Self f) {
  return std::exp(-x * x / (2 * f.sigma * f.sigma));
}
double hann(double x, Self /*f*/) {
  return 0.5 + 0.5 * std::cos(pi * x);
}
double hamming(double x, Self /*f*/) {
  return 0.54 + 0.46 * std::cos(pi * x);
}
double welch(double x, Self /*f*/) {
  return std::max(1 - x * x, 0.0);
}
double cosine(double x, Self /*f*/) {
  return std::cos(pi / 2 * x);
}

double blackman(double x, Self /*f*/) {
  return 0.42 + 0.5 * std::cos(pi * x) + 0.08 * std::cos(2 * pi * x);
}

double bohman(double x, Self /*f*/) {
  return (1 - x) * std::cos(pi * x) + std::fabs(std::sin(pi * x)) / pi;
}

double kaiser(double x, Self f) {
  return std::cyl_bessel_i(0, f.kaiser_beta * std::sqrt(std::max(1 - x * x, 0.0)));
}

double quadratic(double x, Self /*f*/) {
  return x < 0.5 ? 0.75 - x * x : x < 1.5 ? 0.5 * (x - 1.5) * (x - 1.5) : 0;
}

// Mitchell and Netravali's family.
double cubic(double x, Self f) {
  const double b = f.b;
  const double c = f.c;
  if (x < 1) return (((12 - 9 * b - 6 * c) * x - 18 + 12 * b + 6 * c) * x * x + 6 - 2 * b) / 6;
  if (x >= 2) return 0;
  return ((((-b - 6 * c) * x + 6 * b + 30 * c) * x - 12 * b - 48 * c) * x + 8 * b + 24 * c) / 6;
}

// The interpolating polynomial through as many samples as the support holds.
double lagrange(double x, Self f) {
  if (x > f.support) return 0;
  const int order = static_cast<int>(2 * f.window_support);
  const int own = static_cast<int>(f.window_support + x);
  double value = 1;
  for (int i = 0; i < order; ++i) {
    if (i != own) value *= (own - i - x) / (own - i);
  }
  return value;
}

// The natural cubic spline through 4, 6 or 8 samples. Each piece is ((p·t + q)·t + r)·t over a
// common denominator, plus 1 for the first.
double cubic_spline(double x, Self f) {
  struct Spline {
    double denominator;
    double pieces[4][3];
  };
  static constexpr Spline kSplines[] = {
      {15, {{15, -27, -3}, {-5, 12, -7}}},
      {209, {{247, -453, -3}, {-114, 270, -156}, {19, -45, 26}}},
      {2911, {{3479, -6387, -3}, {-1704, 4032, -2328}, {426, -1008, 582}, {-71, 168, -97}}},
  };
  if (x >= 4) return 0;
  const Spline& spline = kSplines[f.support <= 2 ? 0 : f.support <= 3 ? 1 : 2];
  const int piece = static_cast<int>(x);
  const double t = x - piece;
  const auto [p, q, r] = spline.pieces[piece];
  return ((p * t + q) * t + r) * t / spline.denominator + (piece == 0 ? 1 : 0);
}

double magic_2013(double x, Self /*f*/) {
  if (x < 0.5) return 17.0 / 16 - 1.75 * x * x;
  if (x < 1.5) return (1 - x) * (1.75 - x);
  return x < 2.5 ? -(x - 2.5) * (x - 2.5) / 8 : 0;
}

// The quadratic B-spline, sharpened by seven taps.
double magic_2021(double x, Self f) {
  constexpr std::array kSharpen{-1, 6, -35, 204, -35, 6, -1};
  double sum = 0;
  for (int i = 0; i < 7; ++i) sum += kSharpen[i] * quadratic(std::fabs(x - (i - 3)), f);
  return sum / 144;
}

// McMahon's estimate of the n-th zero of J1, refined by Newton's method.
double jinc_zero(int n) {
  double x = (n + 0.25) * pi;
  for (int i = 0; i < 6; ++i) {
    const double j1 = std::cyl_bessel_j(1, x);
    x -= j1 / (std::cyl_bessel_j(0, x) - j1 / x);
  }
  return x / pi;
}

constexpr double kThird = 1.0 / 3;

constexpr FilterKind kFilterKinds[] = {
    {"Bartlett", triangle, 4, 1, 0, 0, true},
    {"Blackman", blackman, 4, 1, 0, 0, true},
    {"Bohman", bohman, 4, 1, 0, 0, true},
    {"Box", box, 0.5, 0.5},
    {"Catrom", cubic, 2, 1, 0, 0.5},
    {"Cosine", cosine, 3, 1, 0, 0, true},
    {"Cubic", cubic, 2, 2, 1, 0},
    {"CubicSpline", cubic_spline, 2, 0.5},
    {"Gaussian", gaussian, 2, 1.5},
    {"Hamming", hamming, 4, 1, 0, 0, true},
    {"Hann", hann, 4, 1, 0, 0, true},
    {"Hanning", hann, 4, 1, 0, 0, true},
    {"Hermite", cubic, 1, 1, 0, 0},
    {"Jinc", jinc, 3, 1.2196698912665045},
    {"Kaiser", kaiser, 4, 1, 0, 0, true},
    {"Lagrange", lagrange, 2, 1},
    {"Lanczos", sinc, 3, 1, 0, 0, true},
    {"Lanczos2", sinc, 2, 1, 0, 0, true},
    {"Lanczos2Sharp", sinc, 2, 1, 0, 0, true, 0.9549963639785485},
    {"LanczosRadius", sinc, 3, 1, 0, 0, true},
    {"LanczosSharp", sinc, 3, 1, 0, 0, true, 0.9812505644269356},
    {"MagicKernelSharp2013", magic_2013, 2.5, 1},
    {"MagicKernelSharp2021", magic_2021, 4.5, 1},
    {"Mitchell", cubic, 2, 8.0 / 7, kThird, kThird},
    {"Parzen", cubic, 4, 2, 1, 0, true},
    {"Point", box, 0, 0.5},
    {"Quadratic", quadratic, 1.5, 1.5},
    {"Robidoux", cubic, 2, 1.1685777620836932, 0.37821575509399867, 0.31089212245300067},
    {"RobidouxSharp", cubic, 2, 1.105822933719019, 0.2620145123990142, 0.3689927438004929},
    {"Sinc", sinc, 4, 1},
    {"SincFast", sinc, 4, 1},
    {"Spline", cubic, 2, 2, 1, 0},
    {"Triangle", triangle, 1, 1},
    {"Welch", welch, 3, 1, 0, 0, true},
    {"Welsh", welch, 3, 1, 0, 0, true},
};

// A wider filter is of no use, and its table for a large picture would fill the memory.
constexpr double kWidest = 100;

}  // namespace

std::span<const FilterKind> filter_kinds() {
  return kFilterKinds;
}

const FilterKind& filter_kind(std::string_view name) {
  return parse_choice(name, kFilterKinds, "filter");
}

ResizeFilter::ResizeFilter(const FilterKind& kind, const Defines& defines, Shape form)
    : curve(kind.curve), support(kind.support), blur(kind.blur) {
  const FilterKind* shape = &kind;
  const std::optional<std::string_view> window_name = defines.text("filter:window");
  if (window_name) {
    shape = &parse_choice(*window_name, kFilterKinds, "filter:window");
    support = 4;
    blur = 1;
  }
  if (window_name || kind.windows_sinc) {
    curve = form == Shape::Radial ? jinc : sinc;
    if (form == Shape::Radial && !window_name && kind.support < 4) shape = &filter_kind("Jinc");
    window = shape->curve;
    if (form == Shape::Radial && (window_name || window != jinc)) support = 3;
  }
  if (form == Shape::Radial && kind.name == "Box") support = std::sqrt(0.5);

  sigma = defines.number("filter:sigma", 1e-6, kWidest).value_or(0.5);
  if (shape->curve == gaussian && sigma > 0.5) support *= 2 * sigma;
  kaiser_beta = defines.number("filter:kaiser-beta", 0, kWidest)
                    .value_or(defines.number("filter:alpha", 0, kWidest).value_or(6.5));
  if (const auto alpha = defines.number("filter:kaiser-alpha", 0, kWidest))
    kaiser_beta = *alpha * pi;

  if (const auto lobes = defines.number("filter:lobes", 0, kWidest)) {
    support = std::max(1.0, std::floor(*lobes));
  }
  if (curve == jinc) support = jinc_zero(std::min(static_cast<int>(support), 16));
  if (form == Shape::Radial && kind.name == "LanczosRadius") blur *= std::floor(support) / support;
  blur = std::max(1e-12, blur * defines.number("filter:blur", 0, kWidest).value_or(1));
  support = defines.number("filter:support", 0, kWidest).value_or(support);
  window_support = defines.number("filter:win-support", 0, kWidest).value_or(support);
  if (window_support > 0) window_scale = shape->first_zero / window_support;

  // One of B and C alone picks the other on the line B + 2C = 1.
  const auto given_b = defines.number("filter:b", -kWidest, kWidest);
  const auto given_c = defines.number("filter:c", -kWidest, kWidest);
  b = given_b.value_or(given_c ? 1 - 2 * *given_c : shape->b);
  c = given_c.value_or(given_b ? (1 - *given_b) / 2 : shape->c);
}

double ResizeFilter::weight(double distance) const {
  const double x = std::fabs(distance) / blur;
  const bool windowed = window != nullptr && window_support > 0;
  return curve(x, *this) * (windowed ? window(x * window_scale, *this) : 1);
}

}  // namespace pixwind::ops
