#include "remote/client.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "backends/cpu/counter.h"
#include "base/fail.h"
#include "base/scope_exit.h"
#include "base/stopwatch.h"
#include "core/device_wait.h"
#include "core/watch.h"
#include "platform/per_process.h"
#include "platform/shared_memory.h"
#include "remote/messages.h"

namespace pixwind::remote {
namespace {

constexpr double kGreetingPatienceMs = 1000;
constexpr double kBuildingPatienceMs = 120'000;

// The wait for a result is this, and 1 ms for so many samples or units of work: some fifty times
// what one core takes.
constexpr double kWorkPatienceMs = 3000;
constexpr double kUnitsForEachMs = 4e5;
constexpr double kUnitsForEachCodedSample = 40;

// Of one process. Each has a thread that waits, and shared memory.
constexpr int kMostRequestsAtOnce = 32;

/// What a process knows of its server.
struct Contact {
  std::mutex mutex;
  std::string path;
  std::optional<ServerInfo> server;
  double holds_until_ms = 0;

  std::condition_variable request_ended;
  int requests = 0;

  void remember(std::optional<ServerInfo> found, double for_ms) {
    server = std::move(found);
    holds_until_ms = Stopwatch().start_ms() + for_ms;
  }
};

constexpr double kAnswerHoldsMs = 1000;
constexpr double kFailureHoldsMs = 10'000;

/// Lays a request's inputs and its result out in one piece of shared memory.
class Parcel {
 public:
  Parcel(const plan::Segment& segment, std::span<const jpeg::Frame* const> frames,
         std::span<const Band> inputs, Span rows, const jpeg::Encoding* encoding, bool is_timed)
      : request_(Work{segment}), work_(*request_) {
    const Layout& result = segment.layout();
    const std::vector<Rect> regions = segment.regions({{0, result.width}, rows});
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const Layout& layout = segment.steps[i].layout;
      SharedPart& part = work_.inputs.emplace_back(
          SharedPart{.rows = frames.empty() ? regions[i].y : Span{0, layout.height}});
      if (!frames.empty() && frames[i] != nullptr) part.frame = *frames[i];
      place(part, layout);
    }
    work_.is_timed = is_timed;
    if (encoding != nullptr) {
      work_.encoding = *encoding;
    } else {
      place(work_.output = {.rows = rows}, result);
    }

    memory_ = std::make_unique<io::SharedMemory>(bytes_);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const SharedPart& part = work_.inputs[i];
      if (part.frame) {
        part.frame->read_scan(
            reinterpret_cast<std::uint8_t*>(memory_->bytes().data() + part.offset));
      } else {
        copy_rows(inputs[i].view_of(part.rows),
                  band_at(memory_->bytes(), part, segment.steps[i].layout).view);
      }
    }
    const double samples =
        frames.empty() ? 0 : 3.0 * (regions.front().area() + regions.back().area());
    patience_ms_ =
        kWorkPatienceMs +
        (segment.cost(regions.back()) + kUnitsForEachCodedSample * samples) / kUnitsForEachMs;
  }

  const Request& request() const { return request_; }
  const io::Descriptor& memory() const { return memory_->descriptor(); }
  double patience_ms() const { return patience_ms_; }
  ImageView result() const {
    return band_at(memory_->bytes(), work_.output, work_.segment.layout()).view;
  }

 private:
  void place(SharedPart& part, const Layout& picture) {
    part.offset = round_up(bytes_, 64);
    bytes_ = part.offset + (part.frame ? part.frame->scan_bytes
                                       : padded_stride_bytes(picture) * part.rows.size());
  }

  Request request_;
  Work& work_;
  std::int64_t bytes_ = 0;
  std::unique_ptr<io::SharedMemory> memory_;
  double patience_ms_;
};

class ServedBackend final : public Backend {
 public:
  ServedBackend(ServerInfo server, ClientOptions options)
      : server_(std::move(server)), options_(std::move(options)) {}

  std::string name() const override {
    const std::lock_guard lock(mutex_);
    std::string served = "server: " + server_.name;
    if (!fallback_) return served;
    return was_served_ ? fmt::format("{} and {}", served, fallback_->name()) : fallback_->name();
  }

  // A request costs as much as copying some megabytes, so bands are large.
  BandSizes band_sizes() const override { return {32 << 20, server_.largest_band_bytes}; }

  std::unique_ptr<Program> prepare(const plan::Segment& segment) override;
  bool may_take_jpeg() const override { return true; }
  std::unique_ptr<JpegProgram> prepare_jpeg(const JpegPass& pass) override;
  std::unique_ptr<Counter> start_tally(const Layout& picture) override;

  const ServerInfo& server() const { return server_; }

  Backend& fallback() {
    const std::lock_guard lock(mutex_);
    if (!fallback_) fallback_ = options_.fallback();
    return *fallback_;
  }

  /// Has the server do what a Parcel of these describes, and fills `data` with the result. Nothing
  /// if the fallback must do it instead.
  std::optional<Reply> ask(const plan::Segment& segment, std::span<const jpeg::Frame* const> frames,
                           Span rows, const jpeg::Encoding* encoding, JpegPassData& data) try {
    if (has_failed_) return std::nullopt;
    const Parcel parcel(segment, frames, data.inputs, rows, encoding, data.times != nullptr);
    Reply reply;
    io::Descriptor scan = exchange(parcel, reply);
    if (reply.status == Reply::Status::Building) return std::nullopt;
    if (reply.status == Reply::Status::GivenBack && !frames.empty()) return reply;
    if (reply.status != Reply::Status::Done)
      fail(ErrorCode::Device, "{}", io::printable(reply.text));

    if (encoding == nullptr) {
      copy_rows(parcel.result(), data.pixels.view);
    } else {
      const auto memory =
          std::make_shared<io::SharedMemory>(std::move(scan), 2 * jpeg::Frame::kMostScanBytes);
      if (reply.scan_bytes < 1 || reply.scan_bytes > std::ssize(memory->bytes()))
        fail(ErrorCode::Device, "its scan is cut short");
      data.scan = {reply.tables,
                   {reinterpret_cast<const std::uint8_t*>(memory->bytes().data()),
                    static_cast<std::size_t>(reply.scan_bytes)},
                   memory};
    }
    if (data.times != nullptr) *data.times = reply.times;
    was_served_ = true;
    return reply;
  } catch (const Error& error) {
    check_cancelled();  // which is no fault of the server's
    give_up(error);
    return std::nullopt;
  }

 private:
  io::Descriptor exchange(const Parcel& parcel, Reply& reply) const {
    Contact& contact = per_process<Contact>();
    std::unique_lock lock(contact.mutex);
    wait_watching(contact.request_ended, lock,
                  [&] { return contact.requests < kMostRequestsAtOnce; });
    ++contact.requests;
    lock.unlock();
    const ScopeExit ending([&] {
      lock.lock();
      --contact.requests;
      contact.request_ended.notify_one();
    });

    std::optional<io::Socket> socket = io::Socket::connect(server_.path);
    if (!socket) fail(ErrorCode::Io, "it has gone");
    const io::Patience patience = patience_for(parcel.patience_ms());
    send(*socket, parcel.request(), &parcel.memory(), patience);
    const DeviceWait waiting;
    io::Descriptor scan = receive(*socket, reply, patience);
    if (reply.status != Reply::Status::Building || !options_.waits_for_kernels) return scan;
    // A server that is merely busy still answers a greeting, so one that is stuck is not waited for
    // that long.
    const io::Patience building =
        [&, whole = patience_for(kBuildingPatienceMs + parcel.patience_ms())] {
          whole();
          if (!find_server()) fail(ErrorCode::Io, "it no longer answers");
        };
    return receive(*socket, reply, building);
  }

  void give_up(const Error& error) {
    if (has_failed_.exchange(true)) return;
    {
      Contact& contact = per_process<Contact>();
      const std::lock_guard lock(contact.mutex);
      contact.remember(std::nullopt, kFailureHoldsMs);
    }
    if (options_.warn)
      options_.warn(
          fmt::format("the server failed, and this process does its own work: {}", error.what()));
  }

  const ServerInfo server_;
  const ClientOptions options_;
  std::atomic<bool> has_failed_{false};
  std::atomic<bool> was_served_{false};
  mutable std::mutex mutex_;
  std::shared_ptr<Backend> fallback_;
};

class ServedProgram final : public Program {
 public:
  ServedProgram(ServedBackend& backend, const plan::Segment& segment)
      : backend_(backend), segment_(segment) {}

  void run(std::span<const Band> inputs, const Band& output, StepTimes* times) override {
    if (!own_) {
      JpegTimes spent;
      JpegPassData data{
          {inputs.begin(), inputs.end()}, output, {}, times != nullptr ? &spent : nullptr};
      if (const std::optional<Reply> reply =
              backend_.ask(segment_, {}, output.rows, nullptr, data)) {
        if (times != nullptr) times->add(spent.pixels);
        strategy_ = reply->text;
        return;
      }
      own_ = backend_.fallback().prepare(segment_);
    }
    own_->run(inputs, output, times);
  }

  std::string strategy() const override { return own_ ? own_->strategy() : strategy_; }

 private:
  ServedBackend& backend_;
  const plan::Segment& segment_;
  std::string strategy_;
  std::unique_ptr<Program> own_;
};

class ServedJpegProgram final : public JpegProgram {
 public:
  ServedJpegProgram(ServedBackend& backend, const JpegPass& pass)
      : backend_(backend), pass_(pass) {}

  bool run(JpegPassData& data) override {
    const Span rows{0, pass_.segment.layout().height};
    if (const std::optional<Reply> reply =
            backend_.ask(pass_.segment, pass_.frames, rows, pass_.encoding, data)) {
      strategy_ = reply->text;
      return reply->status == Reply::Status::Done;
    }
    own_ = backend_.fallback().prepare_jpeg(pass_);
    return own_ && own_->run(data);
  }

  std::string strategy() const override { return own_ ? own_->strategy() : strategy_; }
  std::string device() const override {
    return own_ ? own_->device() : fmt::format("opencl:{}", backend_.server().device_index);
  }

 private:
  ServedBackend& backend_;
  const JpegPass& pass_;
  std::string strategy_;
  std::unique_ptr<JpegProgram> own_;
};

std::unique_ptr<Program> ServedBackend::prepare(const plan::Segment& segment) {
  return std::make_unique<ServedProgram>(*this, segment);
}

std::unique_ptr<JpegProgram> ServedBackend::prepare_jpeg(const JpegPass& pass) {
  return std::make_unique<ServedJpegProgram>(*this, pass);
}

// Counting costs the CPU no more than copying the pixels for the server would.
std::unique_ptr<Counter> ServedBackend::start_tally(const Layout& picture) {
  return cpu::make_counter(picture, 1);
}

}  // namespace

std::optional<ServerInfo> find_server() {
  const std::string path = socket_path();
  Contact& contact = per_process<Contact>();
  const std::lock_guard lock(contact.mutex);
  if (contact.path == path && Stopwatch().start_ms() < contact.holds_until_ms)
    return contact.server;
  contact.path = path;
  contact.remember(std::nullopt, kAnswerHoldsMs);
  std::optional<io::Socket> socket = io::Socket::connect(path);
  if (!socket) return std::nullopt;
  try {
    const io::Patience patience = patience_for(kGreetingPatienceMs);
    send(*socket, Request(), nullptr, patience);
    Reply reply;
    receive(*socket, reply, patience);
    if (reply.status != Reply::Status::Done || reply.largest_band_bytes < 1)
      fail(ErrorCode::Device, "it has no device");
    contact.remember(ServerInfo{path, io::printable(reply.text), reply.device_index,
                                reply.gpu_identity, reply.largest_band_bytes},
                     kAnswerHoldsMs);
  } catch (const Error&) {
    check_cancelled();
    contact.remember(std::nullopt, kFailureHoldsMs);
  }
  return contact.server;
}

std::shared_ptr<Backend> open(ServerInfo server, ClientOptions options) {
  return std::make_shared<ServedBackend>(std::move(server), std::move(options));
}

}  // namespace pixwind::remote
