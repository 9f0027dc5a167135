#include "backends/opencl/jpeg/program.h"

namespace pixwind::opencl {
namespace {

// The kernels address a group's pictures by 32-bit offsets.
constexpr std::int64_t kMostJobBytes = std::int64_t{1} << 31;

// A scaled decode still has all its blocks, whose starts and samples are kept.
std::int64_t decoded_bytes(const jpeg::Frame& frame) {
  const Layout layout = frame.layout();
  return std::max(padded_stride_bytes(layout) * layout.height,
                  std::int64_t{8} * frame.geometry.blocks()) +
         frame.scan_bytes;
}

class OpenClJpegProgram final : public JpegProgram {
 public:
  OpenClJpegProgram(Device& device, JpegDispatcher& dispatcher, const JpegPass& pass,
                    std::string id)
      : dispatcher_(dispatcher), pass_(pass), steps_(device, pass.segment), id_(std::move(id)) {
    std::int64_t largest = steps_.largest_picture_bytes();
    if (pass.encoding != nullptr) {
      largest =
          std::max<std::int64_t>(largest, pass.encoding->geometry.blocks() * sizeof(jpeg::Block));
    }
    bytes_ = largest;
    for (const jpeg::Frame* frame : pass.frames)
      bytes_ += frame != nullptr ? decoded_bytes(*frame) : 0;
    fits_ = bytes_ <= std::min(2 * largest_band_bytes(device.facts()), kMostJobBytes) &&
            largest <= largest_band_bytes(device.facts());
  }

  bool fits() const { return fits_; }

  void build_codecs() {
    if (pass_.encoding != nullptr) encode_kernels_ = &dispatcher_.encode_kernels();
    for (const jpeg::Frame* frame : pass_.frames) {
      if (frame == nullptr) continue;
      decode_kernels_ = &dispatcher_.decode_kernels();
      for (int component = 0; component < frame->geometry.components; ++component) {
        decode_kernels_->idct(frame->plane(component).block_side);
      }
    }
  }

  bool run(JpegPassData& data) override {
    JpegJob job{pass_, steps_, decode_kernels_, encode_kernels_, data};
    dispatcher_.run(job, bytes_);
    return job.succeeded;
  }

  std::string strategy() const override { return steps_.strategy(); }
  std::string device() const override { return id_; }

 private:
  JpegDispatcher& dispatcher_;
  const JpegPass& pass_;
  const CompiledSegment steps_;
  const std::string id_;
  DecodeKernels* decode_kernels_ = nullptr;
  const EncodeKernels* encode_kernels_ = nullptr;
  std::int64_t bytes_;
  bool fits_;
};

}  // namespace

std::unique_ptr<JpegProgram> make_jpeg_program(Device& device, JpegDispatcher& dispatcher,
                                               const JpegPass& pass, std::string id) {
  auto program = std::make_unique<OpenClJpegProgram>(device, dispatcher, pass, std::move(id));
  if (!program->fits()) return nullptr;
  try {
    program->build_codecs();
  } catch (const KernelTooLarge&) {
    return nullptr;  // the codecs' groups have one size, so the host takes their work
  }
  return program;
}

}  // namespace pixwind::opencl
