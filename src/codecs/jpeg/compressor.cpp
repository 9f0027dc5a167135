#include "codecs/jpeg/compressor.h"

#include "base/fail.h"
#include "codecs/jpeg/defaults.h"
#include "codecs/jpeg/defines.h"
#include "codecs/jpeg/segments.h"
#include "core/watch.h"

namespace pixwind::codecs {

JpegCoding::JpegCoding(const WriteContext& to) {
  const Origin& origin = to.picture.metadata.origin;
  const FileSettings& settings = to.settings;
  // As in ImageMagick, a quality of 0 is none.
  quality = settings.quality > 0                ? settings.quality.value_or(0)
            : origin.format == FileFormat::Jpeg ? origin.quality.value_or(92)
                                                : 92;
  subsampling = origin.subsampling.value_or(quality >= 90 ? Subsampling{1, 1} : Subsampling{2, 2});
  if (const auto text = settings.defines.text("jpeg:sampling-factor")) {
    subsampling = parse_subsampling(*text);
  }
  subsampling = settings.subsampling.value_or(subsampling);
  if (to.picture.layout.channels != 3) subsampling = {1, 1};

  // ImageMagick changes transform at this quality, and the choice moves pixels by many levels.
  method = jpeg_dct_method(settings.defines, quality <= 90 ? JDCT_IFAST : JDCT_ISLOW);

  fits_tables = to.flag("jpeg:optimize-coding");
  progressive = settings.interlace;
}

template <class Calls>
void JpegCompressor::call(const Calls& calls) {
  if (!trap.run(calls)) to_.refuse(fmt::format("cannot encode a JPEG: {}", trap.message()));
}

JpegCompressor::JpegCompressor(const WriteContext& to, const JpegCoding& coding)
    : to_(to), buffer_(16 << 10) {
  destination_.init_destination = [](j_compress_ptr file) { of(file).rewind(); };
  destination_.empty_output_buffer = [](j_compress_ptr file) -> boolean {
    file->dest->free_in_buffer = 0;
    of(file).send();
    return TRUE;
  };
  destination_.term_destination = [](j_compress_ptr file) { of(file).send(); };
  progress_.progress_monitor = [](j_common_ptr file) {
    of(reinterpret_cast<j_compress_ptr>(file)).trap.shield(check_cancelled);
  };
  const Layout& layout = to.picture.layout;
  call([&] {
    jpeg_create_compress(this);
    dest = &destination_;
    progress = &progress_;
    image_width = layout.width;
    input_components = layout.channels;
    in_color_space = layout.channels == 1 ? JCS_GRAYSCALE : to.picture.cmyk ? JCS_CMYK : JCS_RGB;
    set_plain_jpeg_defaults(*this);
    if (to.picture.cmyk) {
      jpeg_set_colorspace(this, JCS_YCCK);
      comp_info[3].h_samp_factor = comp_info[3].v_samp_factor = 1;
    }
    write_JFIF_header = FALSE;  // it is among the metadata's segments
    jpeg_set_quality(this, coding.quality, TRUE);
    comp_info[0].h_samp_factor = coding.subsampling.x;
    comp_info[0].v_samp_factor = coding.subsampling.y;
    dct_method = coding.method;
    if (coding.progressive) jpeg_simple_progression(this);
  });
}

void JpegCompressor::start_file(int mcus_between_restarts) {
  consumer_ = [this](ByteSpan bytes) { to_.file.write(bytes); };
  image_height = to_.picture.layout.height;
  restart_interval = mcus_between_restarts;
  call([&] {
    jpeg_start_compress(this, TRUE);
    send();
  });
  to_.file.write(jpeg_metadata_segments(to_));
  call([&] {
    jpeg_write_scanlines(this, nullptr, 0);
    send();
  });
}

void JpegCompressor::write(const ImageView& rows) {
  const int count = rows.layout.height;
  pointers_.resize(count);
  for (int y = 0; y < count; ++y) pointers_[y] = const_cast<JSAMPROW>(as_u8(rows.row(y)));
  call([&] { jpeg_write_scanlines(this, pointers_.data(), count); });
}

void JpegCompressor::finish() {
  call([&] { jpeg_finish_compress(this); });
}

void JpegCompressor::code_alone(const ImageView& rows, Bytes& bytes) {
  bytes.clear();
  consumer_ = [&bytes](ByteSpan more) { append(bytes, more); };
  image_height = rows.layout.height;
  call([&] {
    jpeg_start_compress(this, FALSE);
    jpeg_write_scanlines(this, nullptr, 0);
  });
  rewind();
  write(rows);
  finish();
  bytes.resize(bytes.size() - 2);  // the end marker
}

void JpegCompressor::send() {
  trap.shield([&] { consumer_(ByteSpan(buffer_).first(buffer_.size() - dest->free_in_buffer)); });
  rewind();
}

void JpegCompressor::rewind() {
  destination_.next_output_byte = buffer_.data();
  destination_.free_in_buffer = buffer_.size();
}

void JpegCompressor::write_file(const jpeg::CodedScan& scan) {
  const auto adopt = [](const jpeg::HuffmanTable& table, JHUFF_TBL& own) {
    std::ranges::copy(table.counts, own.bits + 1);
    std::ranges::copy(table.symbols, own.huffval);
  };
  for (int pair = 0; pair < std::min(num_components, 2); ++pair) {
    adopt(scan.tables[pair].dc, *dc_huff_tbl_ptrs[pair]);
    adopt(scan.tables[pair].ac, *ac_huff_tbl_ptrs[pair]);
  }
  start_file(0);
  to_.file.write(scan.bytes);
  to_.file.write(std::array<std::uint8_t, 2>{0xff, JPEG_EOI});
}

}  // namespace pixwind::codecs
