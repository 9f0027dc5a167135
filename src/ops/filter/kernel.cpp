#include "ops/filter/kernel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/fail.h"

namespace pixwind::ops {
namespace {

Kernel quarter_turned(const Kernel& kernel) {
  Kernel turned{kernel.height, kernel.width, kernel.height - 1 - kernel.origin_y, kernel.origin_x,
                kernel.cells};
  for (int y = 0; y < turned.height; ++y) {
    for (int x = 0; x < turned.width; ++x) turned.at(x, y) = kernel.at(y, kernel.height - 1 - x);
  }
  return turned;
}

Kernel eighth_turned(const Kernel& kernel) {
  if (kernel.width != 3 || kernel.height != 3) fail_usage("only a 3x3 kernel turns by 45 degrees");
  constexpr std::array kRing{0, 1, 2, 5, 8, 7, 6, 3};
  Kernel turned = kernel;
  for (std::size_t i = 0; i < kRing.size(); ++i) {
    const int next = kRing[(i + 1) % kRing.size()];
    turned.cells[next] = kernel.cells[kRing[i]];
    if (kRing[i] == kernel.origin_y * 3 + kernel.origin_x) {
      turned.origin_x = next % 3;
      turned.origin_y = next / 3;
    }
  }
  return turned;
}

}  // namespace

void Kernel::check_size(double width, double height, const Limits& limits) {
  if (!(width * height <= static_cast<double>(limits.kernel_cells))) {
    fail(ErrorCode::Limit, "a kernel of {:.12g}x{:.12g} is past the limit of {} cells", width,
         height, limits.kernel_cells);
  }
}

Kernel Kernel::blank(double width, double height, const Limits& limits) {
  check_size(width, height, limits);
  const int w = static_cast<int>(width);
  const int h = static_cast<int>(height);
  return {w, h, (w - 1) / 2, (h - 1) / 2, std::vector<double>(static_cast<std::size_t>(w) * h)};
}

Kernel Kernel::product(const std::vector<double>& taps, const Limits& limits) {
  const auto side = static_cast<double>(taps.size());
  Kernel kernel = blank(side, side, limits);
  for (int y = 0; y < kernel.height; ++y) {
    for (int x = 0; x < kernel.width; ++x) kernel.at(x, y) = taps[x] * taps[y];
  }
  return kernel;
}

Kernel Kernel::row(const std::vector<double>& weights) {
  const int width = static_cast<int>(weights.size());
  return {width, 1, (width - 1) / 2, 0, weights};
}

void Kernel::set_origin(const Numbers& size) {
  origin_x = static_cast<int>(in_range(size.get(2, origin_x), 0, width - 1, "the origin's x"));
  origin_y = static_cast<int>(in_range(size.get(3, origin_y), 0, height - 1, "the origin's y"));
}

double Kernel::positive_sum() const {
  double total = 0;
  for (const double cell : cells) total += cell > 0 ? cell : 0;
  return total;
}

double Kernel::negative_sum() const {
  double total = 0;
  for (const double cell : cells) total += cell < 0 ? cell : 0;
  return total;
}

void Kernel::scale(double positive_factor, double negative_factor) {
  for (double& cell : cells) cell *= cell < 0 ? negative_factor : positive_factor;
}

void Kernel::balance() {
  const auto inverse = [](double total) { return total < 1e-12 ? 1 : 1 / total; };
  scale(inverse(positive_sum()), inverse(-negative_sum()));
}

Kernel Kernel::turned(double degrees) const {
  const int eighths = static_cast<int>(std::ceil(std::fmod(degrees, 360) / 45 - 0.5) + 8) % 8;
  Kernel result = eighths % 2 == 1 ? eighth_turned(*this) : *this;
  for (int i = 0; i < eighths / 2; ++i) result = quarter_turned(result);
  return result;
}

bool Kernel::same_as(const Kernel& other) const {
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  return width == other.width && origin_x == other.origin_x && origin_y == other.origin_y &&
         std::equal(cells.begin(), cells.end(), other.cells.begin(), other.cells.end(), same);
}

}  // namespace pixwind::ops
