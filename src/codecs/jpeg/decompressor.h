#pragma once

#include "codecs/decoder.h"
#include "codecs/jpeg/common.h"

namespace pixwind::codecs {

class JpegSegmentReader;

/// A decompressor that has read a file's header.
class JpegFile : public JpegHandle<jpeg_decompress_struct> {
 public:
  /// Metadata is gathered only if there is somewhere to put it.
  JpegFile(const ReadContext& input, JpegSegmentReader* segments);

  /// Runs calls to libjpeg, and throws if they fail.
  template <class Calls>
  void call(const Calls& calls) {
    if (!trap.run(calls)) refuse();
  }

  Layout layout() const;

  /// That of the next byte that libjpeg would read.
  std::int64_t position() const {
    return reader_.position() - (ended_ ? 0 : static_cast<std::int64_t>(source_.bytes_in_buffer));
  }

 private:
  static JpegFile& of(j_decompress_ptr file) { return *static_cast<JpegFile*>(file); }

  [[noreturn]] void refuse() const;
  boolean fill();
  void give_back();
  void skip(long bytes);
  void take_segment();

  const ReadContext& input_;
  io::Reader reader_;
  JpegSegmentReader* segments_;
  jpeg_source_mgr source_{};
  jpeg_progress_mgr progress_{};
  bool ended_ = false;
};

}  // namespace pixwind::codecs
