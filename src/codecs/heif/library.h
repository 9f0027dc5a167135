#pragma once

#include <libheif/heif.h>

#include "codecs/common/loaded_library.h"
#include "pixwind/view.h"

namespace pixwind::codecs {

struct HeifLibrary : LoadedLibrary {
  HeifLibrary() : LoadedLibrary("libheif") {
    if (heif_init != nullptr) heif_init(nullptr);  // it loads the codecs that are plug-ins
  }

  PIXWIND_LOADED(heif_init);
  PIXWIND_LOADED(heif_context_alloc);
  PIXWIND_LOADED(heif_context_free);
  PIXWIND_LOADED(heif_context_read_from_memory_without_copy);
  PIXWIND_LOADED(heif_context_set_max_decoding_threads);
  PIXWIND_LOADED(heif_context_get_number_of_top_level_images);
  PIXWIND_LOADED(heif_context_get_list_of_top_level_image_IDs);
  PIXWIND_LOADED(heif_context_get_primary_image_ID);
  PIXWIND_LOADED(heif_context_get_image_handle);
  PIXWIND_LOADED(heif_image_handle_release);
  PIXWIND_LOADED(heif_image_handle_get_width);
  PIXWIND_LOADED(heif_image_handle_get_height);
  PIXWIND_LOADED(heif_image_handle_has_alpha_channel);
  PIXWIND_LOADED(heif_image_handle_is_premultiplied_alpha);
  PIXWIND_LOADED(heif_image_handle_get_luma_bits_per_pixel);
  PIXWIND_LOADED(heif_image_handle_has_depth_image);
  PIXWIND_LOADED(heif_image_handle_get_raw_color_profile_size);
  PIXWIND_LOADED(heif_image_handle_get_raw_color_profile);
  PIXWIND_LOADED(heif_image_handle_get_nclx_color_profile);
  PIXWIND_LOADED(heif_nclx_color_profile_alloc);
  PIXWIND_LOADED(heif_nclx_color_profile_free);
  PIXWIND_LOADED(heif_image_handle_get_number_of_metadata_blocks);
  PIXWIND_LOADED(heif_image_handle_get_list_of_metadata_block_IDs);
  PIXWIND_LOADED(heif_image_handle_get_metadata_type);
  PIXWIND_LOADED(heif_image_handle_get_metadata_content_type);
  PIXWIND_LOADED(heif_image_handle_get_metadata_size);
  PIXWIND_LOADED(heif_image_handle_get_metadata);
  PIXWIND_LOADED(heif_decode_image);
  PIXWIND_LOADED(heif_image_release);
  PIXWIND_LOADED(heif_image_get_width);
  PIXWIND_LOADED(heif_image_get_height);
  PIXWIND_LOADED(heif_image_get_bits_per_pixel_range);
  PIXWIND_LOADED(heif_image_get_plane);
  PIXWIND_LOADED(heif_image_create);
  PIXWIND_LOADED(heif_image_add_plane);
  PIXWIND_LOADED(heif_image_set_raw_color_profile);
  PIXWIND_LOADED(heif_image_set_nclx_color_profile);
  PIXWIND_LOADED(heif_context_get_encoder_for_format);
  PIXWIND_LOADED(heif_encoder_release);
  PIXWIND_LOADED(heif_encoder_set_lossy_quality);
  PIXWIND_LOADED(heif_encoder_set_lossless);
  PIXWIND_LOADED(heif_encoder_set_parameter);
  PIXWIND_LOADED(heif_encoding_options_alloc);
  PIXWIND_LOADED(heif_encoding_options_free);
  PIXWIND_LOADED(heif_context_encode_image);
  PIXWIND_LOADED(heif_context_add_exif_metadata);
  PIXWIND_LOADED(heif_context_add_XMP_metadata);
  PIXWIND_LOADED(heif_context_write);
  PIXWIND_LOADED(heif_have_decoder_for_format);
};

/// libheif's name for RGB or RGBA in this layout.
inline heif_chroma interleaved_chroma(const Layout& layout) {
  if (layout.type == SampleType::U8)
    return layout.has_alpha() ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
  return layout.has_alpha() ? heif_chroma_interleaved_RRGGBBAA_LE
                            : heif_chroma_interleaved_RRGGBB_LE;
}

}  // namespace pixwind::codecs
