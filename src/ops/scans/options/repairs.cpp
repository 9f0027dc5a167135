#include "ops/job/option.h"
#include "ops/scans/clean/clean.h"

namespace pixwind::ops {
namespace {

void clean_pages(Job& job) {
  CleaningRules rules = cleaning_rules(job.settings);
  rules.prefers_bilevel = job.size() > 1;
  job.for_each([rules, &job](Picture& picture, const Settings& settings) {
    clean_page(picture, "-clean-page", rules, settings, job.evaluator());
  });
}

// An option that makes some of the repairs of -clean-page by themselves.
Option repair_option(std::string_view name, const std::vector<Repair>& repairs,
                     std::string_view summary, std::string_view details) {
  return {.name = name, .summary = summary, .details = std::string(details), .parse = [=](Words) {
            return each_picture(
                [=](Picture& picture, const Settings& settings, plan::Evaluator& evaluator) {
                  clean_page(picture, name, rules_for_only(repairs, settings), settings, evaluator);
                });
          }};
}

}  // namespace

void declare_repairs(Options& options) {
  options.push_back({
      .name = "-clean-page",
      .summary = "Do what this page needs before OCR, and nothing else",
      .details =
          "Follows the file's orientation, lays alpha over white and squares fax pixels. Then it\n"
          "makes each of these repairs only if the page has that fault: invert, sheet, borders,\n"
          "upright, light, contrast, strokes, enlarge, spread, curves, skew, rules and dust.\n"
          "--explain, --findings and --review say what it found and did. With this option, the\n"
          "scanned pages of a PDF are read at their own resolution, as by -define pdf:scan=true.\n"
          "A page stays gray, or in colour, unless making it bilevel loses no stroke.\n"
          "  -define clean:NAME=false     leaves out the repair of that name\n"
          "  -define clean:move=false     leaves every pixel in its place\n"
          "  -define clean:bilevel=true   makes every page bilevel, with photographs dithered;\n"
          "                               false makes none",
      .parse = [](Words) { return clean_pages; },
  });
  options.push_back(repair_option(
      "-turn-upright", {Repair::Upright}, "Turn a page by quarters, so that its text is upright",
      "It goes by the letters that rise and hang, and by full stops and commas. A page with too\n"
      "little print to be sure of stays as it is."));
  options.push_back(
      repair_option("-darken-ink", {Repair::Contrast},
                    "Make a page's paper white and its ink black, keeping the grays",
                    "Pale writing is darkened more than the rest. Photographs keep their tones."));
  options.push_back(repair_option(
      "-join-strokes", {Repair::Strokes}, "Join the dots and gaps in a page's letters",
      "A slight blur that follows the text's height, for dot-matrix and thermal print."));
  options.push_back(repair_option(
      "-enlarge-text", {Repair::Enlarge}, "Enlarge a page whose text is too small for OCR",
      "If small letters are under 13 pixels high, a whole factor brings them to 18 or more. The\n"
      "resolution grows with it."));
  options.push_back(repair_option("-remove-borders", {Repair::Borders},
                                  "Replace a page's black borders, or the scanner's bed, by paper",
                                  "The page keeps its size. A border with text on it stays."));
  options.push_back(repair_option(
      "-find-sheet", {Repair::Sheet}, "Cut the sheet out of a photograph, and undo its perspective",
      "The sheet must be lighter than what it lies on, with three of its edges in view."));
  options.push_back(repair_option(
      "-straighten-lines", {Repair::Curves, Repair::Skew},
      "Straighten a page's curved, converging or slanting lines of text",
      "Curves need six long lines of print. The page grows only if ink would leave it."));
  options.push_back(repair_option("-straighten-spread",
                                  {Repair::Spread, Repair::Curves, Repair::Skew},
                                  "Straighten each half of a two-page spread",
                                  "Any other page is treated as by -straighten-lines."));
}

}  // namespace pixwind::ops
