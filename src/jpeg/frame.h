#pragma once

#include <functional>

#include "jpeg/geometry.h"
#include "jpeg/huffman.h"
#include "pixwind/view.h"

namespace pixwind::jpeg {

/// The samples of one component after the IDCT, and how they are enlarged to the picture's size.
struct Plane {
  int block_side;  ///< The samples that a block becomes, each way.
  int width;       ///< Without the padding to whole blocks.
  int height;
  bool doubles_across;
  bool doubles_down;

  /// Whether doubling weighs the nearest sample 3 to 1 with the next, instead of repeating it.
  bool interpolates;
};

/// A sequential Huffman-coded JPEG of one scan, whose header has been read.
/// backends/reference/jpeg_decoder.cpp states its pixels, which are libjpeg's.
struct Frame {
  /// Positions in the scan are 32-bit numbers of bits.
  static constexpr std::int64_t kMostScanBytes = 1 << 28;

  Geometry geometry;
  std::array<Quantiser, kMostComponents> quantisers;
  std::array<ComponentTables, kMostComponents> tables;  ///< They are valid.
  int restart_interval = 0;                             ///< In MCUs; 0 for no restart markers.

  int scale_eighths = 8;  ///< The size to decode at, from 1 to 8.
  bool fancy_upsampling = true;

  /// From the start of the entropy-coded data to the end of the file.
  std::int64_t scan_bytes = 0;

  /// Copies those bytes. Throws Error if the file cannot be read.
  std::function<void(std::uint8_t* to)> read_scan;

  /// Of the decoded picture.
  Layout layout() const;
  Plane plane(int component) const;

  /// The MCUs between restart markers, or all of them.
  int interval_mcus() const { return restart_interval > 0 ? restart_interval : geometry.mcus(); }
  int intervals() const { return ceil_div(geometry.mcus(), interval_mcus()); }
};

}  // namespace pixwind::jpeg
