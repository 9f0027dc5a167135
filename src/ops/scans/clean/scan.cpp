#include "ops/scans/clean/scan.h"

#include <algorithm>
#include <utility>

#include "core/bits.h"
#include "ops/geometry/framing.h"
#include "ops/job/channels.h"
#include "ops/scans/bilevel.h"
#include "ops/scans/grid.h"
#include "ops/scans/shape/outline.h"

namespace pixwind::ops {
namespace {

plan::NodePtr side_by_side(const plan::NodePtr& left, const plan::NodePtr& right,
                           const Colour& paper) {
  const int seam = left->layout.width;
  const Size size{seam + right->layout.width, std::max(left->layout.height, right->layout.height)};
  const auto placed = [&](const plan::NodePtr& half, int x) {
    const plan::NodePtr tall =
        window(half, {.width = half->layout.width, .height = size.height}, paper);
    return window(tall, {.width = size.width, .height = size.height, .x = -x}, kWhiteColour);
  };
  const plan::NodePtr both =
      plan::point({placed(left, 0), placed(right, seam)}, [](std::span<const plan::Pixel> in) {
        plan::Pixel darker;
        for (std::size_t c = 0; c < in[0].size(); ++c) darker.push_back(min(in[0][c], in[1][c]));
        return darker;
      });
  return plan::levels_as(both, left->layout.type);
}

}  // namespace

Scan::Scan(Layers source, int dpi, plan::Evaluator& evaluator)
    : evaluator_(&evaluator), dpi_(dpi), source_(std::move(source)) {}

Scan Scan::joined(Scan& left, Scan& right) {
  const Colour paper = left.paper_colour();
  const plan::NodePtr page = side_by_side(left.view(), right.view(), paper);
  Scan both({page}, left.dpi(), left.evaluator());
  if (page->layout.channels == 3)
    both.source_ = {plan::levels_as(with_channels(page, 1), SampleType::U8), page};
  both.contrast_ = left.contrast_;
  both.paper_colour_ = paper;
  both.levelled_source_ =
      left.evaluator().compute(side_by_side(left.levelled(), right.levelled(), kWhiteColour));
  std::vector<Rect> photographs = left.photographs();
  const int seam = left.size().width;
  for (const Rect& box : right.photographs())
    photographs.push_back({{box.x.begin + seam, box.x.end + seam}, box.y});
  both.known_.photographs = photographs;
  return both;
}

Scan Scan::part(const Rect& area) {
  Scan cut = *this;
  cut.transform(crop_map(area));
  // Turning the part must not bring in what lies beside it, so it is bounded in the source too.
  Rect bounds;
  for (const int x : {0, area.x.size()}) {
    for (const int y : {0, area.y.size()}) {
      const Spot corner = cut.map_->source({1.0 * x, 1.0 * y});
      const auto column = static_cast<int>(corner.x);
      const auto row = static_cast<int>(corner.y);
      bounds = hull(bounds, {{column, column + 1}, {row, row + 1}});
    }
  }
  cut.clip_ = common_part(bounds, whole_of(source_.gray->layout));
  return cut;
}

const Contrast& Scan::contrast() {
  if (!contrast_)
    contrast_ = std::make_shared<const Contrast>(source_.gray, dpi_, covered_, *evaluator_);
  return *contrast_;
}

const Colour& Scan::paper_colour(const Ink* outside) {
  if (is_bilevel()) return kWhiteColour;
  if (paper_colour_ && outside == nullptr) return *paper_colour_;
  const int step = 2 * outline_step(source_.gray->layout);
  const Band samples =
      evaluator_->fetch(every_nth(source_.colour ? source_.colour : source_.gray, step), {});
  const Band inside =
      outside != nullptr ? evaluator_->fetch(every_nth(outside->bits, step), {}) : Band();
  const Layout& grid = samples.view.layout;
  std::array<double, 3> levels{};
  for (int c = 0; c < 3; ++c) {
    Histogram counts{};
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        if (outside != nullptr && !is_white(inside.view.row(y), x)) continue;
        ++counts[level_at(samples.view, x * grid.channels + c % grid.channels, y)];
      }
    }
    levels[c] = quantile(counts, 0.7);  // ink and shadows are the darker part
  }
  return paper_colour_.emplace(Colour{levels[0], levels[1], levels[2]});
}

void Scan::replace(Layers source) {
  source_ = std::move(source);
  contrast_.reset();
  paper_colour_.reset();
  levelled_source_.reset();
  known_ = {};
}

void Scan::retone(Layers source, const Colour& paper) {
  levelled_source();
  source_ = std::move(source);
  paper_colour_ = paper;
}

void Scan::cover(const Ink& part) {
  const Colour paper = paper_colour(&part);
  const auto covered = [&](const plan::NodePtr& layer) {
    return layer ? evaluator_->compute(painted(layer, part, paper)) : nullptr;
  };
  replace({covered(source_.gray), covered(source_.colour)});
  paper_colour_ = paper;
  const int side = 2 * std::max(dpi_, 300) / 50 + 1;  // the paper's level is known to about that
  const Ink seams = part.dilated(side, side);
  covered_ = Ink{evaluator_->compute((covered_ ? *covered_ | seams : seams).bits)};
}

plan::NodePtr Scan::without_seams(const plan::NodePtr& picture, double paper) const {
  return covered_ ? painted(picture, *covered_, {paper, paper, paper}) : picture;
}

void Scan::transform(const PageMap& change, int enlargement) {
  paper_colour();
  levelled_source();
  map_ = map_ ? map_->then(change) : change;
  enlargement_ *= enlargement;
  known_ = {};
}

Size Scan::size() const {
  return map_ ? map_->size : Size{source_.gray->layout.width, source_.gray->layout.height};
}

plan::NodePtr Scan::viewed(const plan::NodePtr& source, const Colour& outside) const {
  if (!map_) return source;
  const std::array<float, 4> fill = outside.samples(source->layout);
  if (!clip_) return mapped(evaluator_->compute(source), *map_, fill);
  const PageMap uncrop{PageMap::Kind::Copy, {}, [clip = *clip_](Spot spot) {
                         return Spot{spot.x - clip.x.begin, spot.y - clip.y.begin};
                       }};
  return mapped(evaluator_->compute(mapped(source, crop_map(*clip_), fill)), uncrop.then(*map_),
                fill);
}

plan::NodePtr Scan::view() {
  if (is_bilevel()) return levelled();
  const plan::NodePtr& layer = source_.colour ? source_.colour : source_.gray;
  return map_ ? viewed(layer, paper_colour()) : layer;
}

const plan::NodePtr& Scan::levelled_source() {
  if (!levelled_source_) {
    levelled_source_ = evaluator_->compute(
        is_bilevel() ? source_.gray
                     : contrast().stretched(contrast().soft(), Contrast::kLevelledInk));
  }
  return levelled_source_;
}

const plan::NodePtr& Scan::levelled() {
  if (!known_.levelled)
    known_.levelled = evaluator_->compute(viewed(levelled_source(), kWhiteColour));
  return known_.levelled;
}

const plan::NodePtr& Scan::bits() {
  if (!known_.bits) {
    known_.bits =
        is_bilevel() ? levelled() : evaluator_->compute(white_above(levelled(), kLightestInk));
  }
  return known_.bits;
}

const std::vector<Rect>& Scan::photographs() {
  if (known_.photographs) return *known_.photographs;
  if (is_bilevel() || contrast().paper().pictures().empty()) return known_.photographs.emplace();
  if (!map_) return known_.photographs.emplace(contrast().paper().pictures());
  const plan::NodePtr mask =
      viewed(Ink::of_areas(contrast().paper().pictures(), source_.gray->layout).bits, kWhiteColour);
  std::vector<Rect>& boxes = known_.photographs.emplace();
  for (const Components parts(evaluator_->fetch(mask, {}).view);
       const Component& part : parts.all()) {
    boxes.push_back(part.box);
  }
  return boxes;
}

const std::vector<Rect>& Scan::pictures() {
  if (!known_.pictures) {
    std::vector<Rect> found = find_halftones(bits(), dpi(), *evaluator_);
    found.insert(found.end(), photographs().begin(), photographs().end());
    known_.pictures = std::move(found);
  }
  return *known_.pictures;
}

const Marks& Scan::marks() {
  if (!known_.marks) {
    known_.marks = std::make_shared<const Marks>(
        evaluator_->fetch(bits(), "connected components, lines of text and the skew"), pictures(),
        dpi());
  }
  return *known_.marks;
}

const TextLines& Scan::lines() {
  if (!known_.lines)
    known_.lines = std::make_shared<const TextLines>(marks().letters(), marks().text_height());
  return *known_.lines;
}

std::vector<Rect> Scan::content() {
  const int height = marks().likely_text_height();
  std::vector<Rect> boxes = pictures();
  for (const TextLine& line : lines().all()) boxes.insert(boxes.end(), line.begin(), line.end());
  // Other marks at the very edge are the rim of the sheet, or what lies around it.
  const Rect inner =
      grown({{0, size().width}, {0, size().height}}, -std::min(size().width, size().height) / 50);
  for (const Component& piece : marks().pieces().all()) {
    const bool is_inner = common_part(piece.box, inner).area() == piece.box.area();
    if (is_inner && 2 * std::max(piece.width(), piece.height()) >= height)
      boxes.push_back(piece.box);
  }
  for (Rect& box : boxes) box = grown(box, height / 2);
  return boxes;
}

}  // namespace pixwind::ops
