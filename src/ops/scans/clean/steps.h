#pragma once

#include <algorithm>
#include <string>

#include "ops/job/settings.h"
#include "ops/scans/clean/scan.h"
#include "pixwind/findings.h"

/// The steps of cleaning. Each looks for its fault, repairs it if it may, and tells the log.
/// Any change to a clean scan moves some OCR results, as often for the worse, so each needs a fault
/// of some size.
namespace pixwind::ops {

/// Which repairs may be made, and what the result is to be.
struct CleaningRules {
  bool allows(Repair repair) const { return allowed[static_cast<int>(repair)]; }

  std::array<bool, kRepairNames.size()> allowed{};

  /// Whether the one allowed repair was asked for by name, and so is made for slight faults too.
  bool insists = false;

  bool may_move = true;          ///< If not, even the file's orientation is left alone.
  std::optional<bool> bilevel;   ///< By default it is where that loses no stroke.
  bool prefers_bilevel = false;  ///< Also for a page that needs no repair.
  int preview_side = 0;
  Limits limits;
};

/// The findings of one page, typed and in words.
struct CleaningLog {
  void say(std::string finding) { words.push_back(std::move(finding)); }

  void did(Repair repair, std::string change) {
    if (!has(repair)) findings.repairs.push_back(repair);
    say(std::move(change));
  }

  void doubt(const std::string& reason) {
    findings.doubts.push_back(reason);
    say("look at this page: " + reason);
  }

  bool has(Repair repair) const { return std::ranges::count(findings.repairs, repair) > 0; }

  PageFindings findings;
  std::vector<std::string> words;
};

// In tone_steps.cpp. These change the source.
void make_letters_dark(Scan& scan, const CleaningRules& rules, CleaningLog& log);
void remove_surroundings(Scan& scan, const CleaningRules& rules, CleaningLog& log);
void level_tones(Scan& scan, const CleaningRules& rules, CleaningLog& log);

// In shape_steps.cpp. These change the view.
void turn_upright(Scan& scan, const CleaningRules& rules, CleaningLog& log);
void enlarge_small_text(Scan& scan, const CleaningRules& rules, CleaningLog& log);
void straighten(Scan& scan, const CleaningRules& rules, CleaningLog& log);

/// The column between the pages of a spread; nothing if this is none.
std::optional<int> find_gutter(Scan& scan);

// In ink_steps.cpp.

/// Whether letters hang on rules.
bool has_hindering_rules(Scan& scan);

/// The view's ink that is rules or dust, if any is to go.
std::optional<Ink> find_clutter(Scan& scan, const CleaningRules& rules, CleaningLog& log);

/// The finished pixels: bits, gray or colour.
plan::NodePtr finish_page(Scan& scan, const std::optional<Ink>& clutter, const CleaningRules& rules,
                          CleaningLog& log);

}  // namespace pixwind::ops
