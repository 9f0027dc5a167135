#pragma once

#include <memory>
#include <optional>

#include "ops/arguments/colour_spec.h"
#include "ops/scans/contrast.h"
#include "ops/scans/ink.h"
#include "ops/scans/marks.h"
#include "ops/scans/shape/page_map.h"
#include "ops/scans/text_lines.h"

namespace pixwind::ops {

/// The versions of a page's pixels. All have one size.
struct Layers {
  plan::NodePtr gray;    ///< 8 bits, or packed bits for a bilevel page.
  plan::NodePtr colour;  ///< 8-bit RGB, or null.
};

/// A page while it is being cleaned. What is known about it is worked out when it is first asked
/// for, and forgotten when the page changes. A copy is cheap, so a step can be tried on one.
///
/// Tones are changed on the *source*, whose pixels lie where they were scanned. Changes of geometry
/// only add to a map, through which the *view* is resampled from the source, once.
class Scan {
 public:
  /// In levelled(), ink is at or below this: a little less than half way to the usual ink.
  static constexpr int kLightestInk = 177;

  /// The layers are held.
  Scan(Layers source, int dpi, plan::Evaluator& evaluator);

  /// Two views side by side, as one page.
  static Scan joined(Scan& left, Scan& right);

  /// A rectangle of the view, as a page of its own.
  Scan part(const Rect& area);

  plan::Evaluator& evaluator() const { return *evaluator_; }
  bool is_bilevel() const { return source_.gray->layout.type == SampleType::Bit; }

  const Layers& source() const { return source_; }

  /// Of the source, unless that is bilevel.
  const Contrast& contrast();

  /// The colour of the source's paper, apart from what `outside` covers.
  const Colour& paper_colour(const Ink* outside = nullptr);

  /// Replaces the source by another page.
  void replace(Layers source);

  /// Gives the source new tones, which show the same ink on paper of that colour.
  void retone(Layers source, const Colour& paper);

  /// Lays blank paper over a part of the source.
  void cover(const Ink& part);

  /// The source without the seams that evening the light leaves around what was covered.
  plan::NodePtr without_seams(const plan::NodePtr& picture, double paper) const;

  /// Changes the view's geometry. `enlargement` is how many times as large its letters become.
  void transform(const PageMap& change, int enlargement = 1);

  Size size() const;
  int dpi() const { return dpi_ * enlargement_; }

  /// The page as it now looks, in colour if it has that. Its pixels have not been computed yet.
  plan::NodePtr view();

  /// The view with white paper and ink of Contrast::kLevelledInk, a little blurred; held.
  /// It is for finding things in.
  const plan::NodePtr& levelled();

  /// The ink of the view; held.
  const plan::NodePtr& bits();

  const std::vector<Rect>& photographs();

  /// Those, and halftones.
  const std::vector<Rect>& pictures();

  const Marks& marks();
  const TextLines& lines();

  /// The boxes of all that a change of geometry must keep on the page.
  std::vector<Rect> content();

 private:
  /// What is known of the view.
  struct Known {
    plan::NodePtr levelled;
    plan::NodePtr bits;
    std::optional<std::vector<Rect>> photographs;
    std::optional<std::vector<Rect>> pictures;
    std::shared_ptr<const Marks> marks;
    std::shared_ptr<const TextLines> lines;
  };

  const plan::NodePtr& levelled_source();
  plan::NodePtr viewed(const plan::NodePtr& source, const Colour& outside) const;

  plan::Evaluator* evaluator_;
  int dpi_;  // of the source
  Layers source_;
  std::optional<Ink> covered_;  // with its seams
  std::optional<Rect> clip_;    // the part of the source that the view may show

  // What is known of the source.
  std::shared_ptr<const Contrast> contrast_;
  std::optional<Colour> paper_colour_;
  plan::NodePtr levelled_source_;

  std::optional<PageMap> map_;
  int enlargement_ = 1;
  Known known_;
};

}  // namespace pixwind::ops
