#include "ops/scans/marks.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/bits.h"

namespace pixwind::ops {
namespace {

// Lengths are in heights of a small letter (the x-height), and areas in its square. They are the
// proportions of DejaVu and Liberation, serif and sans, as printed at 300 dpi, with some room.
// test_dust_goes_and_punctuation_stays checks them at three sizes of type.
constexpr double kShortestLetter = 0.7;
constexpr int kTallestLetter = 3;
constexpr int kWidestLetters = 6;    // several that touch
constexpr double kLargestDot = 0.4;  // a full stop's side
constexpr double kTallestComma = 0.7;
constexpr double kWidestGapUnderDot = 0.45;  // of an i
constexpr double kWidestGapBeforeStop = 0.55;
constexpr double kNarrowestCutStop = 0.12;  // what a rule leaves of a full stop
constexpr double kWidestStem = 0.6;         // of an i, with its serifs
constexpr double kTallestStem = 1.15;
constexpr double kSmallestDotArea = 0.018;   // a round dot of an i, 0.15 across
constexpr double kSmallestStopArea = 0.031;  // a round full stop, 0.2 across
constexpr double kTallestFootnote = 0.8;     // of its tallest letter
constexpr double kSmallOverTall = 0.7;       // the x-height, over that of a letter with an ascender

// About half of all letters have no ascender or descender, so this share of the ink, counted from
// the lowest pieces, ends among them.
constexpr double kInkInSmallLetters = 0.3;
constexpr int kFewestLetters = 10;
constexpr int kUsualHeightAt300Dpi = 21;  // pixels, of 11-point type

bool is_letter(const Component& piece, int text_height) {
  return piece.height() >= kShortestLetter * text_height &&
         piece.height() <= kTallestLetter * text_height &&
         piece.width() <= kWidestLetters * text_height;
}

/// Finds the letters around a place.
class LetterGrid {
 public:
  LetterGrid(const Layout& page, int reach)
      : reach_(reach),
        columns_(page.width / cell_px() + 1),
        cells_(static_cast<std::size_t>(columns_) * (page.height / cell_px() + 1)),
        page_{{0, page.width}, {0, page.height}} {}

  void add(const Rect& box) {
    const Span x = overlap({box.x.begin - reach_, box.x.end + reach_}, page_.x);
    const Span y = overlap({box.y.begin - reach_, box.y.end + reach_}, page_.y);
    for (int row = y.begin / cell_px(); row <= (y.end - 1) / cell_px(); ++row) {
      for (int column = x.begin / cell_px(); column <= (x.end - 1) / cell_px(); ++column) {
        cells_[static_cast<std::size_t>(row) * columns_ + column].push_back(box);
      }
    }
  }

  /// All within reach of a small box's corner, and some more.
  const std::vector<Rect>& around(const Rect& box) const {
    return cells_[static_cast<std::size_t>(box.y.begin / cell_px()) * columns_ +
                  box.x.begin / cell_px()];
  }

 private:
  int cell_px() const { return 2 * reach_; }

  int reach_;
  int columns_;
  std::vector<std::vector<Rect>> cells_;
  Rect page_;
};

// Negative where they overlap.
int gap_between(Span a, Span b) {
  return -overlap(a, b).size();
}

// The dot of an i, or an accent.
bool sits_above(const Rect& dot, const Rect& letter, int text_height) {
  const int gap = letter.y.begin - dot.y.end;
  return gap >= 0 && gap <= kWidestGapUnderDot * text_height && gap_between(dot.x, letter.x) < 0;
}

// A full stop, a comma, a colon, a hyphen or a quotation mark.
bool sits_beside(const Rect& dot, const Rect& letter, int text_height) {
  return gap_between(dot.x, letter.x) <= kWidestGapBeforeStop * text_height &&
         gap_between(dot.y, letter.y) <= 0;
}

// Beside a letter, only its size tells a speck from punctuation. What a rule has left of a full
// stop is small too.
bool is_too_small(const Component& dot, std::span<const Rect> letters, int text_height,
                  const ImageView& ruled) {
  int tallest = 0;
  for (const Rect& letter : letters) tallest = std::max(tallest, letter.y.size());
  const double height =
      tallest < kTallestFootnote * text_height ? kSmallOverTall * tallest : text_height;
  const auto is_rule = [&](int y) {
    return y >= 0 && y < ruled.layout.height &&
           !is_white(ruled.row(y), (dot.box.x.begin + dot.box.x.end) / 2);
  };
  const bool was_cut = is_rule(dot.box.y.begin - 1) || is_rule(dot.box.y.end);
  if (was_cut) return dot.width() < kNarrowestCutStop * height;
  const bool dots_a_stem = std::ranges::any_of(letters, [&](const Rect& letter) {
    return sits_above(dot.box, letter, text_height) && letter.x.size() < kWidestStem * height &&
           letter.y.size() < kTallestStem * height;
  });
  return static_cast<double>(dot.area) <=
         (dots_a_stem ? kSmallestDotArea : kSmallestStopArea) * height * height;
}

}  // namespace

Marks::Marks(Band bits, std::span<const Rect> pictures, int dpi)
    : bits_(std::move(bits)), components_(bits_.view), usual_height_(std::max(4, dpi / 14)) {
  for (const Component& piece : components_.all()) {
    in_picture_.push_back(std::ranges::any_of(pictures, [&](const Rect& picture) {
      return gap_between(piece.box.x, picture.x) < 0 && gap_between(piece.box.y, picture.y) < 0;
    }));
  }
  measure_text(dpi);
}

// Pieces count by their ink, so that dust cannot outvote the letters, but only up to a letter's.
void Marks::measure_text(int dpi) {
  std::vector<double> ink_by_height(dpi + 1);
  const int heaviest = std::max(usual_height_, kUsualHeightAt300Dpi);
  int pieces = 0;
  for (std::size_t i = 0; i < in_picture_.size(); ++i) {
    const Component& piece = components_.all()[i];
    if (in_picture_[i] || piece.height() < std::max(4, dpi / 50) || piece.height() > dpi) continue;
    ink_by_height[piece.height()] += std::min<double>(piece.area, heaviest * heaviest);
    ++pieces;
  }
  if (pieces < kFewestLetters) return;
  double left =
      kInkInSmallLetters * std::accumulate(ink_by_height.begin(), ink_by_height.end(), 0.0);
  while ((left -= ink_by_height[text_height_]) > 0) ++text_height_;
}

int Marks::count_letters(int text_height) const {
  int letters = 0;
  for (std::size_t i = 0; i < in_picture_.size(); ++i) {
    if (!in_picture_[i] && is_letter(components_.all()[i], text_height)) ++letters;
  }
  return letters;
}

bool Marks::has_joined_letters() const {
  constexpr int kStrokesInRow = 12;
  const int shortest_rule =
      std::max(3 * kWidestLetters * likely_text_height(), bits_.view.layout.width / 4);
  return components_.busy_rows(shortest_rule, kStrokesInRow) >= usual_height_ / 2;
}

Band Marks::only_letters() const {
  std::vector<bool> doomed;
  for (const Component& piece : components_.all())
    doomed.push_back(!is_letter(piece, text_height_));
  return without(doomed);
}

Band Marks::without(const std::vector<bool>& doomed) const {
  Band rest = Band::allocate(bits_.view.layout, bits_.rows);
  copy_rows(bits_.view, rest.view);
  components_.erase(doomed, rest.view);
  return rest;
}

std::vector<Rect> Marks::letters() const {
  std::vector<Rect> boxes;
  for (std::size_t i = 0; i < in_picture_.size() && text_height_ > 0; ++i) {
    const Component& piece = components_.all()[i];
    const int shorter = std::min(piece.width(), piece.height());
    const int longer = std::max(piece.width(), piece.height());
    if (!in_picture_[i] && longer >= kShortestLetter * text_height_ &&
        longer <= kWidestLetters * text_height_ && shorter <= kTallestLetter * text_height_) {
      boxes.push_back(piece.box);
    }
  }
  return boxes;
}

std::vector<Rect> Marks::dots() const {
  std::vector<Rect> boxes;
  for (std::size_t i = 0; i < in_picture_.size(); ++i) {
    const Component& piece = components_.all()[i];
    if (!in_picture_[i] && std::max(piece.width(), piece.height()) < kTallestComma * text_height_ &&
        static_cast<double>(piece.area) > kSmallestDotArea * text_height_ * text_height_) {
      boxes.push_back(piece.box);
    }
  }
  return boxes;
}

std::vector<bool> Marks::find_dust(const ImageView& ruled) const {
  const Layout& page = bits_.view.layout;
  const int height = likely_text_height();
  const std::vector<Component>& pieces = components_.all();
  LetterGrid letters(page, height);
  std::vector<std::size_t> dots;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (in_picture_[i]) continue;
    if (std::max(pieces[i].width(), pieces[i].height()) <= kLargestDot * height) {
      dots.push_back(i);
    } else if (pieces[i].width() <= 2 * kWidestLetters * height &&
               pieces[i].height() <= 2 * kTallestLetter * height) {
      letters.add(pieces[i].box);
    }
  }

  constexpr int kTiles = 8;  // a side
  std::array<int, kTiles * kTiles> strays_in_tile{};
  std::vector<std::int64_t> stray_areas;
  std::vector<bool> doomed(pieces.size());
  for (const std::size_t i : dots) {
    const Rect& box = pieces[i].box;
    doomed[i] = std::ranges::none_of(letters.around(box), [&](const Rect& letter) {
      return sits_above(box, letter, height) || sits_beside(box, letter, height);
    });
    if (!doomed[i]) continue;
    stray_areas.push_back(pieces[i].area);
    ++strays_in_tile[std::int64_t{box.y.begin} * kTiles / page.height * kTiles +
                     std::int64_t{box.x.begin} * kTiles / page.width];
  }
  // Dotted leaders and tints are in some tiles; dust is in nearly all.
  const auto dusty = std::ranges::count_if(strays_in_tile, [](int strays) { return strays >= 2; });
  if (4 * dusty < 3 * kTiles * kTiles) return {};

  // The strays show how large the dust is. What is larger than nearly all of them is no dust.
  const auto largest = stray_areas.begin() + std::ssize(stray_areas) * 99 / 100;
  std::ranges::nth_element(stray_areas, largest);
  for (const std::size_t i : dots) {
    doomed[i] =
        doomed[i] || (pieces[i].area <= *largest &&
                      is_too_small(pieces[i], letters.around(pieces[i].box), height, ruled));
  }
  return doomed;
}

}  // namespace pixwind::ops
