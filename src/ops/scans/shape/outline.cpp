#include "ops/scans/shape/outline.h"

#include <algorithm>
#include <cmath>

#include "ops/filter/neighbourhoods.h"
#include "ops/job/channels.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/components.h"
#include "ops/scans/grid.h"

namespace pixwind::ops {
namespace {

constexpr int kOutlineSamples = 400;  // along the longer side
constexpr int kFewestOutlineSamples = 16;

constexpr double kSmallestBorder = 0.004;  // of the page's area
constexpr double kSmallestPaper = 0.01;
constexpr int kMostSpecksOnBorder = 12;  // more light spots may be the letters of a banner

constexpr int kWidestWriting = 7;             // samples
constexpr int kFaintestSheetEdge = 10;        // levels; light changes by less between samples
constexpr double kSmallestSheet = 0.08;       // of the photograph's area
constexpr double kLeastInsideCorners = 0.93;  // of the sheet's area; the rest is curl
constexpr double kLightestTable = 0.95;       // of the sheet's level
constexpr double kLeastDistortion = 0.015;    // of a side's length: nearly a degree

// Over the picture's longer side. Phones have a lens like that of 28 mm on film of 36 mm.
constexpr double kFocalLength = 0.8;

// Twice the area of a triangle, which is positive if its corners run clockwise.
double turn_area(Spot a, Spot b, Spot c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double distance(Spot a, Spot b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

void add_ends_of_rows(const Components& parts, int part, std::vector<Spot>& spots) {
  double y = parts.all()[part].box.y.begin;
  for (const Span columns : parts.extents(part)) {
    spots.push_back({1.0 * columns.begin, y});
    spots.push_back({columns.end - 1.0, y});
    ++y;
  }
}

// Whether a dark shape reaches far into the light area, of which these are the ends of the rows.
// An outline would cut across a picture that fills a corner.
bool is_dented(const std::vector<Spot>& spots, const Rect& all) {
  constexpr double kDeepestDent = 0.02;  // of the page's area
  std::vector<Span> rows(all.y.size());
  for (const Spot spot : spots) {
    Span& row = rows[static_cast<int>(spot.y)];
    row = hull(row, {static_cast<int>(spot.x), static_cast<int>(spot.x) + 1});
  }
  double dents = Outline::around(spots).area();
  for (const Span row : rows) dents -= row.size();
  return dents > kDeepestDent * all.area();
}

std::vector<Spot> corners_of_bounds(const std::vector<Spot>& spots) {
  const auto [left, right] = std::ranges::minmax(spots, {}, &Spot::x);
  const auto [top, bottom] = std::ranges::minmax(spots, {}, &Spot::y);
  return {{left.x, top.y}, {right.x, top.y}, {right.x, bottom.y}, {left.x, bottom.y}};
}

Outline from_samples(Outline outline, int step) {
  for (Spot& corner : outline.corners) corner = {corner.x * step + 0.5, corner.y * step + 0.5};
  return outline;
}

// Each corner in turn moves to where the area is largest, starting from the diagonal extremes.
Outline largest_quadrilateral(const Outline& outline) {
  std::vector<Spot> corners;
  for (const Spot way : {Spot{-1, -1}, Spot{1, -1}, Spot{1, 1}, Spot{-1, 1}}) {
    corners.push_back(
        std::ranges::max(outline.corners, {}, [&](Spot s) { return s.x * way.x + s.y * way.y; }));
  }
  for (int i = 0; i < 12; ++i) {
    const Spot before = corners[(i + 3) % 4];
    const Spot after = corners[(i + 1) % 4];
    corners[i % 4] =
        std::ranges::max(outline.corners, {}, [&](Spot s) { return turn_area(before, s, after); });
  }
  std::rotate(corners.begin(),
              std::ranges::min_element(corners, {}, [](Spot s) { return s.x + s.y; }),
              corners.end());
  return {corners};
}

/// What lies on the two sides of a quadrilateral's edges.
struct Surroundings {
  Surroundings(const Outline& sheet, const ImageView& gray) {
    constexpr int kProbes = 16;   // along each side
    constexpr double kReach = 5;  // samples from the edge
    constexpr double kAlike = 0.025;
    const auto probe = [&](double x, double y) -> std::optional<double> {
      if (x < 0 || y < 0 || x >= gray.layout.width || y >= gray.layout.height) return std::nullopt;
      return std::max(1, level_at(gray, static_cast<int>(x), static_cast<int>(y)));
    };
    std::vector<double> shares;
    for (int side = 0; side < 4; ++side) {
      const Spot a = sheet.corners[side];
      const Spot b = sheet.corners[(side + 1) % 4];
      const double scale = kReach / std::max(distance(a, b), 1.0);
      const Spot out{(b.y - a.y) * scale, (a.x - b.x) * scale};
      std::vector<double> along;
      for (int i = 1; i < kProbes; ++i) {
        const Spot on{a.x + (b.x - a.x) * i / kProbes, a.y + (b.y - a.y) * i / kProbes};
        const std::optional<double> inside = probe(on.x - out.x, on.y - out.y);
        const std::optional<double> beyond = probe(on.x + out.x, on.y + out.y);
        if (inside && beyond) along.push_back(*beyond / *inside);
      }
      if (along.size() < kProbes / 4) continue;
      shares.push_back(median_of(along));
      const auto alike =
          std::ranges::count_if(along, [](double share) { return std::fabs(share - 1) < kAlike; });
      if (4 * alike > std::ssize(along)) has_false_side = true;
    }
    visible_sides = static_cast<int>(shares.size());
    lightness = median_of(shares);
  }

  bool has_false_side = false;  ///< One that is no edge, since a corner is hidden or torn off.
  int visible_sides;
  double lightness;  ///< Over the sheet's.
};

bool is_photographed(const Outline& sheet, const ImageView& gray) {
  const Surroundings table(sheet, gray);
  if (table.has_false_side || table.visible_sides < 3 || table.lightness > kLightestTable)
    return false;
  const std::vector<Spot>& c = sheet.corners;
  const double side = std::sqrt(sheet.area());
  // A rectangle's diagonals are equally long, and share their middles.
  const double distortion =
      std::max(std::fabs(distance(c[0], c[2]) - distance(c[1], c[3])),
               distance({c[0].x + c[2].x, c[0].y + c[2].y}, {c[1].x + c[3].x, c[1].y + c[3].y}));
  if (distortion > kLeastDistortion * side + 1) return true;
  const bool is_square = std::fabs(c[1].y - c[0].y) <= kLeastDistortion * side + 1;
  return !is_square && table.lightness > kLightestBorder;
}

}  // namespace

// Andrew's monotone chain.
Outline Outline::around(std::vector<Spot> spots) {
  std::ranges::sort(spots, {}, [](Spot spot) { return std::pair(spot.x, spot.y); });
  std::vector<Spot> corners;
  for (int half = 0; half < 2 && !spots.empty(); ++half) {
    const std::size_t first = corners.size();
    for (const Spot spot : spots) {
      while (corners.size() >= first + 2 &&
             turn_area(corners[corners.size() - 2], corners.back(), spot) <= 0) {
        corners.pop_back();
      }
      corners.push_back(spot);
    }
    corners.pop_back();
    std::ranges::reverse(spots);
  }
  return {corners};
}

double Outline::area() const {
  double twice = 0;
  for (std::size_t i = 2; i < corners.size(); ++i)
    twice += turn_area(corners[0], corners[i - 1], corners[i]);
  return twice / 2;
}

bool Outline::contains(Spot spot) const {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (turn_area(corners[i], corners[(i + 1) % corners.size()], spot) < 0) return false;
  }
  return true;
}

Ink Outline::outside(const Layout& page) const {
  std::vector<Rect> areas;
  for (int y = 0; y < page.height; ++y) {
    Span inside;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Spot a = corners[i];
      const Spot b = corners[(i + 1) % corners.size()];
      if ((a.y <= y + 0.5) == (b.y <= y + 0.5)) continue;
      const double crossing = a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y);
      const auto x = static_cast<int>(std::clamp(crossing, 0.0, page.width - 1.0));
      inside = hull(inside, {x, x + 1});
    }
    areas.push_back({{0, inside.begin}, {y, y + 1}});
    areas.push_back({{inside.end, page.width}, {y, y + 1}});
  }
  return Ink::of_areas(areas, page);
}

int outline_step(const Layout& page) {
  return std::max(2, std::max(page.width, page.height) / kOutlineSamples);
}

std::optional<Outline> inside_of_borders(const plan::NodePtr& gray, double lightest,
                                         plan::Evaluator& evaluator) {
  const int step = outline_step(gray->layout);
  const Band samples = evaluator.fetch(plan::levels_as(every_nth(gray, step), SampleType::U8), {});
  const Rect all = whole_of(samples.view.layout);
  if (std::min(all.x.size(), all.y.size()) < kFewestOutlineSamples) return std::nullopt;
  const int paper = quantile(count_levels(samples.view, all), 0.95);
  const auto border = static_cast<std::uint8_t>(lightest * paper);
  const Band light = evaluator.fetch(plan::threshold(plan::input(samples), {.most = {border}}),
                                     "finding the sheet");
  const Components parts(light.view);

  std::vector<Spot> spots;
  for (int i = 0; i < std::ssize(parts.all()); ++i) {
    if (static_cast<double>(parts.all()[i].area) >= kSmallestPaper * all.area())
      add_ends_of_rows(parts, i, spots);
  }
  if (spots.empty()) return std::nullopt;
  if (is_dented(spots, all)) spots = corners_of_bounds(spots);
  const Outline inside = Outline::around(spots);
  const double border_area = (all.x.size() - 1.0) * (all.y.size() - 1) - inside.area();
  if (inside.area() < kSmallestSheet * all.area() || border_area < kSmallestBorder * all.area())
    return std::nullopt;
  const auto specks = std::ranges::count_if(parts.all(), [&](const Component& part) {
    return part.area > 1 && !inside.contains({1.0 * part.box.x.begin, 1.0 * part.box.y.begin}) &&
           !inside.contains({part.box.x.end - 1.0, part.box.y.end - 1.0});
  });
  if (specks > kMostSpecksOnBorder) return std::nullopt;

  // Where the paper reaches the picture's edge, the pixels beyond the last sample are paper too.
  for (Spot& spot : spots) {
    if (spot.x == all.x.end - 1) ++spot.x;
    if (spot.y == all.y.end - 1) ++spot.y;
  }
  return from_samples(Outline::around(spots), step);
}

std::vector<Outline> possible_sheets(const plan::NodePtr& picture, plan::Evaluator& evaluator) {
  const int step = outline_step(picture->layout);
  if (std::min(picture->layout.width, picture->layout.height) < kFewestOutlineSamples * step)
    return {};
  // Closing wipes out the writing, which leaves the sheet as one area without edges.
  const Rect writing = centred_window(kWidestWriting, kWidestWriting);
  const plan::NodePtr blank = evaluator.compute(extreme(
      extreme(every_nth(picture, step), Extreme::Greatest, writing), Extreme::Least, writing));
  const Band flat =
      evaluator.fetch(white_above(edge_strength(blank), kFaintestSheetEdge), "finding the sheet");
  const Band gray = evaluator.fetch(plan::levels_as(with_channels(blank, 1), SampleType::U8), {});
  const double whole = whole_of(gray.view.layout).area();

  std::vector<Outline> sheets;
  const Components parts(flat.view);
  for (int i = 0; i < std::ssize(parts.all()); ++i) {
    if (static_cast<double>(parts.all()[i].area) < kSmallestSheet * whole) continue;
    std::vector<Spot> spots;
    add_ends_of_rows(parts, i, spots);
    const Outline outline = Outline::around(spots);
    const Outline sheet = largest_quadrilateral(outline);
    // The last test refuses a triangle, whose perspective has no end.
    const auto has_corner = [&](int k) {
      return turn_area(sheet.corners[k], sheet.corners[(k + 1) % 4], sheet.corners[(k + 2) % 4]) >
             sheet.area() / 2;
    };
    if (sheet.area() >= kLeastInsideCorners * outline.area() && is_photographed(sheet, gray.view) &&
        std::ranges::all_of(std::array{0, 1, 2, 3}, has_corner)) {
      sheets.push_back(from_samples(sheet, step));
    }
  }
  std::ranges::stable_sort(sheets, {}, &Outline::area);
  return sheets;
}

PageMap rectifying_map(const Outline& sheet, Size photograph) {
  // The homography from the unit square: (u, v) is at (c[0] + u·across + v·down) / (1 + u·g + v·h).
  const std::vector<Spot>& c = sheet.corners;
  const double divisor = turn_area(c[2], c[3], c[1]);
  const double g = turn_area(c[2], c[3], c[0]) / divisor - 1;
  const double h = turn_area(c[2], c[0], c[1]) / divisor - 1;
  const Spot across{c[1].x * (1 + g) - c[0].x, c[1].y * (1 + g) - c[0].y};
  const Spot down{c[3].x * (1 + h) - c[0].x, c[3].y * (1 + h) - c[0].y};

  // Taken back through the camera, those two columns are the sheet's sides in space.
  const double focal_px = kFocalLength * std::max(photograph.width, photograph.height);
  const auto length = [&](Spot side, double depth) {
    return std::hypot(side.x - depth * photograph.width / 2, side.y - depth * photograph.height / 2,
                      depth * focal_px);
  };
  const double aspect = length(across, g) / length(down, h);
  const double height = std::max({distance(c[0], c[3]), distance(c[1], c[2]),
                                  distance(c[0], c[1]) / aspect, distance(c[3], c[2]) / aspect});
  const Size size{static_cast<int>(std::ceil(height * aspect)),
                  static_cast<int>(std::ceil(height))};
  return {PageMap::Kind::Smooth, size, [=, corner = c[0]](Spot spot) {
            const double u = spot.x / size.width;
            const double v = spot.y / size.height;
            const double w = std::max(1 + u * g + v * h, 0.1);
            return Spot{(corner.x + u * across.x + v * down.x) / w,
                        (corner.y + u * across.y + v * down.y) / w};
          }};
}

}  // namespace pixwind::ops
