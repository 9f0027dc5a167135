#pragma once

#include <optional>
#include <vector>

#include "ops/scans/ink.h"
#include "ops/scans/shape/page_map.h"
#include "plan/evaluator.h"

/// Finding where the sheet ends, on a scanner's bed or in a photograph.
namespace pixwind::ops {

/// A convex polygon. Its corners run clockwise.
struct Outline {
  /// The smallest that holds these places.
  static Outline around(std::vector<Spot> spots);

  double area() const;
  bool contains(Spot spot) const;

  /// The pixels of a page that lie outside it.
  Ink outside(const Layout& page) const;

  std::vector<Spot> corners;
};

/// The pixels between the samples that outlines are found on. They are that precise.
int outline_step(const Layout& page);

/// Shares of the paper's level. The shadow of a hand leaves a third of the light, or more.
constexpr double kLightestBorder = 0.25;
constexpr double kLightestBookEdge = 0.7;

/// What is not dark border, on a held page of 8-bit gray or of bits; nothing if it has no border.
/// Since the outline is convex, dark shapes that reach into the page stay inside it.
std::optional<Outline> inside_of_borders(const plan::NodePtr& gray, double lightest,
                                         plan::Evaluator& evaluator);

/// The light quadrilaterals of a held 8-bit picture that could be a photographed sheet, the
/// smallest first. Their corners start at the top left. One that lies square in the picture, or
/// undistorted on black, was scanned and is not among them.
std::vector<Outline> possible_sheets(const plan::NodePtr& picture, plan::Evaluator& evaluator);

/// Shows a photographed sheet from straight above, with its true proportions.
PageMap rectifying_map(const Outline& sheet, Size photograph);

}  // namespace pixwind::ops
