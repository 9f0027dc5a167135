#include "backends/opencl/jpeg/lane.h"

#include "base/scope_exit.h"

namespace pixwind::opencl {
namespace {

/// The JPEGs of a group's jobs, in order, and the kernels for them.
struct GroupFiles {
  explicit GroupFiles(std::span<JpegJob* const> jobs) {
    for (const JpegJob* job : jobs) {
      std::ranges::remove_copy(job->pass.frames, std::back_inserter(frames), nullptr);
      if (job->pass.encoding != nullptr) encodings.push_back(job->pass.encoding);
      if (job->decode_kernels != nullptr) decode_kernels = job->decode_kernels;
      if (job->encode_kernels != nullptr) encode_kernels = job->encode_kernels;
    }
  }

  std::vector<const jpeg::Frame*> frames;
  std::vector<const jpeg::Encoding*> encodings;
  DecodeKernels* decode_kernels = nullptr;
  const EncodeKernels* encode_kernels = nullptr;
};

bool is_on_device(const Band& band) {
  return band.device != nullptr;
}

}  // namespace

Lane::Lane(Device& device)
    : device_(device),
      queue_(device.borrow_queue()),
      decoder_staging_(device.context(), queue_->get()) {}

void Lane::run(std::span<JpegJob* const> jobs, bool is_crowded) {
  Queue& queue = *queue_;
  // After a failure, too, no work may go on that reads or writes the jobs' memory.
  const ScopeExit free_buffers([&] { queue.abandon(); });
  const GroupFiles files(jobs);
  JpegTimes untimed;
  const bool is_timed = jobs[0]->data.times != nullptr;
  JpegTimes& spent = is_timed ? *jobs[0]->data.times : untimed;

  QueueTimer decoding(queue, is_timed);
  std::optional<GroupDecoder> decoder;
  if (!files.frames.empty()) decoder.emplace(queue, decoder_staging_, files.frames);
  std::optional<GroupEncoder> encoder;
  if (!files.encodings.empty()) {
    if (encoder_staging_.use_count() != 1)
      encoder_staging_.reset(new LentStaging{queue_, {device_.context(), queue.get()}});
    encoder.emplace(*files.encode_kernels, queue, encoder_staging_->memory, files.encodings);
  }

  std::unique_lock launching(device_.launch_mutex());
  if (decoder) decoder->start(*files.decode_kernels);
  decoding.add_to(spent.decode);
  std::size_t frame = 0;
  std::size_t encoding = 0;
  for (const JpegJob* job : jobs) {
    std::vector<Band> inputs = job->data.inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (job->pass.frames[i] != nullptr) inputs[i] = decoder->pixels(frame++);
    }
    const Band output =
        job->pass.encoding != nullptr ? encoder->pixels(encoding++) : job->data.pixels;
    // Moving pixels from or to the host takes long, and other lanes need not wait for that.
    const bool is_resident = is_on_device(output) && std::ranges::all_of(inputs, is_on_device);
    if (!is_resident) launching.unlock();
    enqueue_steps(*job, inputs, output);
    if (!is_resident) launching.lock();
  }
  QueueTimer coding(queue, is_timed && encoder);
  if (encoder) encoder->start_counting();
  if (decoder) decoder->fetch_flaws();
  const auto wait = [&] {
    launching.unlock();
    is_crowded ? queue.finish_asleep() : queue.finish();
  };
  wait();

  std::vector<std::optional<jpeg::CodedScan>> scans;
  if (encoder) {
    encoder->fit_tables();
    launching.lock();
    encoder->start_packing();
    wait();
    scans = encoder->take_scans();
  }

  frame = encoding = 0;
  for (JpegJob* job : jobs) {
    job->succeeded = true;
    for (const jpeg::Frame* own : job->pass.frames) {
      if (own != nullptr && !decoder->is_decoded(frame++)) job->succeeded = false;
    }
    if (job->pass.encoding == nullptr) continue;
    std::optional<jpeg::CodedScan>& scan = scans[encoding++];
    job->succeeded = job->succeeded && scan;
    if (scan) keep_bytes(job->data.scan = std::move(*scan), is_crowded);
  }
  coding.add_to(spent.encode);
}

void Lane::enqueue_steps(const JpegJob& job, std::span<const Band> inputs, const Band& output) {
  if (job.pass.only_copies && is_on_device(inputs[0])) {
    return is_on_device(output) ? queue_->copy(inputs[0], output)
                                : queue_->deliver(inputs[0], output);
  }
  job.steps.enqueue(*queue_, inputs, output,
                    job.data.times != nullptr ? &job.data.times->pixels : nullptr);
}

// A busy lane needs its pinned memory again at once. An idle one lends it to the scan, and spares
// the copy.
void Lane::keep_bytes(jpeg::CodedScan& scan, bool is_crowded) {
  if (scan.owner) return;
  if (is_crowded) return scan.copy_from(scan.bytes);
  scan.owner = encoder_staging_;
}

}  // namespace pixwind::opencl
