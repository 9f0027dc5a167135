#include "codecs/jp2/library.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "platform/descriptor.h"

namespace pixwind::codecs {

OpenJpegCodec::OpenJpegCodec(Bytes file, OPJ_CODEC_FORMAT format, std::string name)
    : library(loaded<OpenJpegLibrary>(name)),
      file_(std::move(file)),
      decodes_(!file_.empty()),
      name_(std::move(name)),
      codec_(owned(
          decodes_ ? library.opj_create_decompress(format) : library.opj_create_compress(format),
          library.opj_destroy_codec)),
      stream_(owned(
          library.opj_stream_create(OPJ_J2K_STREAM_CHUNK_SIZE, decodes_ ? OPJ_TRUE : OPJ_FALSE),
          library.opj_stream_destroy)) {
  constexpr auto kFailure = static_cast<OPJ_SIZE_T>(-1);
  library.opj_set_error_handler(
      codec(),
      [](const char* text, void* self) {
        auto& complaint = static_cast<OpenJpegCodec*>(self)->complaint_;
        if (complaint[0] == 0) std::string_view(text).copy(complaint.data(), complaint.size() - 1);
      },
      this);
  library.opj_stream_set_user_data(stream(), this, nullptr);
  library.opj_stream_set_user_data_length(stream(), file_.size());
  library.opj_stream_set_read_function(stream(), [](void* to, OPJ_SIZE_T size, void* data) {
    auto& self = *static_cast<OpenJpegCodec*>(data);
    if (self.position_ >= self.file_.size()) return kFailure;
    size = std::min(size, self.file_.size() - self.position_);
    std::copy_n(&self.file_[self.position_], size, static_cast<std::uint8_t*>(to));
    self.position_ += size;
    return size;
  });
  library.opj_stream_set_write_function(stream(), [](void* from, OPJ_SIZE_T size, void* data) {
    auto& self = *static_cast<OpenJpegCodec*>(data);
    try {
      self.file_.resize(std::max(self.file_.size(), self.position_ + size));
    } catch (const std::bad_alloc&) {
      return kFailure;
    }
    std::copy_n(static_cast<const std::uint8_t*>(from), size, self.file_.data() + self.position_);
    self.position_ += size;
    return size;
  });
  library.opj_stream_set_skip_function(stream(), [](OPJ_OFF_T distance, void* self) {
    static_cast<OpenJpegCodec*>(self)->position_ += distance;
    return distance;
  });
  library.opj_stream_set_seek_function(stream(), [](OPJ_OFF_T position, void* self) -> OPJ_BOOL {
    static_cast<OpenJpegCodec*>(self)->position_ = position;
    return OPJ_TRUE;
  });
}

void OpenJpegCodec::check(OPJ_BOOL succeeded) const {
  if (succeeded != OPJ_FALSE) return;
  fail(ErrorCode::Format, "{}: cannot {} JPEG 2000: {}", name_,
       decodes_ ? "decode this" : "encode a",
       complaint_[0] != 0 ? io::printable(trim(complaint_.data())) : "OpenJPEG gives no cause");
}

}  // namespace pixwind::codecs
