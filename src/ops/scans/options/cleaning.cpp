#include <algorithm>

#include "ops/arguments/arguments.h"
#include "ops/job/option.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/components.h"
#include "ops/scans/dpi.h"
#include "ops/scans/lines.h"
#include "ops/scans/paper.h"

namespace pixwind::ops {
namespace {

struct LineMask {
  std::string_view name;
  Ink (*of)(const LineMasks&);
};

constexpr std::array<LineMask, 5> kLineMasks{{
    {"horizontal", [](const LineMasks& masks) { return masks.horizontal; }},
    {"vertical", [](const LineMasks& masks) { return masks.vertical; }},
    {"both", [](const LineMasks& masks) { return masks.horizontal | masks.vertical; }},
    {"closed", [](const LineMasks& masks) { return masks.closed; }},
    {"hollow", [](const LineMasks& masks) { return masks.hollow; }},
}};

Action parse_find_lines(Words words) {
  return each_picture([mask = parse_choice(words[0], kLineMasks, "mask")](
                          Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
    const Ink page{bits_of(picture, evaluator)};
    set_bilevel(picture, mask.of(LineMasks(page, page_dpi(picture, settings))).bits);
  });
}

void remove_lines(Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
  const Ink page{bits_of(picture, evaluator)};
  set_bilevel(picture, Rules(page, page_dpi(picture, settings)).taken_from(page).bits);
}

Action parse_remove_specks(Words words) {
  return each_picture([largest = parse_integer(words[0], 0, 1'000'000'000)](
                          Picture& picture, plan::Evaluator& evaluator) {
    const Band page = evaluator.fetch(bits_of(picture, evaluator), "connected components");
    const Components pieces(page.view);
    std::vector<bool> doomed;
    for (const Component& piece : pieces.all()) doomed.push_back(piece.area <= largest);
    pieces.erase(doomed, page.view);
    picture.findings.push_back(fmt::format("-remove-specks: removed {} of {} pieces of ink",
                                           std::ranges::count(doomed, true), doomed.size()));
    set_bilevel(picture, plan::input(page));
  });
}

void even_light(Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
  if (picture.layout().type == SampleType::Bit) return;
  picture.node = evaluator.hold(picture.node);
  const plan::NodePtr gray = plan::levels_as(with_channels(picture.node, 1), SampleType::U8);
  picture.set_computed(Paper(gray, working_dpi(picture, settings), evaluator).evened(picture.node));
}

}  // namespace

void declare_cleaning(Options& options) {
  options.push_back({
      .name = "-find-lines",
      .arguments = "MASK",
      .summary = "Replace a bilevel page by one of Tesseract's line masks",
      .details =
          "MASK is horizontal, vertical or both; or closed or hollow, the steps before them.\n"
          "Sizes follow the vertical resolution, which -density overrides. Without one from 70\n"
          "to 2400 dpi, 300 is assumed, with a warning.",
      .choices = names_of(kLineMasks),
      .parse = parse_find_lines,
  });
  options.push_back({
      .name = "-remove-lines",
      .summary = "Remove a bilevel page's ruled lines, and keep the letters that touch them",
      .details =
          "A line is at least half an inch long, and thinner than a twentieth. The page must be\n"
          "straight: see -deskew. The resolution is taken as for -find-lines.",
      .parse = [](Words) { return each_picture(remove_lines); },
  });
  options.push_back({
      .name = "-remove-specks",
      .arguments = "AREA",
      .summary = "Remove a bilevel page's pieces of ink of at most AREA pixels",
      .details = "Pixels that touch at a corner are one piece. At 300 dpi, 14 spares full stops.",
      .calls =
          [] {
            return Calls{{"{area}", {integer("area", "Of the largest speck, in pixels")}}};
          },
      .parse = parse_remove_specks,
  });
  options.push_back({
      .name = "-even-light",
      .summary = "Take shadows and stains off a page",
      .details =
          "Divides by the paper's brightness, so that the paper has level 220 of 255 all over,\n"
          "and one threshold suits the whole page. Photographs keep their tones.",
      .parse = [](Words) { return each_picture(even_light); },
  });
}

}  // namespace pixwind::ops
