#include "backends/reference/reference.h"

#include <cstring>
#include <limits>

#include "backends/reference/jpeg.h"
#include "backends/reference/primitives.h"
#include "base/overloaded.h"
#include "base/stopwatch.h"
#include "pixwind/image.h"

namespace pixwind::reference {
namespace {

// Rows that the band lacks read as white or NaN, so that a wrong region shows in the result.
void spread(const Band& band, const MutableImageView& whole) {
  std::memset(whole.data, 0xff, whole.stride_bytes * whole.layout.height);
  copy_rows(band.view, whole.rows(band.rows.begin, band.rows.size()));
}

class ReferenceProgram : public Program {
 public:
  explicit ReferenceProgram(const plan::Segment& segment) : segment_(segment) {}

  void run(std::span<const Band> inputs, const Band& output, StepTimes* times) override {
    StepTimes spent;
    std::vector<Image> results;
    std::vector<int> uses_left = segment_.use_counts();
    for (const plan::Step& step : segment_.steps) {
      const Stopwatch stopwatch;
      std::vector<ImageView> in;
      in.reserve(step.inputs.size());
      for (const int input : step.inputs) in.push_back(results[input].view());
      const MutableImageView out = results.emplace_back(step.layout).mutable_view();
      std::visit(Overloaded{[&](const plan::Input&) { spread(inputs[results.size() - 1], out); },
                            [&](const auto& primitive) { compute(primitive, in, out); }},
                 step.primitive);
      for (const int input : step.inputs) {
        if (--uses_left[input] == 0) results[input] = {};
      }
      spent.steps.push_back(stopwatch.elapsed_ms());
    }
    if (times != nullptr) times->add(spent);
    copy_rows(results.back().view().rows(output.rows.begin, output.rows.size()), output.view);
  }

  std::string strategy() const override { return "each step whole, one sample at a time"; }

 private:
  const plan::Segment& segment_;
};

class ReferenceJpegProgram : public JpegProgram {
 public:
  explicit ReferenceJpegProgram(const JpegPass& pass) : pass_(pass), steps_(pass.segment) {}

  bool run(JpegPassData& data) override {
    const auto whole = [](const Layout& layout) {
      return Band::allocate(layout, {0, layout.height});
    };
    JpegTimes untimed;
    JpegTimes& spent = data.times != nullptr ? *data.times : untimed;
    const Stopwatch decoding;
    std::vector<Band> inputs = data.inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (pass_.frames[i] == nullptr) continue;
      inputs[i] = whole(pass_.frames[i]->layout());
      if (!decode_jpeg(*pass_.frames[i], inputs[i].view)) return false;
    }
    spent.decode = decoding.elapsed_ms();

    const Band result = pass_.encoding != nullptr ? whole(pass_.segment.layout()) : data.pixels;
    steps_.run(inputs, result, &spent.pixels);
    if (pass_.encoding == nullptr) return true;

    const Stopwatch encoding;
    std::optional<jpeg::CodedScan> scan = encode_jpeg(*pass_.encoding, result.view);
    spent.encode = encoding.elapsed_ms();
    if (scan) data.scan = std::move(*scan);
    return scan.has_value();
  }

  std::string strategy() const override { return steps_.strategy(); }
  std::string device() const override { return "reference"; }

 private:
  const JpegPass& pass_;
  ReferenceProgram steps_;
};

class ReferenceCounter : public Counter {
 public:
  explicit ReferenceCounter(const Layout& picture) : tally_(picture) {}

  void add(const Band& band) override { count(band.view, tally_); }
  plan::Tally finish() override { return tally_; }

 private:
  plan::Tally tally_;
};

class ReferenceBackend : public Backend {
 public:
  std::string name() const override { return "reference"; }

  BandSizes band_sizes() const override {
    constexpr auto kAny = std::numeric_limits<std::int64_t>::max();
    return {kAny, kAny};
  }

  std::unique_ptr<Counter> start_tally(const Layout& picture) override {
    return std::make_unique<ReferenceCounter>(picture);
  }

  std::unique_ptr<Program> prepare(const plan::Segment& segment) override {
    return std::make_unique<ReferenceProgram>(segment);
  }

  bool may_take_jpeg() const override { return true; }

  std::unique_ptr<JpegProgram> prepare_jpeg(const JpegPass& pass) override {
    return std::make_unique<ReferenceJpegProgram>(pass);
  }
};

}  // namespace

std::shared_ptr<Backend> open() {
  return std::make_shared<ReferenceBackend>();
}

}  // namespace pixwind::reference
