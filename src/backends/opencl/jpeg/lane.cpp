#include "backends/opencl/jpeg/lane.h"

#include "base/scope_exit.h"

namespace pixwind::opencl {

Lane::Lane(Device& device)
    : queue_(device.borrow_queue()),
      decoder_staging_(device.context(), queue_->get()),
      encoder_staging_(device.context(), queue_->get()) {}

void Lane::run(std::span<JpegJob* const> jobs, bool is_crowded) {
  Queue& queue = *queue_;
  // After a failure, too, no work may go on that reads or writes the jobs' memory.
  const ScopeExit free_buffers([&] { queue.abandon(); });
  const auto wait = [&] { is_crowded ? queue.finish_asleep() : queue.finish(); };
  JpegTimes untimed;
  JpegTimes* const times = jobs[0]->data.times;
  JpegTimes& spent = times != nullptr ? *times : untimed;

  std::vector<const jpeg::Frame*> frames;
  std::vector<const jpeg::Encoding*> encodings;
  DecodeKernels* decode_kernels = nullptr;
  const EncodeKernels* encode_kernels = nullptr;
  for (const JpegJob* job : jobs) {
    std::ranges::remove_copy(job->pass.frames, std::back_inserter(frames), nullptr);
    if (job->pass.encoding != nullptr) encodings.push_back(job->pass.encoding);
    if (job->decode_kernels != nullptr) decode_kernels = job->decode_kernels;
    if (job->encode_kernels != nullptr) encode_kernels = job->encode_kernels;
  }

  QueueTimer decoding(queue, times != nullptr);
  std::optional<GroupDecoder> decoder;
  if (decode_kernels != nullptr) decoder.emplace(*decode_kernels, queue, decoder_staging_, frames);
  decoding.add_to(spent.decode);

  std::optional<GroupEncoder> encoder;
  if (encode_kernels != nullptr)
    encoder.emplace(*encode_kernels, queue, encoder_staging_, encodings);
  std::size_t frame = 0;
  std::size_t encoding = 0;
  for (JpegJob* job : jobs) {
    std::vector<Band> inputs = job->data.inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (job->pass.frames[i] != nullptr) inputs[i] = decoder->pixels(frame++);
    }
    const Band output =
        job->pass.encoding != nullptr ? encoder->pixels(encoding++) : job->data.pixels;
    job->steps.enqueue(queue, inputs, output, times != nullptr ? &times->pixels : nullptr);
  }

  QueueTimer coding(queue, times != nullptr && encoder);
  if (encoder) encoder->start_counting();
  if (decoder) decoder->fetch_flaws();
  wait();
  std::vector<std::optional<jpeg::CodedScan>> scans;
  if (encoder) {
    encoder->start_packing();
    wait();
    scans = encoder->take_scans();
  }
  coding.add_to(spent.encode);

  frame = encoding = 0;
  for (JpegJob* job : jobs) {
    job->succeeded = true;
    for (const jpeg::Frame* own : job->pass.frames) {
      if (own != nullptr && !decoder->is_decoded(frame++)) job->succeeded = false;
    }
    if (job->pass.encoding == nullptr) continue;
    std::optional<jpeg::CodedScan>& scan = scans[encoding++];
    if (scan) job->data.scan = std::move(*scan);
    job->succeeded = job->succeeded && scan;
  }
}

}  // namespace pixwind::opencl
