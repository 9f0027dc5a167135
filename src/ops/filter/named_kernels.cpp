#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/fail.h"
#include "ops/arguments/arguments.h"
#include "ops/filter/gaussian.h"
#include "ops/filter/kernel.h"

namespace pixwind::ops {
namespace {

struct Request {
  Numbers numbers;
  const Limits& limits;

  /// The first number as a radius; one below 1 means `fallback`.
  double radius(double fallback) const {
    const double given = in_range(numbers.get(0, 0), 0, 1e6, "the radius");
    return given < 1 ? fallback : given;
  }

  /// A square of the cells `cell(x, y)`, with x and y from −half to half.
  template <class Cell>
  Kernel centred(double half, Cell cell) const {
    const int r = static_cast<int>(half);
    Kernel kernel = Kernel::blank(2.0 * r + 1, 2.0 * r + 1, limits);
    for (int y = -r; y <= r; ++y) {
      for (int x = -r; x <= r; ++x) kernel.at(x + r, y + r) = cell(x, y);
    }
    return kernel;
  }

  /// Ones where `inside(|x|, |y|, half)` holds, and skipped cells elsewhere.
  template <class Inside>
  Kernel shape(double half, Inside inside) const {
    return centred(half, [&](int x, int y) {
      return inside(std::abs(x), std::abs(y), static_cast<int>(half))
                 ? 1
                 : std::numeric_limits<double>::quiet_NaN();
    });
  }

  Kernel compass(std::vector<double> cells) const {
    return Kernel{3, 3, 1, 1, std::move(cells)}.turned(numbers.get(0, 0));
  }
};

Kernel gaussian_kernel(const Request& request) {
  const Gaussian g = Gaussian::from(request.numbers, 0);
  return Kernel::product(g.samples(g.half_width(2)), request.limits);
}

Kernel log_kernel(const Request& request) {
  const Gaussian g = Gaussian::from(request.numbers, 0);
  if (g.sigma <= 1e-12) return gaussian_kernel(request);
  Kernel kernel = request.centred(g.half_width(2), [&](int x, int y) {
    const double q = (x * x + y * y) / (2 * g.sigma * g.sigma);
    return (1 - q) * std::exp(-q);
  });
  kernel.balance();
  return kernel;
}

Kernel dog_kernel(const Request& request) {
  const Gaussian a = Gaussian::from(request.numbers, 0);
  const Gaussian b = Gaussian::from({{request.numbers.values[0], request.numbers.values[2]}}, 0);
  const auto density = [](const Gaussian& g, int x, int y) {
    return g.at(x) * g.at(y) / (g.sigma <= 1e-12 ? 1 : 2 * std::numbers::pi * g.sigma * g.sigma);
  };
  Kernel kernel = request.centred((a.sigma > b.sigma ? a : b).half_width(2), [&](int x, int y) {
    return density(a, x, y) - density(b, x, y);
  });
  kernel.balance();
  return kernel;
}

Kernel blur_kernel(const Request& request) {
  const Kernel row = Kernel::row(Gaussian::from(request.numbers, 0).blur_taps());
  return row.turned(request.numbers.get(2, 0));
}

// Half a blur, trailing to one side.
Kernel comet_kernel(const Request& request) {
  const Gaussian g = Gaussian::from(request.numbers, 0);
  std::vector<double> taps(g.radius >= 1 ? static_cast<int>(g.radius) : g.half_width(1) + 1);
  for (int u = 0; u < 3 * std::ssize(taps); ++u) taps[u / 3] += g.at(u / 3.0);
  Kernel row = Kernel::row(normalised(taps));
  row.origin_x = 0;
  return row.turned(request.numbers.get(2, 0));
}

Kernel binomial_kernel(const Request& request) {
  const int half = static_cast<int>(in_range(request.radius(1), 1, 15, "the radius"));
  std::vector<double> row{1};
  for (int k = 1; k <= 2 * half; ++k) row.push_back(row.back() * (2 * half - k + 1) / k);
  return request.centred(half, [&](int x, int y) { return row[x + half] * row[y + half]; });
}

// Each kernel is symmetric, and given as its upper left quarter with the centre last.
Kernel laplacian_kernel(const Request& request) {
  const auto from_quarter = [&](int half, std::vector<double> quarter) {
    return request.centred(half, [&](int x, int y) {
      return quarter[(half - std::abs(y)) * (half + 1) + half - std::abs(x)];
    });
  };
  switch (static_cast<int>(std::clamp(request.numbers.get(0, 0), 0.0, 100.0))) {
    case 1: return from_quarter(1, {0, -1, -1, 4});
    case 2: return from_quarter(1, {-2, 1, 1, 4});
    case 3: return from_quarter(1, {1, -2, -2, 4});
    case 5: return from_quarter(2, {-4, -1, 0, -1, 2, 3, 0, 3, 4});
    case 7: return from_quarter(3, {-10, -5, -2, -1, -5, 0, 3, 4, -2, 3, 6, 7, -1, 4, 7, 8});
    case 15: return from_quarter(2, {0, 0, -1, 0, -1, -2, -1, -2, 16});
    case 19:
      return from_quarter(4, {0,  -1, -1, -2, -2, -1, -2, -4, -5, -5, -1, -4, -5,
                              -3, 0,  -2, -5, -3, 12, 24, -2, -5, 0,  24, 40});
    default: return from_quarter(1, {-1, -1, -1, 8});
  }
}

Kernel frei_chen_kernel(const Request& request) {
  const double type = request.numbers.get(0, 0);
  if (type != 0 && std::fabs(type) < 30)
    fail_usage("FreiChen takes an angle; its types are not supported");
  return request.compass({1, 0, -1, std::numbers::sqrt2, 0, -std::numbers::sqrt2, 1, 0, -1});
}

Kernel ones(double width, double height, const Limits& limits) {
  Kernel kernel = Kernel::blank(std::floor(width), std::floor(height), limits);
  std::fill(kernel.cells.begin(), kernel.cells.end(), 1);
  return kernel;
}

Kernel square_kernel(const Request& request) {
  const double side = 2 * request.radius(1) + 1;
  Kernel kernel = ones(side, side, request.limits);
  kernel.assumed_symmetric = true;
  return kernel;
}

Kernel rectangle_kernel(const Request& request) {
  const Numbers& n = request.numbers;
  const double given = n.get(0, n.get(1, 0));
  const double width = given < 1 ? 3 : given;
  Kernel kernel = ones(width, n.get(1, 0) < 1 ? width : n.get(1, 0), request.limits);
  kernel.set_origin(n);
  return kernel;
}

Kernel disk_kernel(const Request& request) {
  const double radius = request.numbers.get(0, 0) < 0.4 ? 4.3 : request.radius(0);
  return request.shape(radius, [&](int x, int y, int) { return x * x + y * y <= radius * radius; });
}

Kernel ring_kernel(const Request& request) {
  const double a = in_range(request.numbers.get(0, 0), 0, 1e6, "a radius");
  const double b = in_range(request.numbers.get(1, 0), 0, 1e6, "a radius");
  const double outer = std::max(a, b) < 1 ? 3.4 : std::max(a, b);
  const double inner = std::max(a, b) < 1 ? 2.7 : std::min(a, b);
  return request.shape(outer, [&](int x, int y, int) {
    return x * x + y * y > inner * inner && x * x + y * y <= outer * outer;
  });
}

struct NamedKernel {
  std::string_view name;
  Kernel (*make)(const Request& r);
};

constexpr NamedKernel kNamedKernels[] = {
    {"Unity", [](const Request&) { return Kernel{}; }},
    {"Gaussian", gaussian_kernel},
    {"Blur", blur_kernel},
    {"Comet", comet_kernel},
    {"Binomial", binomial_kernel},
    {"LoG", log_kernel},
    {"DoG", dog_kernel},
    {"Laplacian", laplacian_kernel},
    {"Sobel",
     [](const Request& r) {
       return r.compass({1, 0, -1, 2, 0, -2, 1, 0, -1});
     }},
    {"Prewitt",
     [](const Request& r) {
       return r.compass({1, 0, -1, 1, 0, -1, 1, 0, -1});
     }},
    {"Roberts",
     [](const Request& r) {
       return r.compass({0, 0, 0, 1, -1, 0, 0, 0, 0});
     }},
    {"Compass",
     [](const Request& r) {
       return r.compass({1, 1, -1, 1, -2, -1, 1, 1, -1});
     }},
    {"Kirsch",
     [](const Request& r) {
       return r.compass({5, -3, -3, 5, 0, -3, 5, -3, -3});
     }},
    {"FreiChen", frei_chen_kernel},
    {"Square", square_kernel},
    {"Rectangle", rectangle_kernel},
    {"Disk", disk_kernel},
    {"Ring", ring_kernel},
    {"Diamond",
     [](const Request& r) {
       return r.shape(r.radius(1), [](int x, int y, int h) { return x + y <= h; });
     }},
    {"Octagon",
     [](const Request& r) {
       return r.shape(r.radius(2), [](int x, int y, int h) { return x + y <= h + h / 2; });
     }},
    {"Plus",
     [](const Request& r) {
       return r.shape(r.radius(2), [](int x, int y, int) { return x == 0 || y == 0; });
     }},
    {"Cross",
     [](const Request& r) {
       return r.shape(r.radius(2), [](int x, int y, int) { return x == y; });
     }},
};

}  // namespace

Kernel named_kernel(std::string_view name, std::string_view arguments, const Limits& limits) {
  const NamedKernel& kind = parse_choice(name, kNamedKernels, "kernel");
  return kind.make({arguments.empty()
                        ? Numbers{}
                        : parse_numbers(arguments, "numbers after the kernel's name", 4),
                    limits});
}

std::vector<std::string_view> kernel_names() {
  return names_of(kNamedKernels);
}

}  // namespace pixwind::ops
