#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "ops/job/channels.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/clean/polarity.h"
#include "ops/scans/clean/preparing.h"
#include "ops/scans/clean/show_through.h"
#include "ops/scans/clean/steps.h"
#include "ops/scans/grid.h"
#include "ops/scans/shape/outline.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

// These were chosen by Tesseract's errors on drawn pages and on receipts of the SROIE contest.
constexpr double kEvenEnough = 0.8;   // the darkest paper, as a share of the brightest
constexpr double kWeakestInk = 0.55;  // the share of the light that it takes
constexpr double kMostPaleWriting = 0.02;
constexpr double kMendingSigma = 0.045;  // of the text's height
constexpr int kSmallestMendedText = 10;  // pixels
constexpr int kSmallestUnpaledText = 12;
constexpr int kLevelsForEachPixel = 20;
constexpr double kMostLostCorners = 1.035;  // before the blur, over after it
constexpr double kMostLostOutline = 1.06;

constexpr double kMostAddedTilt = 0.7;  // degrees; the corners are known to about half of that

// Whether lines of print lie outside, which covering that part would lose. A few letters may be
// the grain of a table.
bool has_text_outside(Scan& scan, const Outline& outline) {
  std::vector<Rect> outside;
  for (const Rect& letter : scan.marks().letters()) {
    if (!outline.contains({middle_of(letter.x), middle_of(letter.y)})) outside.push_back(letter);
  }
  return is_print_either_way(outside, scan.marks().text_height());
}

bool has_print(Scan& scan) {
  return scan.lines().is_print() ||
         is_print_either_way(scan.marks().letters(), scan.marks().text_height());
}

double tilt_of(Scan& scan) {
  return tilt_either_way(scan.marks().letters(), scan.marks().text_height());
}

bool cut_out_sheet(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  const Layers source = scan.source();
  for (const Outline& sheet :
       possible_sheets(source.colour ? source.colour : source.gray, scan.evaluator())) {
    if (has_text_outside(scan, sheet)) continue;
    Scan cut = scan;
    cut.cover(sheet.outside(source.gray->layout));
    // Without writing, it may be any light shape in a picture.
    if (!rules.insists && !has_print(cut)) continue;
    const PageMap map = rectifying_map(sheet, scan.size());
    rules.limits.check_size(map.size.width, map.size.height, "the sheet");
    cut.transform(map);
    // Corners that are torn or hidden give a wrong perspective, which shows in the lines.
    if (tilt_of(cut) > tilt_of(scan) + kMostAddedTilt) continue;
    scan = cut;
    log.did(Repair::Sheet,
            fmt::format("cut out the sheet, as {}x{} pixels", map.size.width, map.size.height));
    return true;
  }
  return false;
}

// Between the scanner's bed and the page may lie a book's cover and the edges of its other leaves.
// They are dim rather than black, as a shadow is too, so there must be no writing on them.
Outline without_book_edges(Scan& scan, const Outline& inside) {
  constexpr double kWidestEdges = 0.15;  // of the area
  constexpr int kMostLettersOnEdges = 6;
  const std::optional<Outline> page =
      inside_of_borders(scan.source().gray, kLightestBookEdge, scan.evaluator());
  if (!page || page->area() < (1 - kWidestEdges) * inside.area()) return inside;
  const auto letters = std::ranges::count_if(scan.marks().letters(), [&](const Rect& letter) {
    const Spot centre{middle_of(letter.x), middle_of(letter.y)};
    return 2 * letter.x.size() > letter.y.size() && 2 * letter.y.size() > letter.x.size() &&
           inside.contains(centre) && !page->contains(centre);
  });
  return letters > kMostLettersOnEdges ? inside : *page;
}

void remove_borders(Scan& scan, CleaningLog& log) {
  const Layout page = scan.source().gray->layout;
  std::optional<Outline> inside =
      inside_of_borders(scan.source().gray, kLightestBorder, scan.evaluator());
  if (!inside) return;
  if (has_text_outside(scan, *inside))
    return log.doubt("a dark border has text on it, and was kept");
  if (!scan.is_bilevel()) inside = without_book_edges(scan, *inside);
  const int side = 2 * outline_step(page) + 1;
  Scan covered = scan;
  covered.cover(inside->outside(page).dilated(side, side));
  if (covered.marks().text_height() == 0 && !covered.pictures().empty()) return;  // a dark picture
  scan = covered;
  log.did(Repair::Borders, fmt::format("removed black borders, {:.1f}% of the page",
                                       100 - 100 * inside->area() / whole_of(page).area()));
}

// The blur in the levelled page hardly changes clean type. It takes many corners and gaps off the
// letters of a dot-matrix or a thermal printer. One band of the page shows that.
bool has_ragged_strokes(Scan& scan) {
  constexpr int kBandRows = 640;
  const Layout page = scan.source().gray->layout;
  const std::vector<Rect> letters = scan.marks().letters();
  const int rows = std::min(kBandRows, page.height);
  const int first =
      std::clamp(letters[letters.size() / 2].y.begin - rows / 2, 0, page.height - rows);
  const auto ink_in_band = [&](const plan::NodePtr& evened) {
    const plan::NodePtr levelled = scan.contrast().stretched(evened, Contrast::kLevelledInk);
    const plan::NodePtr band =
        mapped(levelled, crop_map({{0, page.width}, {first, first + rows}}), {});
    return Ink{scan.evaluator().compute(white_above(band, Scan::kLightestInk))};
  };
  const Ink blurred = ink_in_band(scan.contrast().soft());
  // Opening leaves out specks and grain.
  const Ink strokes{
      scan.evaluator().compute((blurred.opened(1, 6) | blurred.opened(6, 1)).dilated(7, 7).bits)};
  const auto outline_of = [&](const Ink& ink) {
    const auto count = [&](const Ink& part) {
      return static_cast<double>(count_ink(scan.evaluator().fetch((part & strokes).bits, {}).view));
    };
    const Ink sides = ink ^ ink.moved(1, 0);
    return std::pair(count(sides ^ sides.moved(0, 1)), count(sides) + count(ink ^ ink.moved(0, 1)));
  };
  const auto [corners, length] =
      outline_of(ink_in_band(scan.contrast().paper().evened(scan.source().gray)));
  const auto [corners_left, length_left] = outline_of(blurred);
  return corners > kMostLostCorners * corners_left || length > kMostLostOutline * length_left;
}

}  // namespace

void make_letters_dark(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  const Layers source = scan.source();
  if (!rules.allows(Repair::Invert) ||
      !has_light_letters(source.gray, scan.dpi(), scan.evaluator()))
    return;
  const auto inverted = [&](const plan::NodePtr& layer) {
    return layer ? scan.evaluator().compute(negative(layer)) : nullptr;
  };
  scan.replace({inverted(source.gray), inverted(source.colour)});
  log.did(Repair::Invert, "inverted light letters on a dark page");
}

void remove_surroundings(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  if (rules.allows(Repair::Sheet) && !scan.is_bilevel() && cut_out_sheet(scan, rules, log)) return;
  if (rules.allows(Repair::Borders)) remove_borders(scan, log);
}

void level_tones(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  if (scan.is_bilevel()) return;
  const Contrast& contrast = scan.contrast();
  const Paper& paper = contrast.paper();
  const int text_height = scan.marks().text_height();
  const bool has_text = text_height > 0;
  // A picture that fills the page has no paper to go by.
  if (!has_text && !scan.photographs().empty()) return;

  const bool is_uneven = rules.allows(Repair::Light) && paper.evenness() < kEvenEnough;
  const bool is_pale = rules.insists || (has_text && (contrast.ink_strength() < kWeakestInk ||
                                                      contrast.pale_share() > kMostPaleWriting));
  const bool mends = rules.allows(Repair::Strokes) && text_height >= kSmallestMendedText &&
                     (rules.insists || (has_print(scan) && has_ragged_strokes(scan)));
  const bool stretches =
      rules.allows(Repair::Contrast) && (is_pale || (has_text && (is_uneven || mends)));
  const bool evens = is_uneven || (stretches && rules.allows(Repair::Light));
  if (!evens && !stretches && !mends) return;

  const double faded_out = stretches && scan.photographs().empty() ? show_through(scan) : 0;
  // The ink was measured after a blur, which pales thin strokes. Making that level black would
  // swell very small letters until they fill in.
  const int ink_level =
      has_text ? kLevelsForEachPixel * std::max(0, kSmallestUnpaledText - text_height) : 0;
  const auto mended = [&](const plan::NodePtr& layer) {
    return mends && layer ? softened(layer, kMendingSigma * text_height) : layer;
  };
  const auto levelled = [&](const plan::NodePtr& gray) {
    const plan::NodePtr evened = paper.evened(gray);
    return stretches
               ? scan.without_seams(contrast.stretched(evened, ink_level, faded_out), plan::kWhite)
               : scan.without_seams(plan::levels_as(evened, SampleType::U8), Paper::kEvenLevel);
  };
  Layers layers{mended(scan.source().gray), mended(scan.source().colour)};
  Colour blank = scan.paper_colour();
  if (evens || stretches) {
    layers.gray = levelled(layers.gray);
    const plan::NodePtr colours = std::exchange(layers.colour, nullptr);
    if (colours && has_coloured_marks(scan.source().colour, blank, scan.dpi(), scan.evaluator())) {
      layers.colour = coloured_like(levelled(with_channels(colours, 1)), colours, blank);
    }
  }
  if (evens || stretches)
    blank.red = blank.green = blank.blue = stretches ? plan::kWhite : Paper::kEvenLevel;
  scan.retone(layers, blank);

  if (is_uneven)
    log.did(Repair::Light,
            fmt::format("evened the light, which fell to {:.0f}%", 100 * paper.evenness()));
  if (stretches)
    log.did(
        Repair::Contrast,
        fmt::format("made the paper white and darkened the ink, which took {:.0f}% of the light",
                    100 * contrast.ink_strength()));
  if (faded_out > 0) log.say("faded out blurred marks, such as the back of the sheet");
  if (mends) log.did(Repair::Strokes, "joined broken strokes");
}

}  // namespace pixwind::ops
