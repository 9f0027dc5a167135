#pragma once

#include <vector>

#include "backends/backend.h"

namespace pixwind::exec {

/// `rows`, or as many more as keep neighbouring bands from sharing much work or input.
int economical_rows(const plan::Segment& segment, int rows);

/// The height of the bands in which to compute a segment. `streamed` says that a decoder or an
/// encoder works beside it.
int choose_band_rows(const plan::Segment& segment, const BandSizes& sizes, bool streamed);

/// Turns a stream of rows into the overlapping bands that a segment reads from it.
class BandReader {
 public:
  /// `needs` has the pixels that each band reads, in any order: rows are kept while a later band
  /// still needs them. Pixels that no band needs may be unset.
  BandReader(RowSource& stream, const std::vector<Rect>& needs);

  /// The height of the tallest band.
  int most_rows() const;

  /// The last band reads the stream to its end, so that a damaged file never goes unnoticed.
  Band next();

 private:
  void skip_to(int row);

  RowSource& stream_;
  Rect used_;
  std::vector<Span> windows_;
  std::size_t next_window_ = 0;
  int next_row_ = 0;
  Band previous_;
};

}  // namespace pixwind::exec
