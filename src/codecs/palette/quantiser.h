#pragma once

#include "codecs/palette/colours.h"
#include "codecs/palette/numbering.h"

namespace pixwind::codecs {

/// Some pixels, by their number and the sums of their premultiplied channels.
struct ColourCluster {
  std::int64_t count = 0;
  std::array<std::int64_t, 4> sums{};

  void add(const ColourCluster& other) {
    count += other.count;
    for (int c = 0; c < 4; ++c) sums[c] += other.sums[c];
  }
};

/// Chooses a palette for one picture or several. It cuts the colours into boxes where that lessens
/// the squared error most, and then moves the boxes' means by a few rounds of k-means.
class Quantiser {
 public:
  Quantiser();

  /// Counts the picture's colours. Memory does not grow with the pictures.
  void add(const ImageView& picture);

  /// Whether the pictures so far have no more colours than that.
  bool has_at_most(int colours) const {
    return dropped_bits_ == 0 && std::ssize(samples_) <= colours;
  }

  /// At most `most` colours, and exactly the pictures' own if they have no more. Wholly transparent
  /// pixels count as one colour.
  std::vector<Rgba> palette(int most) const;

 private:
  void count(Rgba colour, const ColourCluster& pixels);
  void coarsen();

  /// Colours that differ only in their lowest bits share a cell of the histogram.
  int dropped_bits_ = 0;
  KeyNumbering numbering_;
  std::vector<ColourCluster> cells_;
  std::vector<Rgba> samples_;  // a colour of each cell
};

}  // namespace pixwind::codecs
