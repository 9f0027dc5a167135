#include "codecs/tiff/pyramid.h"

#include <vector>

namespace pixwind::codecs {
namespace {

template <class Sample>
class HalvingSink final : public RowSink {
 public:
  HalvingSink(const Layout& layout, bool has_alpha, std::unique_ptr<RowSink> level,
              std::unique_ptr<RowSink> smaller)
      : half_(half_of(layout)),
        has_alpha_(has_alpha),
        level_(std::move(level)),
        smaller_(std::move(smaller)),
        upper_(std::size_t{1} * layout.width * layout.channels),
        means_(std::size_t{1} * half_.width * half_.channels) {}

  void write(const ImageView& rows) override {
    level_->write(rows);
    for (int y = 0; y < rows.layout.height; ++y) {
      const auto* row = reinterpret_cast<const Sample*>(rows.row(y));
      has_upper_ = !has_upper_;
      if (has_upper_) {
        std::copy_n(row, upper_.size(), upper_.data());
        continue;
      }
      for (int x = 0; x < half_.width; ++x) average(x, row);
      smaller_->write({means_.data(), {half_.width, 1, half_.channels, half_.type}});
    }
  }

  void finish() override {
    level_->finish();
    smaller_->finish();
  }

 private:
  void average(std::size_t x, const Sample* lower) {
    constexpr float kRounding = std::is_integral_v<Sample> ? 0.5F : 0;
    const int channels = half_.channels;
    const std::size_t left = 2 * x * channels;
    const Sample* const square[] = {&upper_[left], &upper_[left + channels], &lower[left],
                                    &lower[left + channels]};
    for (int c = 0; c < channels; ++c) {
      float sum = 0;
      float weights = 0;
      for (const Sample* pixel : square) {
        const float weight = has_alpha_ && c < channels - 1 ? pixel[channels - 1] : 1;
        sum += weight * pixel[c];
        weights += weight;
      }
      means_[x * channels + c] = static_cast<Sample>(weights > 0 ? sum / weights + kRounding : 0);
    }
  }

  const Layout half_;
  const bool has_alpha_;
  const std::unique_ptr<RowSink> level_;
  const std::unique_ptr<RowSink> smaller_;
  std::vector<Sample> upper_;
  std::vector<Sample> means_;
  bool has_upper_ = false;
};

}  // namespace

Layout half_of(const Layout& layout) {
  return {layout.width / 2, layout.height / 2, layout.channels, layout.type};
}

std::unique_ptr<RowSink> with_smaller_level(const Layout& layout, bool has_alpha,
                                            std::unique_ptr<RowSink> level,
                                            std::unique_ptr<RowSink> smaller) {
  const auto make = [&](auto sample) -> std::unique_ptr<RowSink> {
    return std::make_unique<HalvingSink<decltype(sample)>>(layout, has_alpha, std::move(level),
                                                           std::move(smaller));
  };
  if (layout.type == SampleType::F32) return make(0.0F);
  return layout.type == SampleType::U16 ? make(std::uint16_t{}) : make(std::uint8_t{});
}

}  // namespace pixwind::codecs
