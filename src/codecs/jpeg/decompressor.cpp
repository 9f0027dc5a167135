#include "codecs/jpeg/decompressor.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "codecs/jpeg/defines.h"
#include "codecs/jpeg/segment_reader.h"
#include "core/watch.h"

#include <jerror.h>

namespace pixwind::codecs {
namespace {

// Real files have about ten. Each costs a pass over the picture, however few bytes it has.
constexpr int kMostJpegScans = 500;

constexpr int kLosslessFrame = 0xc3;  // the marker SOF3

/// The eighths of its size at which `-define jpeg:size` asks for a picture to be decoded.
int jpeg_scale_eighths(const Defines& defines, double width, double height) {
  const std::optional<std::string_view> text = defines.text("jpeg:size");
  if (!text) return 8;
  const std::string lower = to_lower(*text);
  const std::size_t cross = std::min(lower.find('x'), lower.size());
  std::string_view across = std::string_view(lower).substr(0, cross);
  std::string_view down = std::string_view(lower).substr(std::min(cross + 1, lower.size()));
  const double wanted_width = take_number(across).value_or(0);
  const double wanted_height = take_number(down).value_or(cross == lower.size() ? wanted_width : 0);
  if (!across.empty() || down.find_first_not_of("<>^!") != down.npos || wanted_width < 0 ||
      wanted_height < 0 || wanted_width + wanted_height == 0) {
    fail_usage("-define jpeg:size: expected a size such as 640x480, not {}", quoted_text(*text));
  }
  const double scale = std::max(wanted_width / width, wanted_height / height);
  return static_cast<int>(std::clamp(std::round(8 * scale), 1.0, 8.0));
}

}  // namespace

JpegFile::JpegFile(const ReadContext& input, JpegSegmentReader* segments)
    : input_(input), reader_(input.file), segments_(segments) {
  source_.init_source = source_.term_source = [](j_decompress_ptr) {};
  source_.fill_input_buffer = [](j_decompress_ptr file) { return of(file).fill(); };
  source_.skip_input_data = [](j_decompress_ptr file, long bytes) { of(file).skip(bytes); };
  source_.resync_to_restart = jpeg_resync_to_restart;
  progress_.progress_monitor = [](j_common_ptr common) {
    JpegFile& self = of(reinterpret_cast<j_decompress_ptr>(common));
    if (self.input_scan_number > kMostJpegScans) self.trap.escape("it has too many scans");
    self.trap.shield(check_cancelled);
  };
  call([&] {
    jpeg_create_decompress(this);
    src = &source_;
    progress = &progress_;
    // JFIF's APP0 and Adobe's APP14 say what the samples are, and are left to libjpeg.
    for (int code = JPEG_APP0 + 1; segments != nullptr && code <= JPEG_COM; ++code) {
      if (code == JPEG_APP0 + 14 || (code > JPEG_APP0 + 15 && code != JPEG_COM)) continue;
      jpeg_set_marker_processor(this, code, [](j_decompress_ptr file) -> boolean {
        of(file).trap.shield([&] { of(file).take_segment(); });
        return TRUE;
      });
    }
    jpeg_read_header(this, TRUE);
    // libjpeg-turbo 3 accepts these two kinds, where earlier versions fail in this way. The
    // "blocks" of a lossless file are single samples.
    if (transformed_side(comp_info[0]) != DCTSIZE)
      ERREXIT1(this, JERR_SOF_UNSUPPORTED, kLosslessFrame);
    if (data_precision != 8) ERREXIT1(this, JERR_BAD_PRECISION, data_precision);
  });
  input.check_size(image_width, image_height);
  if (num_components == 2 || num_components > 4) {
    input.refuse(fmt::format("pixwind does not read JPEG files of {} channels", num_components));
  }
  scale_num = jpeg_scale_eighths(input.settings.defines, image_width, image_height);
  scale_denom = 8;
  apply_jpeg_defines(input.settings.defines, *this);
  call([&] { jpeg_calc_output_dimensions(this); });
  if (jpeg_has_multiple_scans(this)) {  // then libjpeg holds every coefficient
    std::int64_t blocks = 0;
    for (const jpeg_component_info& plane : std::span(comp_info, num_components)) {
      blocks += std::int64_t{plane.width_in_blocks} * plane.height_in_blocks;
    }
    input.check_memory(blocks * std::int64_t{sizeof(JBLOCK)});
  }
}

void JpegFile::refuse() const {
  if (errors.msg_code == JERR_SOF_UNSUPPORTED && errors.msg_parm.i[0] == kLosslessFrame) {
    input_.refuse("pixwind does not read lossless JPEG files");
  }
  if (errors.msg_code == JERR_BAD_PRECISION) {
    input_.refuse(fmt::format("pixwind does not read {}-bit JPEG files", data_precision));
  }
  input_.refuse(
      fmt::format("cannot decode this JPEG: {}", ended_ ? "it ends too soon" : trap.message()));
}

Layout JpegFile::layout() const {
  return {static_cast<int>(output_width), static_cast<int>(output_height),
          num_components == 4 && !input_.settings.like_magick ? 3 : num_components, SampleType::U8};
}

boolean JpegFile::fill() {
  ByteSpan bytes;
  trap.shield([&] { bytes = reader_.next(); });
  if (bytes.empty()) {  // with an end marker, libjpeg makes the most of what came
    static constexpr std::uint8_t kEnd[] = {0xff, JPEG_EOI};
    bytes = kEnd;
    ended_ = true;
    WARNMS(this, JWRN_JPEG_EOF);
  }
  source_.next_input_byte = bytes.data();
  source_.bytes_in_buffer = bytes.size();
  return TRUE;
}

/// Hands back what libjpeg has not consumed, so that the reader stands where libjpeg does.
void JpegFile::give_back() {
  if (!ended_) reader_.skip(-static_cast<std::int64_t>(source_.bytes_in_buffer));
  source_.bytes_in_buffer = 0;
}

void JpegFile::skip(long bytes) {
  if (bytes <= 0) return;
  if (static_cast<std::size_t>(bytes) <= source_.bytes_in_buffer) {
    source_.next_input_byte += bytes;
    source_.bytes_in_buffer -= bytes;
  } else {
    give_back();
    reader_.skip(bytes);
  }
}

void JpegFile::take_segment() {
  give_back();
  const auto length = static_cast<int>(load_integer(reader_.read_vector(2).data(), 2, Endian::Big));
  segments_->take(unread_marker, reader_.read_vector(std::max(length - 2, 0)));
}

}  // namespace pixwind::codecs
