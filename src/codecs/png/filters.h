#pragma once

#include <cstddef>
#include <cstdint>

namespace pixwind::codecs {

/// In the order of PNG's numbers.
enum class PngFilter : std::uint8_t { None, Sub, Up, Average, Paeth };

/// The functions below work on whole vectors: they may touch this many bytes past any row's end.
constexpr std::size_t kPngRowSlack = 16;

/// A row of a PNG as it is packed, and the one above it, unfiltered (zeros for the first).
struct PngRow {
  const std::uint8_t* bytes;
  const std::uint8_t* above;
  std::size_t size;
  std::size_t pixel_bytes;
};

/// Writes the row less the filter's prediction of it.
void apply_png_filter(PngFilter filter, const PngRow& row, std::uint8_t* to);

/// Rows as a PNG has them before compression: each is the number of a filter, and `size` bytes.
struct FilteredPngRows {
  const std::uint8_t* bytes;
  int count;
  std::size_t size;
  std::size_t pixel_bytes;
};

/// Writes the rows plus their predictions, each with slack of its own, `stride` bytes apart. The
/// row before `to` is the one above them. False if a filter is unknown.
bool undo_png_filters(const FilteredPngRows& rows, std::uint8_t* to, std::size_t stride);

/// The filter that leaves the least. It tries each in `scratch`, which has the row's size.
PngFilter choose_png_filter(const PngRow& row, std::uint8_t* scratch);

}  // namespace pixwind::codecs
