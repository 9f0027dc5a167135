#include "backends/harness.h"

#include "api/run.h"
#include "backends/cpu/cpu.h"
#include "base/text.h"
#include "ops/job/command.h"
#include "platform/system.h"
#include "support/pictures.h"

namespace pixwind::testing {
namespace {

/// A picture with guard bytes around each of its rows.
class Guarded {
 public:
  explicit Guarded(const Layout& layout)
      : stride_(layout.row_bytes() + kGap), bytes_(stride_ * layout.height + kGap, kPattern) {
    view_ = {bytes_.data() + kGap, layout, stride_};
  }

  const MutableImageView& view() const { return view_; }

  bool guards_intact() const {
    for (std::size_t gap = 0; gap < bytes_.size(); gap += stride_) {
      if (std::count(&bytes_[gap], &bytes_[gap] + kGap, kPattern) != kGap) return false;
    }
    return true;
  }

 private:
  static constexpr int kGap = 68;  // more than a vector, and it shifts each row's alignment
  static constexpr std::byte kPattern{0xa5};

  std::ptrdiff_t stride_;
  std::vector<std::byte> bytes_;
  MutableImageView view_;
};

struct Way {
  int threads;
  int band_rows;
  bool streamed;
};

}  // namespace

Case options_case(const std::string& options) {
  return {options, [options](ops::Job& job) { ops::apply_options(options, job); }};
}

const std::vector<std::string>& devices_under_test() {
  static const std::vector<std::string> devices = [] {
    std::vector<std::string> list;
    const std::string named = system::environment("PIXWIND_TEST_DEVICES").value_or("cpu,opencl");
    for (const std::string_view name : split(named, ",")) {
      if (name != "cpu") {
        list.emplace_back(name);
        continue;
      }
      for (const std::string_view set : cpu::instruction_sets())
        list.push_back("cpu:" + std::string(set));
    }
    return list;
  }();
  return devices;
}

void expect_identical_everywhere(const Case& test, const Image& input, SampleType output_type,
                                 Ways which) {
  const auto start = [&](Run& run, bool streamed) {
    if (streamed) {
      run.job().add(ops::picture_of(std::make_unique<MemorySource>(input.view())));
    } else {
      run.job().add(Band::borrow(input.view()), {});
    }
    test.action(run.job());
    // A bilevel result is compared as packed bits where bytes are asked for.
    if (output_type != SampleType::U8) run.job().settings.depth = sample_bits(output_type);
  };
  const RunOptions on_reference{.device = "reference"};
  Run reference(on_reference);
  start(reference, false);
  const Image want = reference.to_image();

  const int height = want.layout().height;
  const std::vector<Way> ways{
      {1, 0, false}, {5, 0, false}, {3, height / 3 + 1, true}, {2, height > 40 ? 13 : 1, true}};
  for (const std::string& device : devices_under_test()) {
    for (const Way& way : ways) {
      if (which == Ways::ThreeBands && way.threads != 3) continue;
      if (!device.starts_with("cpu") && way.threads == 5) continue;  // the same as the first
      const RunOptions options{
          .device = device, .threads = way.threads, .band_rows = way.band_rows};
      const Guarded got(want.layout());
      Run run(options);
      start(run, way.streamed);
      run.to_band(Band::borrow(got.view()));
      ASSERT_TRUE(got.guards_intact()
                      ? same_bytes(got.view(), want.view())
                      : ::testing::AssertionFailure() << "wrote outside the picture")
          << "\n"
          << test.name << " on " << plan::describe(input.layout()) << " to "
          << plan::describe(want.layout()) << ", " << device << ", " << way.threads
          << " threads, bands of " << way.band_rows;
    }
  }
}

}  // namespace pixwind::testing
