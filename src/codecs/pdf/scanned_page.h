#pragma once

#include "codecs/pdf/document.h"

namespace pixwind::codecs {

/// The part of a page that is shown.
struct PdfPageBox {
  double left = 0;  ///< These four in the page's own units, before it is turned.
  double bottom = 0;
  double width = 0;
  double height = 0;
  int quarter_turns = 0;  ///< Clockwise.
  double unit = 1;        ///< In points.
};

/// The one picture that a page shows, with its own pixels, and the way up that the page gives it.
/// Nothing if the page shows anything else. `index` counts from 0.
std::optional<Page> scanned_page(const std::shared_ptr<const OpenableInput>& file,
                                 const PdfDocument::Object& page, int index, const PdfPageBox& box);

}  // namespace pixwind::codecs
