#include <algorithm>
#include <cmath>

#include "backends/cpu/cpu.h"
#include "backends/opencl/opencl.h"
#include "base/fail.h"
#include "base/stopwatch.h"
#include "choice/devices.h"
#include "choice/estimate.h"
#include "choice/rates.h"
#include "plan/planner.h"
#include "plan/random.h"

namespace pixwind {
namespace choice {
namespace {

using plan::NodePtr;

NodePtr speckled(const Layout& layout) {
  const Band band = Band::allocate(layout, {0, layout.height});
  for (int y = 0; y < layout.height; ++y) {
    const plan::RowKeys keys(1, y);
    for (int i = 0; i < layout.row_bytes(); ++i) {
      band.view.row(y)[i] = static_cast<std::byte>(255 * plan::random_unit(keys, i));
    }
  }
  return plan::input(band);
}

// A blur, a 5x5 kernel and a tone curve.
NodePtr photo_work(const NodePtr& photo) {
  const Layout& layout = photo->layout;
  const std::vector<float> weights(17, 1.0F / 17);
  NodePtr result = plan::filter(photo, {plan::Axis::Y, weights, -8}, layout.height);
  result = plan::filter(result, {plan::Axis::X, weights, -8}, layout.width);
  plan::Convolve square;
  for (int i = 0; i < 25; ++i) square.taps.push_back({i % 5 - 2, i / 5 - 2, 0.04F});
  result =
      plan::point(plan::convolve(result, square, layout.width, layout.height), [](plan::Pixel p) {
        for (plan::Value& level : p) level = sqrt(abs(level) * 255);
        return p;
      });
  return plan::levels_as(result, SampleType::U8);
}

// A median, a threshold and a dilation.
NodePtr page_work(const NodePtr& page) {
  const Layout& layout = page->layout;
  plan::Rank square{.index = 4};
  for (int i = 0; i < 9; ++i) square.taps.push_back({i % 3 - 1, i / 3 - 1});
  const NodePtr bits =
      plan::levels_as(plan::rank(page, square, layout.width, layout.height), SampleType::Bit);
  return plan::rank(bits, {square.taps}, layout.width, layout.height);
}

plan::Segment copying(const Layout& layout) {
  return {{{plan::Input{}, layout, {}}, {plan::identity_remap(layout), layout, {0}}}};
}

// The least of a few runs, after one to warm up.
double best_ms(Program& program, const Band& in, const Band& out) {
  program.run({&in, 1}, out, nullptr);
  double best = INFINITY;
  const Stopwatch all;
  for (int run = 0; run < 9 && (run < 2 || all.elapsed_ms() < 150); ++run) {
    const Stopwatch stopwatch;
    program.run({&in, 1}, out, nullptr);
    best = std::min(best, stopwatch.elapsed_ms());
  }
  return best;
}

// With the pixels where the back end likes them.
double picoseconds_per_unit(Backend& backend, const NodePtr& work) {
  const plan::Segment segment = plan::make_plan(work).at(0);
  const Band& host = segment.source(0).whole;
  const Band in = backend.allocate(host.view.layout, host.rows);
  const plan::Segment copy = copying(host.view.layout);
  backend.prepare(copy)->run({&host, 1}, in, nullptr);
  const Load load(segment);
  return 1e9 * best_ms(*backend.prepare(segment), in, backend.allocate(work->layout, host.rows)) /
         (load.photo_units + load.page_units);
}

double gigabytes_per_second(Backend& backend, const NodePtr& photo) {
  const Band& host = std::get<plan::Input>(photo->primitive).source->whole;
  const plan::Segment copy = copying(photo->layout);
  const double ms = best_ms(*backend.prepare(copy), host, Band::allocate(photo->layout, host.rows));
  return 2e-6 * static_cast<double>(photo->layout.row_bytes()) * photo->layout.height / ms;
}

// Of a point program that no cache can have seen: its steps are in a random order.
double compile_ms(Backend& backend, const NodePtr& photo) {
  const auto seed = static_cast<std::uint64_t>(Stopwatch().start_ms() * 1000);
  const NodePtr fresh = plan::point({photo, photo}, [&](std::span<const plan::Pixel> in) {
    plan::Value level = in[0][0];
    for (int bit = 0; bit < 24; ++bit)
      level = (seed >> bit & 1) != 0 ? level + in[1][1] : level * in[1][2];
    return plan::Pixel{level};
  });
  const plan::Segment segment = plan::make_plan(fresh).at(0);
  const Stopwatch stopwatch;
  backend.prepare(segment);
  return stopwatch.elapsed_ms();
}

}  // namespace
}  // namespace choice

std::vector<DeviceRates> calibrate_devices(
    const std::function<void(const std::string&)>& on_warning) {
  using namespace choice;
  const int threads = choose_threads(0);
  const plan::NodePtr photo = speckled({3008, 2000, 3});
  const plan::NodePtr page = speckled({2560, 3328, 1});
  const auto measure = [&](Backend& backend, DeviceRates& rates, int times) {
    rates.photo_ps = times * picoseconds_per_unit(backend, photo_work(photo));
    rates.page_ps = times * picoseconds_per_unit(backend, page_work(page));
  };
  std::vector<DeviceRates> all{{cpu_identity()}};
  measure(*cpu::open(cpu::instruction_sets()[0], threads), all[0], threads);

  const Stopwatch loading;
  const std::vector<opencl::DeviceFacts>& devices = opencl::devices();
  const double load_ms = loading.elapsed_ms();
  for (int i = 0; i < std::ssize(devices); ++i) {
    if (!devices[i].is_usable()) continue;
    try {
      DeviceRates rates{devices[i].identity(), devices[i].is_gpu};
      const Stopwatch opening;
      const std::shared_ptr<Backend> backend = opencl::open(i, threads);
      // The first transfers and the closing take about a third as long again.
      rates.start_ms = 1.35 * (load_ms + opening.elapsed_ms());
      rates.compile_ms = compile_ms(*backend, photo);
      measure(*backend, rates, 1);
      rates.transfer_gb_per_s = gigabytes_per_second(*opencl::open(i, 1), photo);
      rates.bus_gb_per_s = gigabytes_per_second(*backend, photo);
      all.push_back(rates);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::Device) throw;
      if (on_warning) on_warning(fmt::format("opencl:{} is left out: {}", i, error.what()));
    }
  }
  RateTable::save(all);
  return all;
}

std::string describe_device_profile() {
  return choice::RateTable::load().status;
}

}  // namespace pixwind
