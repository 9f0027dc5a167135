#pragma once

#include "codecs/common/bytes.h"

namespace pixwind::codecs {

/// Appends `data` as deflate blocks (RFC 1951) of Huffman codes, with no repeats but runs of one
/// byte. That is the smallest form of most photographs. It is zlib's Z_RLE in a fifth of the time;
/// ISA-L and libdeflate have no such mode. `data` is not empty. The blocks end as those of
/// deflate_piece() do.
void deflate_runs(ByteSpan data, bool last, Bytes& to);

}  // namespace pixwind::codecs
