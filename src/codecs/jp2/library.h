#pragma once

#include <openjpeg.h>

#include <array>

#include "codecs/common/bytes.h"
#include "codecs/common/loaded_library.h"

namespace pixwind::codecs {

struct OpenJpegLibrary : LoadedLibrary {
  OpenJpegLibrary() : LoadedLibrary("libopenjp2") {}

  PIXWIND_LOADED(opj_create_decompress);
  PIXWIND_LOADED(opj_create_compress);
  PIXWIND_LOADED(opj_destroy_codec);
  PIXWIND_LOADED(opj_set_error_handler);
  PIXWIND_LOADED(opj_set_default_decoder_parameters);
  PIXWIND_LOADED(opj_set_default_encoder_parameters);
  PIXWIND_LOADED(opj_setup_decoder);
  PIXWIND_LOADED(opj_setup_encoder);
  PIXWIND_LOADED(opj_codec_set_threads);
  PIXWIND_LOADED(opj_stream_create);
  PIXWIND_LOADED(opj_stream_destroy);
  PIXWIND_LOADED(opj_stream_set_user_data);
  PIXWIND_LOADED(opj_stream_set_user_data_length);
  PIXWIND_LOADED(opj_stream_set_read_function);
  PIXWIND_LOADED(opj_stream_set_write_function);
  PIXWIND_LOADED(opj_stream_set_skip_function);
  PIXWIND_LOADED(opj_stream_set_seek_function);
  PIXWIND_LOADED(opj_read_header);
  PIXWIND_LOADED(opj_set_decode_area);
  PIXWIND_LOADED(opj_decode);
  PIXWIND_LOADED(opj_image_create);
  PIXWIND_LOADED(opj_image_destroy);
  PIXWIND_LOADED(opj_start_compress);
  PIXWIND_LOADED(opj_encode);
  PIXWIND_LOADED(opj_end_compress);
};

/// An OpenJPEG decoder or encoder, with its stream on a file in memory.
class OpenJpegCodec {
 public:
  /// With `file` empty, it encodes. `name` is the subject of messages.
  OpenJpegCodec(Bytes file, OPJ_CODEC_FORMAT format, std::string name);
  OpenJpegCodec(const OpenJpegCodec&) = delete;
  OpenJpegCodec& operator=(const OpenJpegCodec&) = delete;

  opj_codec_t* codec() const { return codec_.get(); }
  opj_stream_t* stream() const { return stream_.get(); }
  const Bytes& file() const { return file_; }

  /// Takes the result of a call, and throws the cause if that failed.
  void check(OPJ_BOOL succeeded) const;

  const OpenJpegLibrary& library;

 private:
  Bytes file_;
  std::size_t position_ = 0;
  const bool decodes_;
  const std::string name_;
  std::array<char, 200> complaint_{};
  std::unique_ptr<opj_codec_t, void (*)(opj_codec_t*)> codec_;
  std::unique_ptr<opj_stream_t, void (*)(opj_stream_t*)> stream_;
};

}  // namespace pixwind::codecs
