#pragma once

#include "ops/job/job.h"

namespace pixwind::ops {

/// A bevelled frame around each cell of a contact sheet.
struct CellFrame {
  int width = 0;
  int height = 0;
  int outer_bevel = 0;
  int inner_bevel = 0;
};

/// How pictures are arranged on a contact sheet.
struct SheetPlan {
  int columns = 1;
  int rows = 1;
  std::optional<Size> cell;  ///< Without one, each picture takes only its own width.
  Size margin;               ///< On each side of a cell.
  int border = 0;
  std::optional<CellFrame> frame;
  bool has_shadows = false;
  std::string title;
  std::optional<Picture> texture;  ///< Held.
};

/// One sheet, of no more pictures than the grid holds. Their labels are written under them.
Picture make_sheet(std::span<const Picture> pictures, const SheetPlan& plan,
                   const Settings& settings, const Job& job);

}  // namespace pixwind::ops
