#pragma once

#include <algorithm>
#include <cstdio>  // jpeglib.h needs FILE
#include <string_view>

#include <jpeglib.h>

#include "codecs/common/trap.h"
#include "jpeg/huffman.h"

// Other libraries of that name upsample otherwise, and so give other pixels than a device does.
#ifndef LIBJPEG_TURBO_VERSION
#error "pixwind needs libjpeg-turbo or mozjpeg, and this jpeglib.h is another library's"
#endif

/// What the JPEG reader and writer share.
namespace pixwind::codecs {

/// The labels at the start of APP1, APP2 and APP13 segments.
constexpr std::string_view kJpegExifLabel{"Exif\0\0", 6};
constexpr std::string_view kJpegXmpLabel{"http://ns.adobe.com/xap/1.0/\0", 29};
constexpr std::string_view kJpegExtendedXmpLabel{"http://ns.adobe.com/xmp/extension/\0", 35};
constexpr std::string_view kJpegPhotoshopLabel{"Photoshop 3.0\0", 14};
constexpr std::string_view kJpegIccLabel{"ICC_PROFILE\0", 12};

inline jpeg::HuffmanTable huffman_table_of(const JHUFF_TBL& table) {
  jpeg::HuffmanTable plain;
  std::copy_n(table.bits + 1, plain.counts.size(), plain.counts.begin());
  std::copy_n(table.huffval, plain.symbols.size(), plain.symbols.begin());
  return plain;
}

/// The samples along one side of a component's block, once that is transformed.
inline int transformed_side(const jpeg_component_info& component) {
#if JPEG_LIB_VERSION >= 70
  return component.DCT_h_scaled_size;
#else
  return component.DCT_scaled_size;
#endif
}

/// Owns a libjpeg compressor or decompressor. Its errors end trap.run(), and it prints nothing.
template <class Struct>
struct JpegHandle : Struct {
  JpegHandle() : Struct{} {
    this->err = jpeg_std_error(&errors);
    errors.error_exit = [](j_common_ptr common) {
      char message[JMSG_LENGTH_MAX];
      common->err->format_message(common, message);
      static_cast<JpegHandle*>(reinterpret_cast<Struct*>(common))->trap.escape(message);
    };
    // Keeps the first warning: libjpeg calls this for no other.
    errors.output_message = [](j_common_ptr common) {
      auto* self = static_cast<JpegHandle*>(reinterpret_cast<Struct*>(common));
      common->err->format_message(common, self->warning);
    };
  }
  JpegHandle(const JpegHandle&) = delete;
  JpegHandle& operator=(const JpegHandle&) = delete;
  ~JpegHandle() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<Struct*>(this))); }

  jpeg_error_mgr errors{};
  Trap trap;
  char warning[JMSG_LENGTH_MAX] = "";
};

}  // namespace pixwind::codecs
