#pragma once

#include "codecs/jpeg/compressor.h"

namespace pixwind::codecs {

/// Encoders of a sequential JPEG that code pieces of the picture on several threads. Pieces are cut
/// by size, so the file does not depend on the number of threads.

/// Keeps every piece's symbols until the end, and then writes them with Huffman tables fitted to
/// them.
std::unique_ptr<RowSink> encode_jpeg_with_fitted_tables(const WriteContext& to,
                                                        const JpegCoding& coding);

/// Writes each piece at once, with the standard tables. Restart markers, which change no pixel, lie
/// between the pieces.
std::unique_ptr<RowSink> encode_jpeg_streaming(const WriteContext& to, const JpegCoding& coding);

}  // namespace pixwind::codecs
