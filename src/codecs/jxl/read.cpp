#include <algorithm>
#include <cmath>
#include <mutex>

#include <utility>

#include "base/unsupported.h"
#include "codecs/common/boxed_exif.h"
#include "codecs/common/packing.h"
#include "codecs/common/whole_picture.h"
#include "codecs/jxl/format.h"
#include "codecs/jxl/library.h"
#include "codecs/metadata/icc.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

/// A pass of libjxl's decoder through a file. It turns the picture upright and joins its layers.
class JxlPass {
 public:
  JxlPass(const ReadContext& input, int events)
      : jxl(loaded<JxlLibrary>(input.file.name())),
        input_(input),
        threads_(input.settings.threads),
        contents_(read_contents(input)),
        decoder_(owned(jxl.JxlDecoderCreate(nullptr), jxl.JxlDecoderDestroy)) {
    check(
        jxl.JxlDecoderSubscribeEvents(get(), events | JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING));
    check(jxl.JxlDecoderSetParallelRunner(get(), run_jxl_tasks, &threads_));
    check(jxl.JxlDecoderSetUnpremultiplyAlpha(get(), JXL_TRUE));
    check(jxl.JxlDecoderSetInput(get(), contents_.data(), contents_.size()));
    jxl.JxlDecoderCloseInput(get());
  }

  JxlDecoder* get() const { return decoder_.get(); }

  void check(JxlDecoderStatus status) const {
    if (status != JXL_DEC_ERROR && status != JXL_DEC_NEED_MORE_INPUT) return;
    check_cancelled();
    input_.refuse("cannot decode this JPEG XL: it is damaged, or ends too soon");
  }

  JxlDecoderStatus next_event() {
    check_cancelled();
    const JxlDecoderStatus event = jxl.JxlDecoderProcessInput(get());
    check(event);
    if (event == JXL_DEC_BASIC_INFO) check(jxl.JxlDecoderGetBasicInfo(get(), &basics));
    // A lossy file holds no pixels in the space of its ICC profile, and would give linear light.
    if (event == JXL_DEC_COLOR_ENCODING && basics.uses_original_profile == 0 &&
        !named_space(JXL_COLOR_PROFILE_TARGET_ORIGINAL)) {
      JxlColorEncoding srgb{};
      jxl.JxlColorEncodingSetToSRGB(&srgb, basics.num_color_channels == 1 ? JXL_TRUE : JXL_FALSE);
      check(jxl.JxlDecoderSetPreferredColorProfile(get(), &srgb));
    }
    return event;
  }

  /// That of the pixels; empty for sRGB.
  Bytes profile() const {
    const std::optional<JxlColorEncoding> space = named_space(JXL_COLOR_PROFILE_TARGET_DATA);
    if (space && space->transfer_function == JXL_TRANSFER_FUNCTION_SRGB &&
        space->white_point == JXL_WHITE_POINT_D65 &&
        (space->color_space == JXL_COLOR_SPACE_GRAY || space->primaries == JXL_PRIMARIES_SRGB)) {
      return {};
    }
    std::size_t size = 0;
    if (ask_colour(jxl.JxlDecoderGetICCProfileSize, JXL_COLOR_PROFILE_TARGET_DATA, &size) !=
        JXL_DEC_SUCCESS)
      return {};
    input_.check_metadata(static_cast<std::int64_t>(size));
    Bytes bytes(size);
    check(ask_colour(jxl.JxlDecoderGetColorAsICCProfile, JXL_COLOR_PROFILE_TARGET_DATA,
                     bytes.data(), size));
    return bytes;
  }

  const JxlLibrary& jxl;
  JxlBasicInfo basics{};

 private:
  /// Before version 0.9, these functions also took a pixel format. The library that was loaded
  /// decides, since it may be older than the headers of the build.
  template <class Function, class... Arguments>
  JxlDecoderStatus ask_colour(Function function, Arguments... arguments) const {
    using Old = JxlDecoderStatus (*)(const JxlDecoder*, const JxlPixelFormat*, Arguments...);
    using New = JxlDecoderStatus (*)(const JxlDecoder*, Arguments...);
    static_assert(std::is_same_v<Function, Old> || std::is_same_v<Function, New>);
    constexpr std::uint32_t kVersion0Point9 = 9000;
    const auto untyped = reinterpret_cast<void (*)()>(function);
    return jxl.JxlDecoderVersion() < kVersion0Point9
               ? reinterpret_cast<Old>(untyped)(get(), nullptr, arguments...)
               : reinterpret_cast<New>(untyped)(get(), arguments...);
  }

  std::optional<JxlColorEncoding> named_space(JxlColorProfileTarget target) const {
    JxlColorEncoding space{};
    const bool is_named =
        ask_colour(jxl.JxlDecoderGetColorAsEncodedProfile, target, &space) == JXL_DEC_SUCCESS;
    return is_named ? std::optional(space) : std::nullopt;
  }

  const ReadContext& input_;
  int threads_;
  const Bytes contents_;
  const std::unique_ptr<JxlDecoder, void (*)(JxlDecoder*)> decoder_;
};

/// The pass that a file's pages share, so that reading them in order decodes each frame once.
class JxlFrames {
 public:
  JxlFrames(SharedReadContext input, int count) : input_(std::move(input)), last_(count - 1) {}

  void decode(int frame, const MutableImageView& to) {
    const std::lock_guard lock(mutex_);
    // Taken out while it works, so that an error leaves none behind.
    std::unique_ptr<JxlPass> pass = std::move(pass_);
    if (!pass || frame < next_) {
      pass = std::make_unique<JxlPass>(*input_, JXL_DEC_FULL_IMAGE);
      next_ = 0;
    }
    pass->jxl.JxlDecoderSkipFrames(pass->get(), frame - std::exchange(next_, frame + 1));
    for (JxlDecoderStatus event{}; (event = pass->next_event()) != JXL_DEC_FULL_IMAGE;) {
      if (event == JXL_DEC_SUCCESS) pass->check(JXL_DEC_ERROR);
      if (event != JXL_DEC_NEED_IMAGE_OUT_BUFFER) continue;
      const JxlPixelFormat format = jxl_pixel_format(to);
      pass->check(pass->jxl.JxlDecoderSetImageOutBuffer(pass->get(), &format, to.data,
                                                        to.stride_bytes * to.layout.height));
    }
    for (int y = 0; y < to.layout.height && to.layout.type == SampleType::F32; ++y) {
      make_finite(reinterpret_cast<float*>(to.row(y)),
                  std::size_t{1} * to.layout.width * to.layout.channels);
    }
    if (frame < last_) pass_ = std::move(pass);
  }

 private:
  const SharedReadContext input_;
  const int last_;
  std::mutex mutex_;
  std::unique_ptr<JxlPass> pass_;
  int next_ = 0;
};

/// Gathers the contents of the EXIF and XMP boxes, which libjxl hands over piece by piece.
class JxlBoxes {
 public:
  JxlBoxes(const ReadContext& input, JxlPass& pass) : input_(input), pass_(pass) {
    pass.jxl.JxlDecoderSetDecompressBoxes(pass.get(), JXL_TRUE);
  }

  void take(JxlDecoderStatus event) {
    if (event != JXL_DEC_BOX && event != JXL_DEC_BOX_NEED_MORE_OUTPUT && event != JXL_DEC_SUCCESS)
      return;
    if (open_ != nullptr)
      open_->resize(open_->size() - pass_.jxl.JxlDecoderReleaseBoxBuffer(pass_.get()));
    if (event == JXL_DEC_BOX) {
      JxlBoxType type{};
      pass_.jxl.JxlDecoderGetBoxType(pass_.get(), type, JXL_TRUE);
      const std::string_view name(type, sizeof type);
      open_ = name == "Exif" && exif.empty()  ? &exif
              : name == "xml " && xmp.empty() ? &xmp
                                              : nullptr;
    }
    if (open_ == nullptr || event == JXL_DEC_SUCCESS) return;
    const std::size_t filled = open_->size();
    input_.check_metadata(static_cast<std::int64_t>(filled));
    open_->resize(2 * filled + 4096);
    pass_.check(
        pass_.jxl.JxlDecoderSetBoxBuffer(pass_.get(), &(*open_)[filled], open_->size() - filled));
  }

  Bytes exif;
  Bytes xmp;

 private:
  const ReadContext& input_;
  JxlPass& pass_;
  Bytes* open_ = nullptr;
};

PictureInfo jxl_picture(const ReadContext& input, const JxlBasicInfo& basics) {
  input.check_size(basics.xsize, basics.ysize);
  const int depth = basics.exponent_bits_per_sample > 0 || basics.bits_per_sample > 16
                        ? 32
                        : std::max(static_cast<int>(basics.bits_per_sample), 8);
  PictureInfo info{{static_cast<int>(basics.xsize), static_cast<int>(basics.ysize),
                    static_cast<int>(basics.num_color_channels) + (basics.alpha_bits > 0 ? 1 : 0),
                    depth <= 8    ? SampleType::U8
                    : depth <= 16 ? SampleType::U16
                                  : SampleType::F32},
                   depth};
  // libjxl works in floats.
  input.check_memory(std::int64_t{8} * info.layout.channels * basics.xsize * basics.ysize);
  info.metadata.origin = {FileFormat::Jxl,
                          info.layout.channels < 3 ? ColourSpace::Gray : ColourSpace::Rgb,
                          Compression::Other};
  return info;
}

Frame jxl_timing(const JxlPass& pass) {
  JxlFrameHeader header{};
  pass.check(pass.jxl.JxlDecoderGetFrameHeader(pass.get(), &header));
  const JxlAnimationHeader& clock = pass.basics.animation;
  const double ms =
      1000.0 * header.duration * clock.tps_denominator / std::max(clock.tps_numerator, 1U);
  return {.delay = static_cast<int>(std::lround(std::min(ms, 1e9))),
          .ticks_per_second = 1000,
          .disposal = pass.basics.alpha_bits > 0 ? Disposal::Background : Disposal::None,
          .loops = static_cast<int>(std::min(clock.num_loops, 65535U))};
}

}  // namespace

std::vector<Page> scan_jxl(const SharedReadContext& input) {
  JxlPass pass(*input, JXL_DEC_FRAME | JXL_DEC_BOX);
  JxlBoxes boxes(*input, pass);
  PictureInfo info;
  std::vector<Frame> frames;
  for (JxlDecoderStatus event = JXL_DEC_ERROR; event != JXL_DEC_SUCCESS;) {
    event = pass.next_event();
    boxes.take(event);
    if (event == JXL_DEC_BASIC_INFO) info = jxl_picture(*input, pass.basics);
    if (event == JXL_DEC_COLOR_ENCODING) info.metadata.icc = pass.profile();
    if (event == JXL_DEC_FRAME) frames.push_back(jxl_timing(pass));
    check_wanted_pages(*input, frames.size());
  }
  if (icc_channels(info.metadata.icc) == 4) {
    fail_unsupported(ErrorCode::Format, "{}: pixwind does not read CMYK in JPEG XL",
                     input->file.name());
  }
  adopt_offset_exif(boxes.exif, info.metadata);
  info.metadata.xmp = std::move(boxes.xmp);
  mark_as_upright(info);
  input->check_memory(metadata_size(info.metadata) * std::ssize(frames));

  const int count = static_cast<int>(frames.size());
  const auto shared =
      std::make_shared<JxlFrames>(input, std::min(count - 1, input->last_wanted) + 1);
  const bool has_more_channels =
      pass.basics.num_extra_channels > (pass.basics.alpha_bits > 0 ? 1U : 0U);
  std::vector<Page> pages;
  for (int frame = 0; frame < count; ++frame) {
    if (count > 1) info.metadata.frame = frames[frame];
    pages.push_back({info,
                     decoding_whole([=](const MutableImageView& to) { shared->decode(frame, to); }),
                     has_more_channels ? "more channels" : ""});
  }
  return pages;
}

}  // namespace pixwind::codecs
