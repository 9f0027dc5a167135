#pragma once

#include "codecs/format.h"

/// Raw samples: rows without a header, each of whole bytes, which `-size` and `-depth` describe.
namespace pixwind::codecs {

extern const Format kGrayFormat;
extern const Format kRgbFormat;
extern const Format kRgbaFormat;
extern const Format kBgrFormat;
extern const Format kBgraFormat;
extern const Format kMonoFormat;

/// How the samples of such a file are stored, as in ImageMagick.
struct RawCoding {
  /// `depth` is that of `-depth`, or the picture's.
  RawCoding(FileFormat format, int depth, const FileSettings& settings);

  /// Of the picture in memory.
  Layout layout(int width, int height) const;

  std::int64_t row_bytes(int width) const {
    return (std::int64_t{width} * channels * bits + 7) / 8;
  }

  /// Between a row of the file and one of the picture, which has layout().
  void unpack(Bytes& stored, int width, std::byte* to) const;
  void pack(const std::byte* from, int width, Bytes& stored) const;

  int channels;
  int bits;
  bool blue_first;
  bool low_bit_first;  ///< `mono:` starts at a byte's lowest bit, and its 1 is black unless
                       ///< big-endian.
  bool floats;         ///< At 32 bits, with `-define quantum:format=floating-point`.
  Endian endian;
};

}  // namespace pixwind::codecs
