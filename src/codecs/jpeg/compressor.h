#pragma once

#include <functional>
#include <optional>

#include "codecs/common/bytes.h"
#include "codecs/encoder.h"
#include "codecs/jpeg/common.h"
#include "jpeg/encoding.h"

namespace pixwind::codecs {

/// How a picture is to be coded, by the settings and by the file that it came from.
struct JpegCoding {
  explicit JpegCoding(const WriteContext& to);

  int quality;
  Subsampling subsampling;
  J_DCT_METHOD method;
  std::optional<bool> fits_tables;  ///< `jpeg:optimize-coding`, if that is given.
  bool progressive;
};

/// A libjpeg compressor, which may make one file after another.
class JpegCompressor : private JpegHandle<jpeg_compress_struct> {
 public:
  JpegCompressor(const WriteContext& to, const JpegCoding& coding);

  const jpeg_compress_struct& settings() const { return *this; }

  /// Starts the destination's file, and writes all that comes before the first row's data.
  void start_file(int mcus_between_restarts);
  void write(const ImageView& rows);
  void finish();

  /// Puts into `bytes` the scan that these rows alone would have, with the standard Huffman tables.
  void code_alone(const ImageView& rows, Bytes& bytes);

  /// Writes the destination's whole file around a scan that was coded elsewhere. It is of no
  /// further use.
  void write_file(const jpeg::CodedScan& scan);

 private:
  static JpegCompressor& of(j_compress_ptr file) { return *static_cast<JpegCompressor*>(file); }

  template <class Calls>
  void call(const Calls& calls);
  void send();
  void rewind();

  const WriteContext& to_;
  jpeg_destination_mgr destination_{};
  jpeg_progress_mgr progress_{};
  Bytes buffer_;
  std::function<void(ByteSpan)> consumer_;
  std::vector<JSAMPROW> pointers_;
};

}  // namespace pixwind::codecs
