#include "remote/server.h"

#include <condition_variable>
#include <mutex>
#include <set>

#include "backends/opencl/kernel_sets.h"
#include "backends/opencl/opencl.h"
#include "base/fail.h"
#include "core/spare_threads.h"
#include "exec/holding.h"
#include "platform/shared_memory.h"
#include "remote/check.h"

namespace pixwind::remote {
namespace {

// Further clients wait their turn in the socket's queue.
constexpr int kMostClients = 64;

// A client sends its request and reads its reply at once. One that does not loses its place.
constexpr double kClientPatienceMs = 2000;

constexpr std::size_t kMostSharedBytes = std::size_t{2} << 30;
constexpr std::int64_t kMostBytesAtWork = std::int64_t{4} << 30;

// A device never frees a kernel, so after this many sets of them it is opened anew.
constexpr std::size_t kMostKernelSets = 1000;

class Server {
 public:
  Server(int index, int threads, const ServerOptions& options)
      : index_(index), threads_(threads), options_(options) {
    limits_.memory_bytes = std::min(limits_.memory_bytes, kMostBytesAtWork);
  }

  ~Server() {
    std::unique_lock lock(mutex_);
    client_left_.wait(lock, [&] { return clients_ == 0; });
  }

  void admit(io::Socket client) {
    std::unique_lock lock(mutex_);
    client_left_.wait(lock, [&] { return clients_ < kMostClients; });
    try {
      start_on_spare_thread([this, socket = std::make_shared<io::Socket>(std::move(client))] {
        attend(*socket);
        const std::lock_guard leaving(mutex_);
        --clients_;
        client_left_.notify_all();
      });
      ++clients_;
    } catch (const std::exception&) {
      // The connection closes, and the client does its own work.
    }
  }

 private:
  void attend(io::Socket& socket) noexcept try {
    try {
      Request request;
      io::Descriptor memory = receive(socket, request, patience_for(kClientPatienceMs));
      request ? perform(socket, *request, std::move(memory)) : reply(socket, introduction());
    } catch (const Error& error) {
      if (error.code() == ErrorCode::Device) start_afresh();
      if (error.code() != ErrorCode::Io) warn(error.what());  // a client may leave at any time
      reply(socket, {Reply::Status::Failed, error.what()});
    }
  } catch (const std::exception&) {
    // The client has gone, or memory has run out. Either way the closed connection says all that it
    // can.
  }

  static void reply(io::Socket& socket, const Reply& answer,
                    const io::Descriptor* memory = nullptr) {
    send(socket, answer, memory, patience_for(kClientPatienceMs));
  }

  Reply introduction() const {
    const opencl::DeviceFacts& facts = opencl::devices()[index_];
    const std::shared_ptr<Backend> device = opencl::open(index_, threads_);
    return {.text = device->name(),
            .device_index = index_,
            .gpu_identity = facts.is_gpu ? facts.identity() : "",
            .largest_band_bytes = device->band_sizes().step_bytes};
  }

  void perform(io::Socket& socket, Work& work, io::Descriptor given) {
    const io::SharedMemory memory(std::move(given), kMostSharedBytes);
    const std::int64_t step_bytes = check_work(work, memory.bytes().size());
    // A step's input, its result and one more picture are alive at once.
    const exec::MemoryReservation reservation(3 * std::min(step_bytes, kMostBytesAtWork), limits_);
    const std::shared_ptr<Backend> device = opencl::open(index_, threads_);

    JpegPass pass{work.segment, {}, work.encoding ? &*work.encoding : nullptr};
    Reply answer;
    JpegPassData data{.times = work.is_timed ? &answer.times : nullptr};
    for (std::size_t i = 0; i < work.inputs.size(); ++i) {
      std::optional<jpeg::Frame>& frame = work.inputs[i].frame;
      pass.frames.push_back(frame ? &*frame : nullptr);
      data.inputs.push_back(
          frame ? Band() : band_at(memory.bytes(), work.inputs[i], work.segment.steps[i].layout));
      if (!frame) continue;
      frame->read_scan = [scan = memory.bytes().subspan(work.inputs[i].offset, frame->scan_bytes)](
                             std::uint8_t* to) { std::memcpy(to, scan.data(), scan.size()); };
    }
    if (!work.encoding) data.pixels = band_at(memory.bytes(), work.output, work.segment.layout());

    if (has_jpeg(work)) {
      const auto program =
          prepared(socket, opencl::kernel_set_of(pass), [&] { return device->prepare_jpeg(pass); });
      if (!program || !program->run(data)) return reply(socket, {Reply::Status::GivenBack});
      answer.text = program->strategy();
    } else {
      const auto program = prepared(socket, opencl::kernel_set_of(work.segment),
                                    [&] { return device->prepare(work.segment); });
      program->run(data.inputs, data.pixels, work.is_timed ? &answer.times.pixels : nullptr);
      answer.text = program->strategy();
    }
    if (!work.encoding) return reply(socket, answer);

    const io::SharedMemory scan(data.scan.bytes.size());
    std::memcpy(scan.bytes().data(), data.scan.bytes.data(), data.scan.bytes.size());
    answer.tables = data.scan.tables;
    answer.scan_bytes = std::ssize(data.scan.bytes);
    reply(socket, answer, &scan.descriptor());
  }

  /// Tells the client first if the kernels are still to be built. It may then leave, and they are
  /// there for the next.
  template <class Prepare>
  std::invoke_result_t<Prepare> prepared(io::Socket& socket, const std::string& kernel_set,
                                         const Prepare& prepare) {
    std::unique_lock lock(mutex_);
    const bool is_built = built_.contains(kernel_set);
    const bool is_full = !is_built && built_.size() >= kMostKernelSets;
    lock.unlock();
    if (!is_built) reply(socket, {Reply::Status::Building});
    auto program = prepare();
    if (is_full) {
      start_afresh();
    } else if (!is_built) {
      lock.lock();
      built_.insert(kernel_set);
    }
    return program;
  }

  void start_afresh() {
    opencl::close(index_);
    const std::lock_guard lock(mutex_);
    built_.clear();
  }

  void warn(const std::string& text) {
    const std::lock_guard lock(mutex_);
    if (options_.on_warning) options_.on_warning("a request failed: " + text);
  }

  const int index_;
  const int threads_;
  const ServerOptions& options_;
  Limits limits_;

  std::mutex mutex_;
  std::condition_variable client_left_;
  int clients_ = 0;
  std::set<std::string> built_;
};

}  // namespace

void serve(int index, int threads, const ServerOptions& options) {
  const std::string path = options.socket.empty() ? socket_path() : options.socket;
  if (io::Socket::connect(path))
    fail(ErrorCode::Io, "{}: a server listens there already", io::printable(path));
  const std::string name = opencl::open(index, threads)->name();
  opencl::build_jpeg_kernels(index);

  Server server(index, threads, options);
  io::Listener listener(path);
  const std::stop_callback stopping(options.stop, [&] { listener.shut_down(); });
  if (options.on_ready) options.on_ready(name, path);
  while (std::optional<io::Socket> client = listener.accept()) server.admit(std::move(*client));
}

}  // namespace pixwind::remote
