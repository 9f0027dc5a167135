#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

/// What a page's content stream paints, as far as it tells a scan from other pages.
namespace pixwind::codecs {

/// PDF's [a b c d e f]: x becomes a·x + c·y + e, and y becomes b·x + d·y + f.
using PdfMatrix = std::array<double, 6>;

constexpr PdfMatrix kIdentityMatrix{1, 0, 0, 1, 0, 0};

/// The map that does `first` and then `second`.
PdfMatrix chained(const PdfMatrix& first, const PdfMatrix& second);

struct PdfPaintState {
  PdfMatrix matrix = kIdentityMatrix;
  bool hides_text = false;  ///< As the text that OCR lays over a scan is hidden.
};

struct PdfPainter {
  /// Is told of a path, a shading or text that shows.
  std::function<void()> mark;

  /// Is told of a picture or a form, by its name in the resources.
  std::function<void(const std::string& name, const PdfPaintState&)> object;
};

/// Returns false if the stream has something that this cannot follow.
bool follow_pdf_content(std::string_view content, PdfPaintState state, const PdfPainter& painter);

}  // namespace pixwind::codecs
