#pragma once

#include <optional>
#include <span>

#include "codecs/jpeg/decompressor.h"
#include "codecs/jpeg/parallel/huffman.h"
#include "core/buffer.h"

namespace pixwind::codecs {

/// One pass of a progressive JPEG over the picture.
struct JpegScan {
  struct Component {
    int index;
    std::optional<JpegCodes> codes;  ///< DC coefficients are refined without any.
  };

  std::vector<Component> components;
  int first = 0;  ///< The zigzag positions that it covers: 0 alone, or others of one component.
  int last = 0;
  bool refines = false;  ///< It adds one bit to what scans before it gave.
  int low_bit = 0;
  int restart_interval = 0;
  std::vector<std::size_t> bounds;  ///< In bits: its start, each restart marker, and its end.

  bool is_dc() const { return first == 0; }
};

struct JpegScans {
  /// A block takes less than this, and that many bytes can be read after the last scan.
  static constexpr int kMostBlockBytes = 512;

  Buffer bytes;  ///< Of all of them, without stuffing and markers.
  std::vector<JpegScan> scans;
};

/// Reads the rest of a progressive file whose header `file` has read. Nothing unless its scans
/// come in a proper order, make every coefficient exact, and have only their tables between them.
std::optional<JpegScans> read_jpeg_scans(const ReadContext& input, const JpegFile& file);

}  // namespace pixwind::codecs
