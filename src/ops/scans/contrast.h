#pragma once

#include "ops/scans/paper.h"

namespace pixwind::ops {

/// How far the ink lies below the paper all over a gray page, and the curve that makes the paper
/// white and the ink black. *Depth* is that distance, in levels of the evened page.
class Contrast {
 public:
  /// A level for the usual ink that leaves room to tell darker ink from it.
  static constexpr int kLevelledInk = 90;

  /// Of a held 8-bit gray page. What `unseen` marks is no part of the sheet, and becomes white.
  Contrast(const plan::NodePtr& gray, int dpi, const std::optional<Ink>& unseen,
           plan::Evaluator& evaluator);

  const Paper& paper() const { return paper_; }

  /// The page divided by its paper, and blurred enough to take off its grain; held.
  const plan::NodePtr& soft() const { return soft_; }

  /// The share of the light that the middle of a usual stroke takes; 0 if there is no ink.
  double ink_strength() const { return has_ink_ ? 1.0 * depth_ / white_ : 0; }

  /// The share of the writing that is much paler than the rest.
  double pale_share() const { return pale_share_; }

  /// Applies the curve to soft(), or to another gray picture that the paper evened. The middle of
  /// a usual stroke gets `ink_level`. What has up to the share `faded_out` of its depth becomes
  /// white. Photographs keep their tones.
  plan::NodePtr stretched(const plan::NodePtr& evened, int ink_level = 0,
                          double faded_out = 0) const;

 private:
  void measure_levels(plan::Evaluator& evaluator);
  void find_pale_writing(plan::Evaluator& evaluator);

  Paper paper_;
  plan::NodePtr soft_;
  int white_ = 0;  // the evened paper's median
  int grain_ = 0;  // how far it strays from that
  int depth_ = 0;
  bool has_ink_ = false;
  double pale_share_ = 0;
  int cell_px_;
  Band depths_;  // around the first pixel of each cell
};

}  // namespace pixwind::ops
