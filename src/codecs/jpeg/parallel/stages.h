#pragma once

#include "codecs/jpeg/common.h"

/// Two stages of a libjpeg decompressor that has started, which its public functions do not offer
/// on their own. libjpeg declares them in jpegint.h, which most installations lack. So only their
/// first two members are declared here: every libjpeg-turbo has those in the same place, and adds
/// new ones after them. tests/codecs/jpeg_rows_test.cpp fails with a library that does not.
namespace pixwind::codecs {

struct JpegIdctStage {
  /// Dequantises and transforms one block, into `rows` from `column` on.
  using Transform = void (*)(j_decompress_ptr file, jpeg_component_info* component, JCOEF* block,
                             JSAMPARRAY rows, JDIMENSION column);

  static const JpegIdctStage& of(const jpeg_decompress_struct& file) {
    return *reinterpret_cast<const JpegIdctStage*>(file.idct);
  }

  void (*rewind)(j_decompress_ptr file);
  Transform for_component[MAX_COMPONENTS];
};

struct JpegUpsamplingStage {
  static const JpegUpsamplingStage& of(const jpeg_decompress_struct& file) {
    return *reinterpret_cast<const JpegUpsamplingStage*>(file.upsample);
  }

  void (*rewind)(j_decompress_ptr file);

  /// Enlarges groups of rows from `planes` and converts their colours into `rows`. It adds what it
  /// has taken and given to the two counts.
  void (*run)(j_decompress_ptr file, JSAMPARRAY* planes, JDIMENSION* groups_done, JDIMENSION groups,
              JSAMPARRAY rows, JDIMENSION* rows_done, JDIMENSION most_rows);
};

}  // namespace pixwind::codecs
