#include <fmt/core.h>

#include <cmath>

#include "core/bits.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/clean/steps.h"
#include "ops/scans/grid.h"
#include "ops/scans/lines.h"
#include "ops/scans/local_threshold.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;

// In pixels. Tesseract reads smaller and thinner letters better with their grays.
constexpr int kSmallestBilevelText = 18;
constexpr int kThinnestBilevelStroke = 3;
constexpr int kLightestStroke = 222;  // in the levelled page

constexpr int kFewestHinderedLetters = 8;  // on one network of rules

// Bayer's ordered dither.
NodePtr dithered(const NodePtr& levelled) {
  constexpr int kSide = 8;
  const Band cell = Band::allocate({kSide, kSide, 1}, {0, kSide});
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      int order = 0;
      for (int bit = 0; bit < 3; ++bit)
        order = 4 * order + 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1);
      cell.view.row(y)[x] =
          static_cast<std::byte>(std::lerp(Contrast::kLevelledInk, 255, 0.2 + 0.7 * order / 63));
    }
  }
  plan::Remap tiles = plan::identity_remap(levelled->layout);
  for (int& column : tiles.columns) column %= kSide;
  for (int& row : tiles.rows) row %= kSide;
  const NodePtr white = plan::point({levelled, plan::remap(plan::input(cell), std::move(tiles))},
                                    [](std::span<const Pixel> in) {
                                      return Pixel{if_less(in[1][0], in[0][0], plan::kWhite, 0)};
                                    });
  return plan::levels_as(white, SampleType::Bit);
}

// The letters that stand in lines of print once the rules are gone, and were no letters before.
std::vector<Rect> freed_letters(const Marks& before, const Marks& after) {
  const auto corner = [](const Rect& box) { return std::pair(box.y.begin, box.x.begin); };
  std::vector<Rect> free = before.letters();
  std::ranges::sort(free, {}, corner);
  std::vector<Rect> freed;
  const int height = after.text_height();
  for (const TextLines lines(after.letters(), height); const TextLine& line : lines.all()) {
    // A drawing falls into pieces that are thinner, less even or farther apart than letters are.
    const auto like_letters = std::ranges::count_if(line, [&](const Rect& box) {
      return 3 * box.x.size() >= height && 10 * box.y.size() >= 6 * height &&
             box.y.size() <= 2 * height;
    });
    std::vector<double> gaps;
    for (std::size_t i = 1; i < line.size(); ++i)
      gaps.push_back(line[i].x.begin - line[i - 1].x.end);
    if (4 * like_letters < 3 * std::ssize(line) || 3 * median_of(gaps) > 2 * height) continue;
    for (const Rect& letter : line) {
      if (!std::ranges::binary_search(free, corner(letter), {}, corner)) freed.push_back(letter);
    }
  }
  return freed;
}

// The page without the rules that letters hang on. Tesseract copes with other rules itself.
std::optional<Marks> without_hindering_rules(Scan& scan) {
  plan::Evaluator& evaluator = scan.evaluator();
  const Ink page{scan.bits()};
  Rules rules(page, scan.dpi());
  const auto keep_only = [&](const Ink& part) {
    rules.horizontal.bits = evaluator.compute((rules.horizontal & part).bits);
    rules.vertical.bits = evaluator.compute((rules.vertical & part).bits);
  };
  keep_only(scan.pictures().empty() ? page
                                    : page - Ink::of_areas(scan.pictures(), page.bits->layout));
  const Band lines = evaluator.fetch((rules.horizontal | rules.vertical).bits, {});
  if (!has_ink(lines.view)) return std::nullopt;
  const auto rest = [&] {
    return Marks(evaluator.fetch(rules.taken_from(page).bits, {}), scan.pictures(), scan.dpi());
  };
  Marks freed = rest();
  const std::vector<Rect> letters = freed_letters(scan.marks(), freed);
  if (std::ssize(letters) < kFewestHinderedLetters + scan.lines().letter_count() / 100)
    return std::nullopt;

  // Rules that touch are one network: a table, a frame, a drawing, or a single underline.
  const Components networks(lines.view);
  std::vector<bool> spared;
  for (const Component& network : networks.all()) {
    const Rect reach = grown(network.box, freed.text_height() / 2);
    const auto hindered = std::ranges::count_if(
        letters, [&](const Rect& letter) { return !common_part(letter, reach).empty(); });
    const bool is_one_rule = std::min(network.width(), network.height()) < freed.text_height();
    spared.push_back(hindered < (is_one_rule ? 1 : kFewestHinderedLetters));
  }
  if (std::ranges::count(spared, false) == 0) return std::nullopt;
  if (std::ranges::count(spared, true) == 0) return freed;
  networks.erase(spared, lines.view);
  keep_only(Ink{plan::input(lines)});
  return rest();
}

// A rule that covers the feet of letters leaves a "b" or an "o" open below, so some of it must
// stay. The gap in a bowl widens upwards little by little. That of an "h" or an "n" does not, or at
// once, above its serifs.
Ink bottoms_of_bowls(const Marks& marks) {
  const int height = marks.text_height();
  const ImageView& bits = marks.bits().view;
  const auto gap_at = [&](int x, int y) {
    Span white{x, x};
    while (y >= 0 && white.begin > 0 && white.size() < height &&
           is_white(bits.row(y), white.begin - 1))
      --white.begin;
    while (y >= 0 && white.end < bits.layout.width && white.size() < height &&
           is_white(bits.row(y), white.end))
      ++white.end;
    return white.size();
  };
  const int step = std::max(1, height / 10);
  std::vector<Rect> bottoms;
  for (const Rect& gap : marks.pieces().gaps_at_feet(height * 2 / 3)) {
    const auto width = [&](int steps) {
      return gap_at((gap.x.begin + gap.x.end) / 2, gap.y.begin - steps * step);
    };
    if (width(0) < width(1) && width(1) < width(2)) {
      bottoms.push_back(
          common_part({gap.x, {gap.y.end, gap.y.end + step + 1}}, whole_of(bits.layout)));
    }
  }
  return Ink::of_areas(bottoms, bits.layout);
}

// Whether something as long as a letter is too pale for the threshold.
bool has_pale_strokes(Scan& scan) {
  const int height = scan.marks().text_height();
  const int fringe = height / 4 | 1;
  const Ink lost = Ink{white_above(scan.levelled(), kLightestStroke)} -
                   Ink{scan.bits()}.dilated(fringe + 2, fringe + 2);
  const Components pieces(scan.evaluator().fetch(lost.bits, {}).view);
  return std::ranges::any_of(pieces.all(), [&](const Component& piece) {
    return 2 * std::max(piece.width(), piece.height()) >= height;
  });
}

bool is_as_good_bilevel(Scan& scan, const CleaningLog& log) {
  return !scan.source().colour && scan.photographs().empty() && !log.has(Repair::Strokes) &&
         !log.has(Repair::Enlarge) && scan.marks().text_height() >= kSmallestBilevelText &&
         scan.marks().pieces().median_run() >= kThinnestBilevelStroke && !has_pale_strokes(scan);
}

// What the local threshold keeps, or if that dropped most of the ink, the plain one's.
Ink ink_without_stains(Scan& scan, CleaningLog& log) {
  const Marks& marks = scan.marks();
  Ink plain{scan.bits()};
  if (scan.contrast().ink_strength() == 0) return plain;
  Ink sharp{sharp_ink(scan.levelled(), marks.pieces().median_run(), marks.likely_text_height(),
                      scan.evaluator())};
  const std::vector<bool> kept =
      marks.pieces().touched_by(scan.evaluator().fetch(sharp.bits, {}).view);
  std::int64_t balance = 0;
  for (std::size_t i = 0; i < kept.size(); ++i)
    balance += (kept[i] ? 1 : -1) * marks.pieces().all()[i].area;
  if (balance >= 0) return sharp;
  log.doubt("stains could not be told from ink, and were kept");
  return sharp | plain;
}

}  // namespace

bool has_hindering_rules(Scan& scan) {
  return without_hindering_rules(scan).has_value();
}

std::optional<Ink> find_clutter(Scan& scan, const CleaningRules& rules, CleaningLog& log) {
  const std::optional<Marks> unruled =
      rules.allows(Repair::Rules) ? without_hindering_rules(scan) : std::nullopt;
  if (unruled) log.did(Repair::Rules, "removed rules that run through the text");
  const Marks& marks = unruled ? *unruled : scan.marks();
  log.findings.text_height_px = marks.text_height();
  const std::vector<bool> dust =
      rules.allows(Repair::Dust) ? marks.find_dust(scan.marks().bits().view) : std::vector<bool>();
  if (!dust.empty())
    log.did(Repair::Dust, fmt::format("removed {} specks", std::ranges::count(dust, true)));
  if (!unruled && dust.empty()) return std::nullopt;
  const Ink clutter =
      Ink{scan.bits()} - Ink{plan::input(dust.empty() ? marks.bits() : marks.without(dust))};
  return unruled ? clutter - bottoms_of_bowls(marks) : clutter;
}

NodePtr finish_page(Scan& scan, const std::optional<Ink>& clutter, const CleaningRules& rules,
                    CleaningLog& log) {
  const Ink kept = clutter ? Ink{scan.bits()} - *clutter : Ink{scan.bits()};
  if (scan.is_bilevel()) return kept.bits;
  const std::optional<Ink> wiped =
      clutter ? std::optional(clutter->dilated(5, 5) - kept) : std::nullopt;

  if (rules.bilevel.value_or(false)) {
    Ink page = ink_without_stains(scan, log);
    if (wiped) page = page - *wiped;
    if (!scan.photographs().empty()) {
      const Ink covered = Ink::of_areas(scan.photographs(), page.bits->layout);
      page = (page - covered) | (Ink{dithered(scan.levelled())} & covered);
    }
    log.say("made bilevel, by a local threshold");
    return page.bits;
  }
  if (!rules.bilevel && (rules.prefers_bilevel || !log.findings.repairs.empty()) &&
      is_as_good_bilevel(scan, log)) {
    log.say("made bilevel, which loses no stroke");
    return kept.bits;
  }
  const NodePtr page = scan.view();
  return wiped ? painted(page, *wiped, scan.paper_colour()) : page;
}

}  // namespace pixwind::ops
