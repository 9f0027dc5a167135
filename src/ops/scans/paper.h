#pragma once

#include <optional>
#include <vector>

#include "ops/scans/ink.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

/// How bright the paper is all over a page, and where pictures cover it.
class Paper {
 public:
  /// What evened() makes of the paper.
  static constexpr int kEvenLevel = 220;

  /// Of a held 8-bit gray page. `dpi` sets the widest stroke that is told from the paper.
  /// What `unseen` marks is no part of the sheet, and takes the level of the nearest paper.
  Paper(const plan::NodePtr& gray, int dpi, plan::Evaluator& evaluator,
        const std::optional<Ink>& unseen = {});

  /// The level of the well-lit paper.
  int level() const { return level_; }

  /// The level of the darkest paper, as a share of that.
  double evenness() const { return evenness_; }

  /// Photographs, in pixels. The paper under them is taken from their sides.
  const std::vector<Rect>& pictures() const { return pictures_; }

  /// What evened() multiplies each pixel of the page by.
  plan::NodePtr gain(const Layout& page) const;

  /// The colours of a picture of the page's size, divided by the paper's brightness.
  plan::NodePtr evened(const plan::NodePtr& picture) const;

 private:
  std::uint8_t& at(int x, int y) const;
  void extend_over(const ImageView& unseen) const;
  bool is_written_on(const Rect& cells, const ImageView& rough, const ImageView& samples) const;
  bool varies_inside(const Rect& cells) const;
  Band find_rough_cells(plan::Evaluator& evaluator) const;
  std::vector<Rect> find_pictures(const ImageView& rough) const;
  int darkest_paper(const ImageView& rough) const;
  void paper_over(const Rect& cells) const;
  void paper_over_panels(plan::Evaluator& evaluator) const;

  int cell_px_;
  Band grid_;  // the paper's level at the first pixel of each cell
  int level_ = 0;
  double evenness_ = 1;
  std::vector<Rect> pictures_;
};

/// The areas of a page of packed bits that are too dense to be text, in pixels.
std::vector<Rect> find_halftones(const plan::NodePtr& held_bits, int dpi,
                                 plan::Evaluator& evaluator);

}  // namespace pixwind::ops
