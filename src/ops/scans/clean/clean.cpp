#include "ops/scans/clean/clean.h"

#include <fmt/core.h>

#include <cmath>

#include "ops/arguments/arguments.h"
#include "ops/compose/compose.h"
#include "ops/geometry/orientation.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/clean/preparing.h"
#include "ops/scans/clean/preview.h"
#include "ops/scans/dpi.h"
#include "ops/scans/grid.h"
#include "ops/scans/otsu.h"

namespace pixwind::ops {
namespace {

constexpr std::array kMovingRepairs{Repair::Sheet,  Repair::Upright, Repair::Enlarge,
                                    Repair::Spread, Repair::Curves,  Repair::Skew};

std::optional<bool> clean_switch(const Settings& settings, std::string_view name) {
  constexpr std::array<std::string_view, 2> kAnswers{"false", "true"};
  const std::string key = fmt::format("clean:{}", name);
  const std::optional<std::string_view> word = settings.defines().text(key);
  if (!word) return std::nullopt;
  return parse_keyword(*word, kAnswers, key) == 1;
}

// What the file itself says about the page's shape.
void follow_metadata(Picture& picture, const Settings& settings, CleaningLog& log) {
  if (picture.orientation > 1) log.say("turned upright");
  auto_orient(picture);
  if (const auto squared = square_pixels(picture, settings.limits())) log.say(*squared);
}

void take_result(Picture& picture, const plan::NodePtr& page, const CleaningLog& log) {
  const Layout& layout = page->layout;
  if (size_of(picture) != Size{layout.width, layout.height})
    picture.page = {layout.width, layout.height};
  if (layout.channels == 1) {
    set_gray(picture, page, layout.type == SampleType::Bit ? 1 : 8);
  } else {
    picture.set_computed(page);
    picture.depth = 8;
  }
  if (std::optional<Resolution>& resolution = picture.metadata.resolution) {
    if (log.has(Repair::Upright) && log.findings.orientation.degrees != 180)
      std::swap(resolution->x, resolution->y);
    resolution->x *= log.findings.scale;
    resolution->y *= log.findings.scale;
  }
}

void sum_up(Scan& scan, const Layout& result, CleaningLog& log) {
  PageFindings& findings = log.findings;
  std::ranges::sort(findings.repairs);
  findings.has_pictures = !scan.pictures().empty();
  findings.tones = result.type == SampleType::Bit ? PageTones::Bilevel
                   : result.channels == 1         ? PageTones::Gray
                                                  : PageTones::Colour;
  if (findings.has_pictures) log.say("found pictures, which are left as they are");
  if (findings.text_height_px > 0) {
    log.say(fmt::format("small letters are {} pixels high", findings.text_height_px));
  } else {
    log.doubt("found no text");
  }
  if (findings.repairs.empty()) log.say("nothing to repair");
}

// A page that goes through several options still has one set of findings.
void add_earlier(const PageFindings& earlier, PageFindings& findings) {
  const auto unite = [](auto& items, const auto& more) {
    items.insert(items.end(), more.begin(), more.end());
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
  };
  const auto was_made = [&](Repair repair) {
    return std::ranges::count(earlier.repairs, repair) > 0;
  };
  if (was_made(Repair::Upright) || findings.orientation.confidence == 0)
    findings.orientation = earlier.orientation;
  if (was_made(Repair::Skew) || findings.skew.confidence == 0) {
    findings.skew = earlier.skew;
    findings.right_skew = earlier.right_skew;
  }
  unite(findings.repairs, earlier.repairs);
  unite(findings.doubts, earlier.doubts);
  findings.scale *= earlier.scale;
  if (!earlier.preview_before.empty()) findings.preview_before = earlier.preview_before;
}

}  // namespace

CleaningRules cleaning_rules(const Settings& settings) {
  CleaningRules rules = rules_for_only({}, settings);
  rules.insists = false;
  for (std::size_t i = 0; i < kRepairNames.size(); ++i) {
    rules.allowed[i] = clean_switch(settings, kRepairNames[i]).value_or(true);
  }
  rules.may_move = clean_switch(settings, "move").value_or(true);
  for (const Repair repair : kMovingRepairs) {
    if (!rules.may_move) rules.allowed[static_cast<int>(repair)] = false;
  }
  rules.bilevel = clean_switch(settings, "bilevel");
  return rules;
}

CleaningRules rules_for_only(std::span<const Repair> repairs, const Settings& settings) {
  CleaningRules rules{.insists = true, .bilevel = false, .limits = settings.limits()};
  for (const Repair repair : repairs) rules.allowed[static_cast<int>(repair)] = true;
  rules.preview_side =
      static_cast<int>(settings.defines().number("clean:preview", 0, 4096).value_or(0));
  return rules;
}

Scan scan_of(Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
  picture.node = evaluator.hold(picture.node);
  Picture opaque = picture;
  lay_over(opaque, kWhiteColour);
  const int dpi = working_dpi(picture, settings);
  if (opaque.layout().type == SampleType::Bit)
    return {{evaluator.compute(opaque.node)}, dpi, evaluator};

  Layers layers{evaluator.compute(plan::levels_as(with_channels(opaque.node, 1), SampleType::U8))};
  if (opaque.layout().colour_channels() == 3) {
    const plan::NodePtr colours = evaluator.compute(plan::levels_as(opaque.node, SampleType::U8));
    if (has_colour(colours, dpi, evaluator)) {
      layers.colour = colours;
      if (plan::NodePtr darker = with_dark_ink(colours, layers.gray, dpi, evaluator))
        layers.gray = std::move(darker);
    }
  }
  const auto has_no_gray = [&](const plan::NodePtr& gray) {
    return is_black_and_white(byte_histograms(gray, evaluator)[0]);
  };
  // Most gray pages show that they are in a few samples.
  if (!layers.colour && has_no_gray(every_nth(layers.gray, grid_step(dpi))) &&
      has_no_gray(layers.gray)) {
    layers.gray = evaluator.compute(plan::levels_as(layers.gray, SampleType::Bit));
  }
  return {layers, dpi, evaluator};
}

void clean_page(Picture& picture, std::string_view option, const CleaningRules& rules,
                const Settings& settings, plan::Evaluator& evaluator) {
  CleaningLog log;
  log.findings.source = picture.name();
  if (rules.may_move) follow_metadata(picture, settings, log);
  if (picture.layout().has_alpha()) log.say("laid over white");
  Scan scan = scan_of(picture, settings, evaluator);
  const Layers original = scan.source();

  for (const auto step : {make_letters_dark, remove_surroundings, level_tones, turn_upright,
                          enlarge_small_text, straighten}) {
    step(scan, rules, log);
  }
  const std::optional<Ink> clutter = find_clutter(scan, rules, log);
  plan::NodePtr page = finish_page(scan, clutter, rules, log);

  if (rules.preview_side > 0) {
    page = evaluator.compute(page);
    log.findings.preview_before = preview_of(original.colour ? original.colour : original.gray,
                                             rules.preview_side, evaluator);
    log.findings.preview_after = preview_of(page, rules.preview_side, evaluator);
  }
  sum_up(scan, page->layout, log);
  take_result(picture, page, log);
  if (picture.page_findings) add_earlier(*picture.page_findings, log.findings);
  picture.page_findings = std::make_shared<const PageFindings>(std::move(log.findings));
  for (const std::string& finding : log.words)
    picture.findings.push_back(fmt::format("{}: {}", option, finding));
}

}  // namespace pixwind::ops
