#pragma once

#include <jxl/decode.h>
#include <jxl/encode.h>

#include "codecs/common/loaded_library.h"
#include "pixwind/view.h"

namespace pixwind::codecs {

struct JxlLibrary : LoadedLibrary {
  JxlLibrary() : LoadedLibrary("libjxl") {}

  PIXWIND_LOADED(JxlDecoderVersion);
  PIXWIND_LOADED(JxlDecoderCreate);
  PIXWIND_LOADED(JxlDecoderDestroy);
  PIXWIND_LOADED(JxlDecoderSubscribeEvents);
  PIXWIND_LOADED(JxlDecoderSetParallelRunner);
  PIXWIND_LOADED(JxlDecoderSetInput);
  PIXWIND_LOADED(JxlDecoderCloseInput);
  PIXWIND_LOADED(JxlDecoderProcessInput);
  PIXWIND_LOADED(JxlDecoderGetBasicInfo);
  PIXWIND_LOADED(JxlDecoderGetFrameHeader);
  PIXWIND_LOADED(JxlDecoderGetColorAsEncodedProfile);
  PIXWIND_LOADED(JxlDecoderSetPreferredColorProfile);
  PIXWIND_LOADED(JxlDecoderGetICCProfileSize);
  PIXWIND_LOADED(JxlDecoderGetColorAsICCProfile);
  PIXWIND_LOADED(JxlDecoderSetDecompressBoxes);
  PIXWIND_LOADED(JxlDecoderSetUnpremultiplyAlpha);
  PIXWIND_LOADED(JxlDecoderGetBoxType);
  PIXWIND_LOADED(JxlDecoderSetBoxBuffer);
  PIXWIND_LOADED(JxlDecoderReleaseBoxBuffer);
  PIXWIND_LOADED(JxlDecoderSkipFrames);
  PIXWIND_LOADED(JxlDecoderSetImageOutBuffer);
  PIXWIND_LOADED(JxlEncoderCreate);
  PIXWIND_LOADED(JxlEncoderDestroy);
  PIXWIND_LOADED(JxlEncoderSetParallelRunner);
  PIXWIND_LOADED(JxlEncoderInitBasicInfo);
  PIXWIND_LOADED(JxlEncoderSetBasicInfo);
  PIXWIND_LOADED(JxlEncoderSetICCProfile);
  PIXWIND_LOADED(JxlEncoderSetColorEncoding);
  PIXWIND_LOADED(JxlColorEncodingSetToSRGB);
  PIXWIND_LOADED(JxlEncoderUseBoxes);
  PIXWIND_LOADED(JxlEncoderAddBox);
  PIXWIND_LOADED(JxlEncoderFrameSettingsCreate);
  PIXWIND_LOADED(JxlEncoderFrameSettingsSetOption);
  PIXWIND_LOADED(JxlEncoderSetFrameDistance);
  PIXWIND_LOADED(JxlEncoderSetFrameLossless);
  PIXWIND_LOADED(JxlEncoderAddImageFrame);
  PIXWIND_LOADED(JxlEncoderCloseInput);
  PIXWIND_LOADED(JxlEncoderProcessOutput);
};

/// Runs libjxl's tasks on pixwind's threads, whose number `threads` points to. It fails if the run
/// is cancelled, so whoever sees libjxl fail checks that first.
JxlParallelRetCode run_jxl_tasks(void* threads, void* tasks, JxlParallelRunInit start,
                                 JxlParallelRunFunction task, std::uint32_t first,
                                 std::uint32_t end) noexcept;

JxlPixelFormat jxl_pixel_format(const ImageView& pixels);

}  // namespace pixwind::codecs
