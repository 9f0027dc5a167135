#include <algorithm>

#include "codecs/jxl/format.h"
#include "codecs/jxl/library.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

/// The Butteraugli distance, where 1 looks lossless and 0 is so. The curve is cjxl's, by which a
/// quality means about what it does for a JPEG.
double jxl_distance(const FileSettings& settings) {
  const double quality = settings.quality.value_or(90);
  const double usual = quality >= 100  ? 0
                       : quality >= 30 ? 0.1 + (100 - quality) * 0.09
                                       : 53.0 / 3000 * quality * quality - 23.0 / 20 * quality + 25;
  return settings.defines.number("jxl:distance", 0, 25).value_or(usual);
}

class JxlWriter {
 public:
  explicit JxlWriter(const WriteContext& to)
      : to_(to),
        jxl_(loaded<JxlLibrary>(to.file.name())),
        threads_(to.settings.threads),
        distance_(jxl_distance(to.settings)),
        encoder_(owned(jxl_.JxlEncoderCreate(nullptr), jxl_.JxlEncoderDestroy)) {
    check(jxl_.JxlEncoderSetParallelRunner(encoder_.get(), run_jxl_tasks, &threads_));
  }

  void write(const ImageView& picture) {
    const Metadata& metadata = to_.picture.metadata;
    if (!metadata.exif.empty() || !metadata.xmp.empty())
      check(jxl_.JxlEncoderUseBoxes(encoder_.get()));
    describe(picture.layout);
    Bytes exif(4);  // the distance to its TIFF header
    append(exif, metadata.exif);
    if (!metadata.exif.empty())
      check(jxl_.JxlEncoderAddBox(encoder_.get(), "Exif", exif.data(), exif.size(), JXL_FALSE));
    if (!metadata.xmp.empty())
      check(jxl_.JxlEncoderAddBox(encoder_.get(), "xml ", metadata.xmp.data(), metadata.xmp.size(),
                                  JXL_FALSE));
    const JxlPixelFormat format = jxl_pixel_format(picture);
    check(jxl_.JxlEncoderAddImageFrame(frame_settings(), &format, picture.data,
                                       picture.stride_bytes * picture.layout.height));
    jxl_.JxlEncoderCloseInput(encoder_.get());

    Bytes block(256 << 10);
    for (JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT; status == JXL_ENC_NEED_MORE_OUTPUT;) {
      std::uint8_t* next = block.data();
      std::size_t room = block.size();
      status = jxl_.JxlEncoderProcessOutput(encoder_.get(), &next, &room);
      if (status != JXL_ENC_NEED_MORE_OUTPUT) check(status);
      to_.file.write(ByteSpan(block).first(block.size() - room));
    }
  }

 private:
  void check(JxlEncoderStatus status) const {
    if (status == JXL_ENC_SUCCESS) return;
    check_cancelled();
    to_.refuse("libjxl cannot encode it");
  }

  void describe(const Layout& layout) {
    const Metadata& metadata = to_.picture.metadata;
    JxlBasicInfo basics{};
    jxl_.JxlEncoderInitBasicInfo(&basics);
    basics.xsize = layout.width;
    basics.ysize = layout.height;
    basics.num_color_channels = layout.colour_channels();
    basics.bits_per_sample = sample_bits(layout.type);
    basics.exponent_bits_per_sample = layout.type == SampleType::F32 ? 8 : 0;
    if (layout.has_alpha()) {
      basics.num_extra_channels = 1;
      basics.alpha_bits = basics.bits_per_sample;
      basics.alpha_exponent_bits = basics.exponent_bits_per_sample;
    }
    basics.uses_original_profile = distance_ == 0 ? JXL_TRUE : JXL_FALSE;
    basics.orientation = static_cast<JxlOrientation>(std::max(metadata.orientation, 1));
    check(jxl_.JxlEncoderSetBasicInfo(encoder_.get(), &basics));
    JxlColorEncoding srgb{};
    jxl_.JxlColorEncodingSetToSRGB(&srgb, layout.channels < 3 ? JXL_TRUE : JXL_FALSE);
    check(metadata.icc.empty() ? jxl_.JxlEncoderSetColorEncoding(encoder_.get(), &srgb)
                               : jxl_.JxlEncoderSetICCProfile(encoder_.get(), metadata.icc.data(),
                                                              metadata.icc.size()));
  }

  /// The encoder owns them.
  JxlEncoderFrameSettings* frame_settings() {
    JxlEncoderFrameSettings* frame = jxl_.JxlEncoderFrameSettingsCreate(encoder_.get(), nullptr);
    check(distance_ == 0 ? jxl_.JxlEncoderSetFrameLossless(frame, JXL_TRUE)
                         : jxl_.JxlEncoderSetFrameDistance(frame, static_cast<float>(distance_)));
    const auto take = [&](std::string_view key, JxlEncoderFrameSettingId option, int least,
                          int most) {
      const std::optional<double> value = to_.settings.defines.number(key, least, most);
      if (value)
        check(jxl_.JxlEncoderFrameSettingsSetOption(frame, option, static_cast<int>(*value)));
    };
    take("jxl:effort", JXL_ENC_FRAME_SETTING_EFFORT, 1, 9);
    take("jxl:decoding-speed", JXL_ENC_FRAME_SETTING_DECODING_SPEED, 0, 4);
    return frame;
  }

  const WriteContext& to_;
  const JxlLibrary& jxl_;
  int threads_;
  const double distance_;
  const std::unique_ptr<JxlEncoder, void (*)(JxlEncoder*)> encoder_;
};

}  // namespace

std::unique_ptr<RowSink> write_jxl(const WriteContext& to) {
  constexpr int kCopies = 16;  // libjxl keeps several pictures of floats
  return hold_picture(to, kCopies,
                      [&to](const MutableImageView& picture) { JxlWriter(to).write(picture); });
}

}  // namespace pixwind::codecs
