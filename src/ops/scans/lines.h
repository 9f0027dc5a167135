#pragma once

#include "ops/scans/ink.h"

namespace pixwind::ops {

/// The steps of Tesseract's line finder.
struct LineMasks {
  LineMasks(const Ink& page, int dpi);

  Ink closed;
  Ink hollow;  ///< `closed` without its solid areas.
  Ink horizontal;
  Ink vertical;
};

/// The ruled lines of a straight page.
struct Rules {
  Rules(const Ink& page, int resolution);

  /// `page` without them, but with the letters that cross or touch them whole.
  Ink taken_from(const Ink& page) const;

  int dpi;
  Ink horizontal;
  Ink vertical;
};

}  // namespace pixwind::ops
