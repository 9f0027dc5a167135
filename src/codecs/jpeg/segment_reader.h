#pragma once

#include <map>
#include "codecs/decoder.h"

namespace pixwind::codecs {

/// A gatherer of the metadata in a JPEG's APPn and COM segments, some of which comes in pieces.
class JpegSegmentReader {
 public:
  /// Both must outlive the reader.
  JpegSegmentReader(const ReadContext& input, Page& page)
      : input_(input), page_(page), metadata_(page.info.metadata) {}

  /// `segment` is what follows the marker and the length.
  void take(int marker, ByteSpan segment);

  /// Joins the pieces, once the header has been read.
  void finish();

 private:
  void take_picture_list(ByteSpan directory);
  void join_icc();
  void join_xmp();

  const ReadContext& input_;
  Page& page_;
  Metadata& metadata_;
  std::int64_t bytes_ = 0;
  std::map<int, Bytes> icc_pieces_;                                   // by their numbers
  std::map<std::string, std::map<std::uint64_t, Bytes>> xmp_pieces_;  // by GUID and offset
  Bytes photoshop_;
  std::map<int, int> other_counts_;  // by marker
};

}  // namespace pixwind::codecs
