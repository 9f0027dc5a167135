#include <fmt/core.h>

#include <cmath>

#include "ops/scans/clean/steps.h"
#include "ops/scans/grid.h"
#include "ops/scans/lines.h"
#include "ops/scans/shape/curves.h"
#include "ops/scans/shape/upright.h"
#include "ops/scans/skew.h"

namespace pixwind::ops {
namespace {

constexpr double kSureEnough = 0.5;  // as PageAngle::confidence
constexpr double kWorthDoubting = 0.25;
constexpr double kLeastShareSideways = 0.65;

// These were chosen by Tesseract's errors on drawn pages, books and receipts.
constexpr int kSmallestReadableText = 13;  // pixels
constexpr int kEnlargedText = 18;          // at least
constexpr double kHarmfulSkew = 0.9;       // degrees
constexpr int kLettersInFragment = 300;    // a few lines, which do not run into each other
constexpr double kHarmfulSkewOfFragment = 2.5;
constexpr double kSlightSkew = 0.1;   // rules are found only along rows and columns
constexpr double kHarmfulBend = 0.6;  // heights of a small letter
constexpr double kSlightBend = 0.15;

constexpr double kMostEnlargedPixels = 64e6;
constexpr double kLeastLettersKept = 0.85;

// Two ways to the skew must agree: the projection of all ink, which is precise but follows a
// drawing's lines too, and the slopes between the letters of a line.
PageAngle measure_skew(Scan& scan) {
  constexpr double kAgreement = 0.7;  // degrees
  const Marks& marks = scan.marks();
  Slope of_ink = slope_of_rows(marks.bits().view);
  const std::vector<double> slopes = scan.lines().slopes();
  if (marks.has_joined_letters() && of_ink.clarity >= kDoubtlessLines) {
    return {of_ink.degrees, of_ink.clarity / (of_ink.clarity + kDoubtlessLines / 2)};
  }
  if (!scan.lines().is_print() || slopes.empty()) return {of_ink.degrees, 0};
  const double of_letters = median_of(slopes);
  if (std::fabs(of_ink.degrees - of_letters) > kAgreement)
    of_ink = slope_of_rows(marks.only_letters().view);
  const double degrees =
      std::fabs(of_ink.degrees - of_letters) > kAgreement ? of_letters : of_ink.degrees;
  // The share of the letters that the turn would bring nearer to level, or leave so.
  const auto agreeing = std::ranges::count_if(slopes, [&](double slope) {
    return std::fabs(slope - degrees) < std::max(kAgreement, std::fabs(degrees) / 2);
  });
  return {degrees, static_cast<double>(agreeing) / static_cast<double>(slopes.size() + 4)};
}

// Makes the change, unless that leaves fewer letters in lines than there were.
bool try_change(Scan& scan, const PageMap& change, const CleaningRules& rules, CleaningLog& log) {
  rules.limits.check_size(change.size.width, change.size.height, "the straightened page");
  Scan changed = scan;
  changed.transform(change);
  if (scan.lines().is_print() && !scan.marks().has_joined_letters() &&
      changed.lines().letter_count() < kLeastLettersKept * scan.lines().letter_count()) {
    log.doubt("straightening it lost letters, and was undone");
    return false;
  }
  scan = changed;
  return true;
}

bool flatten_curves(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  const std::optional<Flattening> found =
      find_flattening(scan.lines(), scan.marks().text_height(), scan.size());
  if (!found || found->bend < (rules.insists ? kSlightBend : kHarmfulBend)) return false;
  const PageMap change =
      map_keeping(scan.content(), scan.size(), PageMap::Kind::Smooth, found->forward, found->back);
  if (!try_change(scan, change, rules, log)) return false;
  log.did(Repair::Curves,
          fmt::format("straightened lines that were bent by {:.1f} letters' heights", found->bend));
  return true;
}

void turn_level(Scan& scan, const PageAngle& skew, const CleaningRules& rules, CleaningLog& log) {
  const double size = std::fabs(skew.degrees);
  if (size < kSlightSkew) return;
  if (skew.confidence < kSureEnough) {
    if (size >= kHarmfulSkew && scan.marks().text_height() > 0) {
      log.doubt(fmt::format("a skew of {:.1f} degrees is doubtful, and was left", skew.degrees));
    }
    return;
  }
  const bool is_ruled = rules.allows(Repair::Rules) && scan.marks().has_joined_letters();
  const double harmful =
      scan.lines().letter_count() < kLettersInFragment ? kHarmfulSkewOfFragment : kHarmfulSkew;
  if (size < harmful && !rules.insists &&
      !(is_ruled && (size >= kHarmfulSkew || has_hindering_rules(scan)))) {
    return log.say(fmt::format("a skew of {:.2f} degrees does no harm", skew.degrees));
  }
  const PageMap change =
      map_keeping(scan.content(), scan.size(), PageMap::Kind::Turn,
                  turning(scan.size(), skew.degrees), turning(scan.size(), -skew.degrees));
  if (try_change(scan, change, rules, log))
    log.did(Repair::Skew, fmt::format("turned {:.2f} degrees clockwise", skew.degrees));
}

void straighten_one(Scan& scan, const PageAngle& skew, const CleaningRules& rules,
                    CleaningLog& log) {
  if (rules.allows(Repair::Curves) && flatten_curves(scan, rules, log)) return;
  if (rules.allows(Repair::Skew)) turn_level(scan, skew, rules, log);
}

bool straighten_halves(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  const std::optional<int> gutter = find_gutter(scan);
  if (!gutter) return false;
  Scan left = scan.part({{0, *gutter}, {0, scan.size().height}});
  Scan right = scan.part({{*gutter, scan.size().width}, {0, scan.size().height}});
  if (!left.lines().is_print() || !right.lines().is_print()) return false;
  CleaningLog halves = log;
  halves.findings.skew = measure_skew(left);
  halves.findings.right_skew = measure_skew(right);
  straighten_one(left, halves.findings.skew, rules, halves);
  straighten_one(right, *halves.findings.right_skew, rules, halves);
  // The columns of one sheet have one skew, and what spans them must stay in one piece.
  const double difference =
      std::fabs(halves.findings.skew.degrees - halves.findings.right_skew->degrees);
  if (!halves.has(Repair::Curves) && (!halves.has(Repair::Skew) || difference < kHarmfulSkew / 2))
    return false;
  scan = Scan::joined(left, right);
  log = halves;
  log.did(Repair::Spread,
          fmt::format("straightened each half of a spread, which meet at column {}", *gutter));
  return true;
}

}  // namespace

void turn_upright(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  if (!rules.allows(Repair::Upright) || scan.marks().text_height() == 0) return;
  Scan level = scan;
  const bool is_sideways =
      share_in_columns(scan.marks().letters(), scan.marks().text_height()) > kLeastShareSideways;
  if (is_sideways) level.transform(quarter_turn_map(scan.size(), 90));
  const double upright = uprightness(level.marks(), level.lines());
  const int degrees = (is_sideways ? 90 : 0) + (upright < 0 ? 180 : 0);
  log.findings.orientation = {1.0 * degrees, std::fabs(upright)};
  if (degrees == 0) return;
  if (std::fabs(upright) < kSureEnough) {
    if (is_sideways && level.lines().is_print()) log.doubt("it may lie on its side");
    if (!is_sideways && upright < -kWorthDoubting) log.doubt("it may be upside down");
    return;
  }
  if (upright < 0) level.transform(quarter_turn_map(level.size(), 180));
  scan = level;
  log.did(Repair::Upright, fmt::format("turned upright by {} degrees, with a confidence of {:.2f}",
                                       degrees, std::fabs(upright)));
}

void enlarge_small_text(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  // A bilevel page has no grays from which finer outlines could come.
  if (!rules.allows(Repair::Enlarge) || (scan.is_bilevel() && !rules.insists)) return;
  const int height = scan.marks().text_height();
  if (height == 0 || height >= kSmallestReadableText || !scan.lines().is_print()) return;
  const int factor = ceil_div(kEnlargedText, height);
  const Size size = scan.size();
  if (1.0 * size.width * size.height * factor * factor > kMostEnlargedPixels) {
    return log.doubt("its text is very small, but it is too large to be enlarged");
  }
  const PageMap change = enlarging_map(size, factor);
  rules.limits.check_size(change.size.width, change.size.height, "the enlarged page");
  scan.transform(change, factor);
  log.findings.scale = factor;
  log.did(Repair::Enlarge, fmt::format("enlarged {} times, since small letters were {} pixels high",
                                       factor, height));
}

void straighten(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  if (!rules.allows(Repair::Skew) && !rules.allows(Repair::Curves)) return;
  if (rules.allows(Repair::Spread) && straighten_halves(scan, rules, log)) return;
  log.findings.skew = measure_skew(scan);
  straighten_one(scan, log.findings.skew, rules, log);
}

std::optional<int> find_gutter(Scan& scan) {
  constexpr double kNarrowestSpread = 1.05;  // its width over its height
  constexpr int kNarrowestGutter = 3;        // heights of a small letter
  const Size size = scan.size();
  if (size.width < kNarrowestSpread * size.height || !scan.lines().is_print()) return std::nullopt;
  std::vector<Rect> taken = scan.pictures();
  for (const TextLine& line : scan.lines().all()) taken.push_back(hull(line.front(), line.back()));
  std::ranges::sort(taken, {}, [](const Rect& box) { return box.x.begin; });
  taken.push_back({{size.width, size.width}, {}});

  const Span middle{size.width * 2 / 5, size.width * 3 / 5};
  Span widest;
  int free_from = 0;
  for (const Rect& box : taken) {
    const Span gap = overlap({free_from, box.x.begin}, middle);
    if (gap.size() > widest.size()) widest = gap;
    // The shadow of the fold may have been taken for a picture.
    if (overlap(box.x, middle) != box.x || 2 * box.y.size() < size.height)
      free_from = std::max(free_from, box.x.end);
  }
  const int margin = kNarrowestGutter * scan.marks().text_height() / 2;
  if (widest.size() <= 2 * margin) return std::nullopt;
  return std::clamp(size.width / 2, widest.begin + margin, widest.end - margin);
}

}  // namespace pixwind::ops
