#include "ops/scans/clean.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ops/compose/compose.h"
#include "ops/geometry/orientation.h"
#include "ops/geometry/rotation.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/dpi.h"
#include "ops/scans/lines.h"
#include "ops/scans/marks.h"
#include "ops/scans/otsu.h"
#include "ops/scans/paper.h"
#include "ops/scans/polarity.h"
#include "ops/scans/preparing.h"
#include "ops/scans/skew.h"
#include "ops/scans/tones.h"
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

/// What lies on a bilevel page.
struct Survey {
  Marks marks;  ///< Without any rules that cross the text.
  bool has_pictures;
  bool has_crossed_text;
};

class Cleaner {
 public:
  Cleaner(Picture& picture, const Settings& settings, plan::Evaluator& evaluator)
      : picture_(picture), settings_(settings), evaluator_(evaluator) {}

  void run(std::optional<bool> bilevel) {
    prepare();
    if (gray_) make_letters_dark();
    if (gray_) even_light();
    take_bits();
    straighten();
    // A page that was not turned may have been surveyed already, but without its photographs.
    Survey& found = survey_ && photographs_.empty() ? *survey_ : survey(photographs_);
    if (found.has_pictures) say("found pictures, which are left as they are");
    if (found.has_crossed_text) did("removed rules that run through the text");
    Marks& marks = found.marks;
    if (const int specks = marks.remove_dust(host_bits_.view); specks > 0) {
      did(fmt::format("removed {} specks", specks));
    }
    const int text_height = marks.text_height();
    say(text_height > 0 ? fmt::format("small letters are {} pixels high", text_height)
                        : "found no text");

    if (!gray_ || bilevel.value_or(changed_ && text_height >= kSmallestBilevelText)) {
      finish_bilevel(Ink{plan::input(marks.bits())});
    } else {
      finish_gray(Ink{plan::input(marks.bits())});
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
    if (const auto squared = square_pixels(picture_, settings_.limits())) say(*squared);
    dpi_ = working_dpi(picture_, settings_);
    if (picture_.layout().type == SampleType::Bit) return;

    const bool has_colours = picture_.layout().colour_channels() == 3;
    if (has_colours) picture_.node = evaluator_.hold(picture_.node);
    const NodePtr luma = with_channels(picture_.node, 1);
    gray_ = evaluator_.compute(plan::levels_as(luma, SampleType::U8));
    if (NodePtr darker =
            has_colours ? with_dark_ink(picture_.node, gray_, dpi_, evaluator_) : nullptr) {
      gray_ = std::move(darker);
      say("took coloured ink by its darkest channel");
    }
    const Histogram counts = byte_histograms(gray_, evaluator_)[0];
    if (is_black_and_white(counts)) {
      set_bilevel(picture_, std::exchange(gray_, nullptr));
    } else {
      tones_.emplace(counts);
    }
  }

  void make_letters_dark() {
    if (!has_light_letters(gray_, *tones_, dpi_, evaluator_)) return;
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
    survey_.reset();
  }

  // Where there is little text, a drawing's lines may outweigh it, at any slope.
  double skew_of_text() {
    const double of_ink = find_skew(host_bits_.view).value_or(0);
    if (std::fabs(of_ink) < kHarmfulSkew) return of_ink;
    const Marks marks(host_bits_, {}, dpi_);
    if (marks.has_joined_letters()) return of_ink;
    if (marks.text_height() == 0) return 0;
    if (marks.count_letters(marks.text_height()) > kPlentyOfLetters) return of_ink;
    const double of_letters = find_skew(marks.only_letters().view).value_or(of_ink);
    return std::fabs(of_letters - of_ink) < kHarmfulSkew ? of_ink : of_letters;
  }

  void straighten() {
    const double degrees = skew_of_text();
    if (std::fabs(degrees) < kSkewAmongRules) return;
    if (std::fabs(degrees) < kHarmfulSkew && !survey({}).has_crossed_text) {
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
      const Ink covered = Ink::of_areas(pictures, bits_->layout);
      rules.horizontal = rules.horizontal - covered;
      rules.vertical = rules.vertical - covered;
    }
    rules.horizontal.bits = evaluator_.compute(rules.horizontal.bits);
    rules.vertical.bits = evaluator_.compute(rules.vertical.bits);
    const Band lines = evaluator_.fetch((rules.horizontal | rules.vertical).bits, {});
    if (!has_ink(lines.view)) return std::nullopt;

    Marks freed(evaluator_.fetch(rules.taken_from(page).bits, {}), pictures, dpi_);
    const int before = marks.count_letters(freed.text_height());
    if (freed.count_letters(freed.text_height()) < before + 5 + before / 100) return std::nullopt;
    return freed;
  }

  Survey& survey(std::span<const Rect> photographs) {
    std::vector<Rect> pictures = find_halftones(bits_, dpi_, evaluator_);
    pictures.insert(pictures.end(), photographs.begin(), photographs.end());
    Marks marks(host_bits_, pictures, dpi_);
    std::optional<Marks> freed = without_rules(marks, pictures);
    return survey_.emplace(
        Survey{std::move(freed ? *freed : marks), !pictures.empty(), freed.has_value()});
  }

  void finish_bilevel(Ink page) {
    if (gray_) say(fmt::format("made bilevel, with ink at or below level {}", tones_->threshold));
    if (gray_ && !photographs_.empty()) {
      const Ink covered = Ink::of_areas(photographs_, gray_->layout);
      page = (page - covered) | (Ink{dithered(gray_, *tones_)} & covered);
    }
    set_gray(picture_, plan::levels_as(page.bits, SampleType::Bit), 1);
  }

  void finish_gray(const Ink& kept) {
    NodePtr gray = gray_;
    if (changed_) {
      const Ink removed = (Ink{bits_} - kept).dilated(3, 3) - kept;
      gray = plan::point({gray_, removed.bits}, [&](std::span<const Pixel> in) {
        return Pixel{if_less(in[1][0], 1, tones_->paper, in[0][0])};
      });
    }
    set_gray(picture_, gray, 8);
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
  std::optional<Survey> survey_;  // of these bits
};

}  // namespace

void clean_page(Picture& picture, std::optional<bool> bilevel, const Settings& settings,
                plan::Evaluator& evaluator) {
  Cleaner(picture, settings, evaluator).run(bilevel);
}

}  // namespace pixwind::ops
