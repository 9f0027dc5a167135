#include "ops/pages/clean.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ops/compose.h"
#include "ops/orientation.h"
#include "ops/pages/bilevel.h"
#include "ops/pages/lines.h"
#include "ops/pages/marks.h"
#include "ops/pages/otsu.h"
#include "ops/pages/paper.h"
#include "ops/pages/skew.h"
#include "ops/pages/tones.h"
#include "ops/resizing.h"
#include "ops/rotation.h"
#include "ops/windows.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;

// Any change to a clean scan moves some OCR results, as often for the worse. So each step needs a
// fault of at least this much.
constexpr double kEvenEnough = 0.8;       // the darkest paper, as a share of the brightest
constexpr double kPalestInk = 0.55;       // the mean of the ink, as a share of the paper
constexpr double kHarmfulSkew = 0.9;      // degrees
constexpr double kSkewAmongRules = 0.1;   // rules are found only along rows and columns
constexpr int kSmallestBilevelText = 14;  // pixels: smaller letters need their grays

constexpr int kPlentyOfLetters = 500;
constexpr int kVividInk = 60;  // levels from its gray down to its darkest channel

NodePtr mask_of(std::span<const Rect> areas, const Layout& page) {
  const Band mask = Band::allocate({page.width, page.height, 1, SampleType::Bit}, {0, page.height});
  std::fill_n(mask.view.data, mask.view.stride_bytes * page.height, std::byte{255});
  for (const Rect& area : areas) {
    for (int y = area.y.begin; y < area.y.end; ++y) paint(mask.view.row(y), area.x, false);
  }
  return plan::input(mask);
}

// Bayer's ordered dither, between the levels of the ink and of the paper.
NodePtr dithered(const NodePtr& gray, const Tones& tones) {
  constexpr int kSide = 8;
  const Band cell = Band::allocate({kSide, kSide, 1}, {0, kSide});
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      int order = 0;
      for (int bit = 0; bit < 3; ++bit)
        order = 4 * order + 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1);
      cell.view.row(y)[x] = static_cast<std::byte>(tones.paper * (0.2 + 0.7 * order / 63));
    }
  }
  plan::Remap tiles = plan::identity_remap(gray->layout);
  for (int& column : tiles.columns) column %= kSide;
  for (int& row : tiles.rows) row %= kSide;
  const NodePtr white = plan::point({gray, plan::remap(plan::input(cell), std::move(tiles))},
                                    [](std::span<const Pixel> in) {
                                      return Pixel{if_less(in[1][0], in[0][0], plan::kWhite, 0)};
                                    });
  return plan::levels_as(white, SampleType::Bit);
}

class Cleaner {
 public:
  Cleaner(Picture& picture, const Settings& settings, plan::Evaluator& evaluator)
      : picture_(picture), settings_(settings), evaluator_(evaluator) {}

  void run(std::optional<bool> bilevel) {
    prepare();
    if (gray_ && tones_->is_dark) make_letters_dark();
    if (gray_) even_light();
    take_bits();
    straighten();
    std::vector<Rect> pictures = find_halftones(bits_, dpi_, evaluator_);
    pictures.insert(pictures.end(), photographs_.begin(), photographs_.end());
    if (!pictures.empty()) say("found pictures, which are left as they are");
    marks_.emplace(host_bits_, pictures, dpi_);
    remove_rules(pictures);
    remove_dust();
    const int text_height = marks_->text_height();
    say(text_height > 0 ? fmt::format("small letters are {} pixels high", text_height)
                        : "found no text");

    if (!gray_ || bilevel.value_or(changed_ && text_height >= kSmallestBilevelText)) {
      finish_bilevel();
    } else {
      finish_gray();
    }
    if (!changed_) say("nothing to repair");
  }

 private:
  void say(const std::string& finding) { picture_.findings.push_back("-clean-page: " + finding); }

  void did(const std::string& change) {
    say(change);
    changed_ = true;
  }

  void prepare() {
    if (picture_.orientation > 1) say("turned upright");
    auto_orient(picture_);
    if (picture_.layout().has_alpha()) say("laid over white");
    lay_over(picture_, kWhiteColour);
    square_pixels();
    dpi_ = working_dpi(picture_, settings_);
    if (picture_.layout().type == SampleType::Bit) return;

    const bool has_colours = picture_.layout().colour_channels() == 3;
    if (has_colours) picture_.node = evaluator_.hold(picture_.node);
    const NodePtr luma = with_channels(picture_.node, 1);
    gray_ = evaluator_.compute(plan::levels_as(luma, SampleType::U8));
    if (has_colours) darken_coloured_ink();
    const Histogram counts = byte_histograms(gray_, evaluator_)[0];
    if (std::all_of(&counts[1], &counts[255], [](auto count) { return count == 0; })) {
      set_bilevel(picture_, std::exchange(gray_, nullptr));
    } else {
      tones_.emplace(counts);
    }
  }

  // Orange, green or light blue letters are too pale in gray, so they count by their darkest
  // channel. That is measured against the paper around them, which may be tinted or highlighted.
  void darken_coloured_ink() {
    const NodePtr darkest = plan::levels_as(
        plan::point(picture_.node,
                    [](const Pixel& p) { return Pixel{min(min(p[0], p[1]), p[2])}; }),
        SampleType::U8);
    const auto darkens_a_letter = [&](const NodePtr& levels) {
      const NodePtr vivid = plan::point({gray_, levels}, [](std::span<const Pixel> in) {
        return Pixel{if_less(kVividInk, in[0][0] - in[1][0], plan::kWhite, 0)};
      });
      const auto pixels = evaluator_.tally(plan::levels_as(vivid, SampleType::U8)).counts[255];
      return std::cmp_greater(pixels, dpi_ * dpi_ / 400);
    };
    if (!darkens_a_letter(darkest)) return;

    // Closing wipes out dark strokes, and opening then the light letters of a coloured panel.
    const Rect stroke = centred_window(dpi_ / 15 | 1, dpi_ / 15 | 1);
    const Rect line = centred_window(dpi_ / 3 | 1, dpi_ / 3 | 1);
    const auto paper = [&](const NodePtr& levels) {
      const NodePtr closed =
          extreme(extreme(levels, Extreme::Greatest, stroke), Extreme::Least, stroke);
      return extreme(extreme(closed, Extreme::Least, line), Extreme::Greatest, line);
    };
    const NodePtr darkened =
        plan::point({gray_, paper(gray_), darkest, paper(darkest)}, [](std::span<const Pixel> in) {
          return Pixel{min(in[0][0], in[1][0] - (in[3][0] - in[2][0]))};
        });
    const NodePtr levels = evaluator_.compute(plan::levels_as(darkened, SampleType::U8));
    if (!darkens_a_letter(levels)) return;
    gray_ = levels;
    say("took coloured ink by its darkest channel");
  }

  // By repeating rows or columns, which keeps a fax bilevel.
  void square_pixels() {
    std::optional<Resolution>& resolution = picture_.metadata.resolution;
    if (!resolution || !(resolution->x > 0 && resolution->y > 0)) return;
    const double ratio = resolution->x / resolution->y;
    const double stretch = std::max(ratio, 1 / ratio);
    if (stretch < 1.25 || stretch > 4.5) return;
    // A fax of 204x98 is taken as two to one.
    const double factor =
        std::fabs(stretch / std::round(stretch) - 1) < 0.07 ? std::round(stretch) : stretch;
    Size size = size_of(picture_);
    int& side = ratio > 1 ? size.height : size.width;
    side = static_cast<int>(std::lround(side * factor));
    settings_.limits().check_size(size.width, size.height, "the page with square pixels");
    const Resolution before = *resolution;
    sample(picture_, size);
    (ratio > 1 ? resolution->y : resolution->x) *= factor;
    say(fmt::format("squared the pixels, from {:g}x{:g} to {:g}x{:g}", before.x, before.y,
                    resolution->x, resolution->y));
  }

  // A page may also be dark from a shadow, a picture or the table that it lies on.
  void make_letters_dark() {
    const auto negative = [](const NodePtr& in) {
      return plan::point(in, [](const Pixel& p) { return Pixel{plan::kWhite - p[0]}; });
    };
    const auto letters = [&](const NodePtr& bits) {
      const Marks marks(evaluator_.fetch(bits, {}), {}, dpi_);
      return marks.count_letters(marks.text_height());
    };
    const NodePtr bits = white_above(gray_, tones_->threshold);
    if (letters(negative(bits)) <= 10 + 1.5 * letters(bits)) return;
    gray_ = evaluator_.compute(plan::levels_as(negative(gray_), SampleType::U8));
    tones_.emplace(byte_histograms(gray_, evaluator_)[0]);
    did("inverted light letters on a dark page");
  }

  void even_light() {
    const Paper paper(gray_, dpi_, evaluator_);
    photographs_ = paper.pictures();
    const bool uneven = paper.evenness() < kEvenEnough;
    if (!uneven && tones_->ink <= kPalestInk * tones_->paper) return;
    const NodePtr evened = evaluator_.compute(plan::levels_as(paper.evened(gray_), SampleType::U8));
    const Tones tones(byte_histograms(evened, evaluator_)[0]);
    if (tones.is_dark) return;  // this is no page of text
    did(uneven ? fmt::format("evened the light, which fell to {:.0f}%", 100 * paper.evenness())
               : "evened the paper, since the ink is pale");
    gray_ = evened;
    tones_ = tones;
  }

  void take_bits() {
    bits_ = evaluator_.compute(gray_ ? white_above(gray_, tones_->threshold) : picture_.node);
    host_bits_ = evaluator_.fetch(bits_, "connected components and the skew");
  }

  // Where there is little text, a drawing's lines may outweigh it, at any slope.
  double skew_of_text() {
    const double of_ink = find_skew(host_bits_.view).value_or(0);
    if (std::fabs(of_ink) < kHarmfulSkew) return of_ink;
    Marks marks(evaluator_.fetch(bits_, {}), {}, dpi_);
    if (marks.has_joined_letters()) return of_ink;
    if (marks.text_height() == 0) return 0;
    if (marks.count_letters(marks.text_height()) > kPlentyOfLetters) return of_ink;
    marks.keep_only_letters();
    const double of_letters = find_skew(marks.bits().view).value_or(of_ink);
    return std::fabs(of_letters - of_ink) < kHarmfulSkew ? of_ink : of_letters;
  }

  void straighten() {
    const double degrees = skew_of_text();
    if (std::fabs(degrees) < kSkewAmongRules) return;
    if (std::fabs(degrees) < kHarmfulSkew && !has_crossed_text()) {
      return say(fmt::format("a skew of {:.2f} degrees does no harm", degrees));
    }
    const Size size = size_of(picture_);
    const Rotation rotation(size, degrees, size.width / 2.0, size.height / 2.0, settings_.limits());
    if (gray_) {
      const NodePtr turned = rotated_gray(gray_, rotation, static_cast<float>(tones_->paper));
      gray_ = evaluator_.compute(plan::levels_as(turned, SampleType::U8));
      if (!photographs_.empty()) photographs_ = Paper(gray_, dpi_, evaluator_).pictures();
    } else {
      picture_.node = plan::levels_as(rotated_gray(bits_, rotation, plan::kWhite), SampleType::Bit);
    }
    picture_.page = {rotation.box.width, rotation.box.height};
    take_bits();
    did(fmt::format("turned {:.2f} degrees clockwise", degrees));
  }

  // The page without its rules, if that frees letters. Tesseract copes with other rules itself.
  std::optional<Marks> without_rules(const Marks& marks, std::span<const Rect> pictures) {
    const Ink page{bits_};
    Rules rules(page, dpi_);
    if (!pictures.empty()) {
      const Ink covered{mask_of(pictures, bits_->layout)};
      rules.horizontal = rules.horizontal - covered;
      rules.vertical = rules.vertical - covered;
    }
    rules.horizontal.bits = evaluator_.compute(rules.horizontal.bits);
    rules.vertical.bits = evaluator_.compute(rules.vertical.bits);
    const Band lines = evaluator_.fetch((rules.horizontal | rules.vertical).bits, {});
    if (Components(lines.view).all().empty()) return std::nullopt;

    Marks freed(evaluator_.fetch(rules.taken_from(page).bits, {}), pictures, dpi_);
    const int before = marks.count_letters(freed.text_height());
    if (freed.count_letters(freed.text_height()) < before + 5 + before / 100) return std::nullopt;
    return freed;
  }

  bool has_crossed_text() {
    const std::vector<Rect> pictures = find_halftones(bits_, dpi_, evaluator_);
    return without_rules(Marks(host_bits_, pictures, dpi_), pictures).has_value();
  }

  void remove_rules(std::span<const Rect> pictures) {
    std::optional<Marks> freed = without_rules(*marks_, pictures);
    if (!freed) return;
    marks_ = std::move(freed);
    did("removed rules that run through the text");
  }

  void remove_dust() {
    if (const int specks = marks_->remove_dust(host_bits_.view); specks > 0)
      did(fmt::format("removed {} specks", specks));
  }

  void finish_bilevel() {
    Ink page{plan::input(marks_->bits())};
    if (gray_) say(fmt::format("made bilevel, with ink at or below level {}", tones_->threshold));
    if (gray_ && !photographs_.empty()) {
      const Ink covered{mask_of(photographs_, gray_->layout)};
      page = (page - covered) | (Ink{dithered(gray_, *tones_)} & covered);
    }
    set_bilevel(picture_, page.bits);
    picture_.depth = 1;
  }

  void finish_gray() {
    NodePtr gray = gray_;
    if (changed_) {
      const Ink kept{plan::input(marks_->bits())};
      const Ink removed = (Ink{bits_} - kept).dilated(3, 3) - kept;
      gray = plan::point({gray_, removed.bits}, [&](std::span<const Pixel> in) {
        return Pixel{if_less(in[1][0], 1, tones_->paper, in[0][0])};
      });
    }
    if (picture_.layout().colour_channels() != 1) picture_.metadata.icc.clear();
    picture_.set_computed(gray);
    picture_.depth = 8;
    picture_.in_stored_space = false;
  }

  Picture& picture_;
  const Settings& settings_;
  plan::Evaluator& evaluator_;
  int dpi_ = 0;
  bool changed_ = false;

  NodePtr gray_;  // null for a bilevel page
  std::optional<Tones> tones_;
  std::vector<Rect> photographs_;

  NodePtr bits_;  // with the rules and the dust still in it
  Band host_bits_;
  std::optional<Marks> marks_;
};

}  // namespace

int working_dpi(const Picture& picture, const Settings& settings) {
  constexpr double kTallestPage = 14;  // inches
  const double by_size = std::max(picture.layout().width, picture.layout().height) / kTallestPage;
  const std::optional<Resolution> known = dots_per_inch(picture, settings);
  const bool is_credible = known && known->y >= 70 && known->y <= 2400;
  if (is_credible && (known->y >= 150 || settings.density))
    return static_cast<int>(std::lround(known->y));
  return static_cast<int>(std::clamp(1.3 * by_size, is_credible ? known->y : 150, 2400.0));
}

void clean_page(Picture& picture, std::optional<bool> bilevel, const Settings& settings,
                plan::Evaluator& evaluator) {
  Cleaner(picture, settings, evaluator).run(bilevel);
}

}  // namespace pixwind::ops
