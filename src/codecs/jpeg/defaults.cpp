#include "codecs/jpeg/defaults.h"

#include <jerror.h>

// Only mozjpeg has this function. It can take libjpeg-turbo's place after pixwind is built, so
// without its header the function is declared here, as one that may be missing.
#ifndef JPEG_C_PARAM_SUPPORTED
enum J_INT_PARAM : unsigned { JINT_COMPRESS_PROFILE = 0xE9918625 };
enum { JCP_FASTEST = 0x2AEA5CB4 };
extern "C" [[gnu::weak]] void jpeg_c_set_int_param(j_compress_ptr file, J_INT_PARAM name,
                                                   int value);
#endif

namespace pixwind::codecs {

void set_plain_jpeg_defaults(jpeg_compress_struct& file) {
  jpeg_set_defaults(&file);
  if (file.scan_info == nullptr) return;
#ifndef JPEG_C_PARAM_SUPPORTED
  if (jpeg_c_set_int_param == nullptr) ERREXIT(&file, JERR_NOT_COMPILED);
#endif
  jpeg_c_set_int_param(&file, JINT_COMPRESS_PROFILE, JCP_FASTEST);
  jpeg_set_defaults(&file);
}

}  // namespace pixwind::codecs
