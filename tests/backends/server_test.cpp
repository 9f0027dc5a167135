// A server in this process, on the best OpenCL device: what it takes, and what it refuses.

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <future>
#include <random>
#include <thread>

#include "backends/harness.h"
#include "backends/jpeg_files.h"
#include "base/stopwatch.h"
#include "codecs/stored.h"
#include "plan/planner.h"
#include "platform/shared_memory.h"
#include "remote/check.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

class Served : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::ranges::count(devices_under_test(), "opencl") == 0)
      GTEST_SKIP() << "PIXWIND_TEST_DEVICES leaves OpenCL out";
    std::promise<void> ready;
    server_ = std::jthread([&](const std::stop_token& stop) {
      serve({.socket = path_,
             .on_ready = [&](const std::string&, const std::string&) { ready.set_value(); },
             .on_warning = [this](const std::string& text) { refusals_ += text + "\n"; },
             .stop = stop});
    });
    ready.get_future().wait();
    setenv("PIXWIND_SOCKET", path_.c_str(), 1);
  }

  void TearDown() override { unsetenv("PIXWIND_SOCKET"); }

  /// Stops the server.
  std::string refusals() {
    server_ = {};
    return refusals_;
  }

  /// The server's last reply.
  remote::Reply ask(const remote::Work& work, const io::Descriptor* memory) const {
    io::Socket socket = io::Socket::connect(path_).value();
    remote::send(socket, work, memory, [] {});
    remote::Reply reply{remote::Reply::Status::Building};
    while (reply.status == remote::Reply::Status::Building) remote::receive(socket, reply, [] {});
    return reply;
  }

  const std::string path_ =
      fmt::format("{}pixwind-{}-{}", ::testing::TempDir(), getpid(), Stopwatch().start_ms());
  std::string refusals_;
  std::jthread server_;
};

TEST_F(Served, TakesEveryCaseOfTheTable) {
  const Image input = noise({33, 21, 3}, 1);
  Report report;
  Pipeline("-negate").run(input, {.device = "opencl", .report = &report});
  ASSERT_TRUE(report.device.starts_with("server: ")) << report.device;
  for (const Case& test : all_cases())
    expect_identical_everywhere(test, input, SampleType::U8, Ways::ThreeBands);
  EXPECT_EQ(refusals(), "");
}

// A JPEG of 40x24 that is shrunk and encoded again.
struct JpegWork {
  JpegWork() {
    const FileBytes file =
        libjpeg_encode(draw(Scene::Photo, 40, 24, 3), {{{2, 2}, {1, 1}, {1, 1}}});
    const auto pictures = codecs::open_memory_pictures(file, "file", {});
    const jpeg::Frame& frame = *pictures.at(0).rows->jpeg_frame();
    frame.read_scan(reinterpret_cast<std::uint8_t*>(memory.bytes().data()));
    const plan::Resample halving{plan::Axis::Y, {0, 22}, {0, 2, 4}, {0.5, 0.5, 0.5, 0.5}};
    const plan::NodePtr in = plan::input(std::make_shared<Source>(), frame.layout());
    work.segment =
        plan::make_plan(plan::levels_as(plan::resample(in, halving), SampleType::U8)).at(0);
    work.inputs = {{0, {0, 24}, frame}};
    work.encoding = jpeg::Encoding{{40, 2, 3}};
    for (jpeg::Quantiser& table : work.encoding->quantisers) table.fill(9);
  }

  io::SharedMemory memory{4096};
  remote::Work work;
};

TEST_F(Served, RefusesWorkThatWouldLeaveItsMemory) {
  using remote::Work;
  const JpegWork sound;
  const auto resample = [](Work& work) -> plan::Resample& {
    return std::get<plan::Resample>(work.segment.steps[1].primitive);
  };
  const std::function<void(Work&)> faults[] = {
      [&](Work& work) { resample(work).first[1] = 23; },
      [&](Work& work) { resample(work).starts[1] = 5; },
      [&](Work& work) { resample(work).weights.pop_back(); },
      [](Work& work) { work.segment.steps[1].inputs = {1}; },
      [](Work& work) { work.segment.steps[1].layout.width = 41; },
      [](Work& work) {
        work.segment.steps[1].primitive = plan::Remap{plan::identity_indices(40), {0, 24}};
      },
      [](Work& work) {
        work.segment.steps[1].primitive =
            plan::Point{{{plan::Op::Sample, {-1, -1, -1, -1}, 0, 1}}, {0, 0, 0}};
      },
      [](Work& work) { work.segment.steps.clear(); },
      [](Work& work) { work.inputs.clear(); },
      [](Work& work) { work.inputs[0].offset = 4080; },
      [](Work& work) { work.inputs[0].offset = -16; },
      [](Work& work) { work.inputs[0].frame.value().geometry.height = 240; },
      [](Work& work) { work.inputs[0].frame.value().geometry.factors[1].across = 0; },
      [](Work& work) { work.inputs[0].frame.value().tables[2].ac.counts[0] = 200; },
      [](Work& work) { work.inputs[0].frame.value().restart_interval = -1; },
      [](Work& work) { work.encoding.value().quantisers[1][5] = 0; },
      [](Work& work) { work.encoding.value().tables.emplace(); },
      [](Work& work) { work.encoding.reset(); },
  };
  for (const auto& fault : faults) {
    Work work = sound.work;
    fault(work);
    EXPECT_EQ(ask(work, &sound.memory.descriptor()).status, remote::Reply::Status::Failed)
        << "fault " << &fault - faults;
  }
  EXPECT_EQ(ask(sound.work, nullptr).status, remote::Reply::Status::Failed);
  EXPECT_EQ(ask(sound.work, &sound.memory.descriptor()).status, remote::Reply::Status::Done);
}

TEST_F(Served, OutlivesDamagedMessages) {
  // The bytes of a sound request, as a listener gets them.
  const JpegWork sound;
  io::Listener tap(path_ + "-tap");
  {
    io::Socket socket = io::Socket::connect(path_ + "-tap").value();
    remote::send(socket, sound.work, nullptr, [] {});
  }
  std::vector<std::byte> message;
  try {
    for (io::Socket socket = tap.accept().value();;)
      socket.receive({&message.emplace_back(), 1}, [] {});
  } catch (const Error&) {
    message.pop_back();
  }

  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<std::byte> damaged = message;
    // Most of the message is tables, in which any value is sound. The structure is at its start.
    const std::size_t reach = trial % 2 == 0 ? 240 : damaged.size();
    for (int i = 0; i <= trial % 3; ++i)
      damaged[random() % reach] = static_cast<std::byte>(random());
    io::Socket socket = io::Socket::connect(path_).value();
    try {
      socket.send(damaged, &sound.memory.descriptor(), [] {});
      if (trial % 10 == 0 || !std::equal(message.begin(), message.begin() + 16, damaged.begin()))
        continue;
      remote::Reply reply;
      remote::receive(socket, reply, [] {});
      refused += reply.status == remote::Reply::Status::Failed ? 1 : 0;
    } catch (const Error& error) {
      ADD_FAILURE() << "trial " << trial << ": " << error.what();
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_EQ(ask(sound.work, &sound.memory.descriptor()).status, remote::Reply::Status::Done);
}

}  // namespace
}  // namespace pixwind::testing
