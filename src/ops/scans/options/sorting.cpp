#include <fmt/core.h>

#include <algorithm>

#include "ops/geometry/orientation.h"
#include "ops/job/option.h"
#include "ops/scans/clean/clean.h"
#include "ops/scans/grid.h"
#include "ops/scans/otsu.h"

namespace pixwind::ops {
namespace {

// The page as the cleaning steps see it: upright by its metadata, dark on light, without borders.
Scan scan_to_judge(Picture picture, const Settings& settings, plan::Evaluator& evaluator) {
  auto_orient(picture);
  Scan scan = scan_of(picture, settings, evaluator);
  const CleaningRules rules = rules_for_only(std::array{Repair::Invert, Repair::Borders}, settings);
  CleaningLog unused;
  make_letters_dark(scan, rules, unused);
  remove_surroundings(scan, rules, unused);
  return scan;
}

void split_spreads(Job& job) {
  job.split_each([&job](const Picture& picture, const Settings& settings) {
    Scan scan = scan_to_judge(picture, settings, job.evaluator());
    const std::optional<int> gutter = find_gutter(scan);
    if (!gutter) return std::vector<Job::Change>{[](Picture&, const Settings&) {}};
    const auto keeping = [&](Span columns, std::string_view side) -> Job::Change {
      return [columns, side](Picture& half, const Settings&) {
        auto_orient(half);
        keep_region(half, {columns.begin, 0, columns.size(), half.layout().height});
        half.findings.push_back(fmt::format("-split-spreads: the {} half, columns {} to {}", side,
                                            columns.begin, columns.end - 1));
      };
    };
    return std::vector{keeping({0, *gutter}, "left"),
                       keeping({*gutter, scan.size().width}, "right")};
  });
}

bool is_blank(Scan& scan) {
  constexpr int kRimsInSide = 16;    // the rim has a scanner's marks, staples and punched holes
  constexpr int kSpecksInInch = 25;  // so a speck is at most a millimetre wide
  if (!scan.lines().all().empty() || !scan.pictures().empty()) return false;
  const Size size = scan.size();
  const Rect inner =
      grown({{0, size.width}, {0, size.height}}, -std::min(size.width, size.height) / kRimsInSide);
  return std::ranges::none_of(scan.marks().pieces().all(), [&](const Component& piece) {
    return kSpecksInInch * std::max(piece.width(), piece.height()) > scan.dpi() &&
           !common_part(piece.box, inner).empty();
  });
}

void drop_blank_pages(Job& job) {
  job.split_each([&job](const Picture& picture, const Settings& settings) {
    Scan scan = scan_to_judge(picture, settings, job.evaluator());
    if (!is_blank(scan)) return std::vector<Job::Change>{[](Picture&, const Settings&) {}};
    job.hint(fmt::format("dropped {}, which is blank", picture.name()));
    return std::vector<Job::Change>{};
  });
  if (job.size() == 0) fail_usage("every page is blank");
}

}  // namespace

void declare_sorting(Options& options) {
  options.push_back({
      .name = "-split-spreads",
      .summary = "Replace each two-page spread by its left and its right page",
      .details =
          "A spread is wider than high, and has print with a gap down its middle fifth. Other\n"
          "pages stay as they are. A spread on its side needs -turn-upright first.",
      .parse = [](Words) { return split_spreads; },
  });
  options.push_back({
      .name = "-drop-blank-pages",
      .summary = "Leave out the pages that have nothing on them, and name each in a warning",
      .details =
          "Shadows, black borders, specks under a millimetre and marks at the rim do not count.",
      .parse = [](Words) { return drop_blank_pages; },
  });
}

}  // namespace pixwind::ops
