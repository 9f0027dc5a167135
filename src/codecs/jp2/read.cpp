#include <algorithm>
#include <cmath>

#include <limits>

#include "base/unsupported.h"
#include "codecs/common/whole_picture.h"
#include "codecs/jp2/format.h"
#include "codecs/jp2/library.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

/// A decoded picture: a plane of integers for each component, each with its own precision and step.
class Jp2Planes {
 public:
  /// OpenJPEG tells of a palette, a profile and the colour space only once it has decoded
  /// something. For those alone, `is_trial` decodes one corner.
  Jp2Planes(const ReadContext& input, bool is_trial) {
    Bytes contents = read_contents(input);
    const bool is_bare = text_of(contents).starts_with(kJ2kSignature);
    OpenJpegCodec file(std::move(contents), is_bare ? OPJ_CODEC_J2K : OPJ_CODEC_JP2,
                       input.file.name());
    const OpenJpegLibrary& opj = file.library;
    opj_dparameters_t parameters;
    opj.opj_set_default_decoder_parameters(&parameters);
    file.check(opj.opj_setup_decoder(file.codec(), &parameters));
    if (!is_trial && input.settings.threads > 1)
      opj.opj_codec_set_threads(file.codec(), input.settings.threads);
    opj_image_t* image = nullptr;
    const OPJ_BOOL has_header = opj.opj_read_header(file.stream(), file.codec(), &image);
    if (image != nullptr) image_ = owned(image, opj.opj_image_destroy);
    file.check(has_header);
    const std::int64_t width = image->comps[0].w;
    const std::int64_t height = image->comps[0].h;
    input.check_size(width, height);
    input.check_memory(2 * sizeof(OPJ_INT32) * std::max(image->numcomps, 3U) * width * height);
    if (is_trial) {
      constexpr OPJ_UINT32 kCorner = 256;  // no component's step is longer
      const auto end = [&](OPJ_UINT32 first, OPJ_UINT32 last) {
        return static_cast<OPJ_INT32>(std::min(first + kCorner, last));
      };
      file.check(opj.opj_set_decode_area(file.codec(), image, static_cast<OPJ_INT32>(image->x0),
                                         static_cast<OPJ_INT32>(image->y0),
                                         end(image->x0, image->x1), end(image->y0, image->y1)));
    }
    file.check(opj.opj_decode(file.codec(), file.stream(), image));
    describe(input, static_cast<int>(width), static_cast<int>(height));
  }

  /// Row `y` of every plane, from 0 to 1, pixel by pixel.
  void read_row(int y, std::vector<float>& to) const {
    const std::size_t count = image_->numcomps;
    to.resize(count * info.layout.width);
    const opj_image_comp_t& first = image_->comps[0];
    for (std::size_t c = 0; c < count; ++c) {
      const opj_image_comp_t& plane = image_->comps[c];
      const auto nearest = [](std::uint64_t at, std::uint64_t first_step, std::uint64_t step,
                              std::uint64_t size) {
        return std::min(step == first_step ? at : at * first_step / step, size - 1);
      };
      const OPJ_INT32* row = plane.data + nearest(y, first.dy, plane.dy, plane.h) * plane.w;
      const auto half = static_cast<float>(std::ldexp(1, static_cast<int>(plane.prec) - 1));
      const float scale = 1 / (2 * half - 1);
      const bool is_chroma = is_ycc_ && (c == 1 || c == 2);
      const float offset = (plane.sgnd != 0 ? half : 0) - (is_chroma ? half : 0);
      for (int x = 0; x < info.layout.width; ++x) {
        to[x * count + c] =
            (static_cast<float>(row[nearest(x, first.dx, plane.dx, plane.w)]) + offset) * scale;
      }
    }
    for (float* pixel = to.data(); pixel < to.data() + to.size() && (is_ycc_ || is_cmyk_);
         pixel += count) {
      const auto [a, b, c] = std::array{pixel[0], pixel[1], pixel[2]};
      const std::array rgb =
          is_ycc_ ? std::array{a + 1.402F * c, a - 0.344136F * b - 0.714136F * c, a + 1.772F * b}
                  : std::array{(1 - a) * (1 - pixel[3]), (1 - b) * (1 - pixel[3]),
                               (1 - c) * (1 - pixel[3])};
      std::ranges::copy(rgb, pixel);
    }
  }

  int count() const { return static_cast<int>(image_->numcomps); }

  PictureInfo info;

 private:
  void describe(const ReadContext& input, int width, int height) {
    const std::span planes(image_->comps, image_->numcomps);
    is_cmyk_ = image_->color_space == OPJ_CLRSPC_CMYK && planes.size() == 4;
    is_ycc_ = !is_cmyk_ && planes.size() >= 3 &&
              (image_->color_space == OPJ_CLRSPC_SYCC ||
               (image_->color_space != OPJ_CLRSPC_SRGB && planes[1].dx > planes[0].dx));
    int depth = 8;
    for (const opj_image_comp_t& plane : planes) {
      if (plane.data == nullptr || plane.w == 0 || plane.h == 0 || plane.prec == 0)
        input.refuse("cannot decode this JPEG 2000: a component is empty");
      depth = std::max(depth, static_cast<int>(std::min(plane.prec, 16U)));
    }
    if (planes.size() > 4 || image_->color_space == OPJ_CLRSPC_EYCC) {
      fail_unsupported(ErrorCode::Format,
                       "{}: pixwind does not read this JPEG 2000's {} components",
                       input.file.name(), planes.size());
    }
    info = {{width, height, is_cmyk_ ? 3 : count(), depth > 8 ? SampleType::U16 : SampleType::U8},
            depth};
    info.metadata.origin = {FileFormat::Jp2,
                            is_cmyk_      ? ColourSpace::Cmyk
                            : count() < 3 ? ColourSpace::Gray
                                          : ColourSpace::Rgb,
                            Compression::Other};
    if (image_->icc_profile_buf == nullptr || is_cmyk_) return;
    input.check_metadata(image_->icc_profile_len);
    info.metadata.icc.assign(image_->icc_profile_buf,
                             image_->icc_profile_buf + image_->icc_profile_len);
  }

  std::shared_ptr<opj_image_t> image_;
  bool is_ycc_ = false;
  bool is_cmyk_ = false;
};

class Jp2Decoder final : public Decoder {
 public:
  Jp2Decoder(const ReadContext& input, const Layout& layout) : planes_(input, false) {
    input.check_unchanged(planes_.info.layout == layout);
  }

  void read(int y, const MutableImageView& rows) override {
    for (int i = 0; i < rows.layout.height; ++i) {
      check_cancelled();
      planes_.read_row(y + i, row_);
      rows.layout.type == SampleType::U8 ? store(as_u8(rows.row(i)))
                                         : store(reinterpret_cast<std::uint16_t*>(rows.row(i)));
    }
  }

 private:
  template <class Sample>
  void store(Sample* to) const {
    constexpr float kTop = std::numeric_limits<Sample>::max();
    for (std::size_t at = 0; at < row_.size(); at += planes_.count()) {
      for (int c = 0; c < planes_.info.layout.channels; ++c) {
        *to++ = static_cast<Sample>(std::clamp(row_[at + c] * kTop + 0.5F, 0.0F, kTop));
      }
    }
  }

  const Jp2Planes planes_;
  std::vector<float> row_;
};

}  // namespace

std::vector<Page> scan_jp2(const SharedReadContext& input) {
  return {{Jp2Planes(*input, true).info, [input](const PictureInfo& info) {
             return std::make_unique<Jp2Decoder>(*input, info.layout);
           }}};
}

}  // namespace pixwind::codecs
