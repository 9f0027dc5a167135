// plan::Gather. Lanes are neighbouring pixels of an output row. Whole positions stay floats until
// they have been clamped to the picture.

using Floats = hn::Vec<Wide>;
using Integers = hn::Vec<WideIntegers>;

HWY_INLINE Floats bounded(Floats value, float least, float most) {
  return lesser(greater(value, hn::Set(Wide{}, least)), hn::Set(Wide{}, most));
}

HWY_INLINE Floats plus(Floats value, int number) {
  return hn::Add(value, hn::Set(Wide{}, static_cast<float>(number)));
}

// Whole positions as indices into a side of `size`.
HWY_INLINE Integers nearest_indices(Floats positions, int size) {
  const WideIntegers d;
  return hn::Min(hn::Max(truncated(Wide{}, positions), hn::Zero(d)), hn::Set(d, size - 1));
}

// The 32-bit words at `offsets` bytes into `rows`, without a gather's 32-bit addresses.
HWY_NOINLINE Integers words_one_by_one(const ImageView& in, Integers rows, Integers offsets) {
  const WideIntegers d;
  std::int32_t row_numbers[kLanes];
  std::int32_t words[kLanes];
  hn::StoreU(rows, d, row_numbers);
  hn::StoreU(offsets, d, words);
  for (int k = 0; k < kLanes; ++k) std::memcpy(&words[k], in.row(row_numbers[k]) + words[k], 4);
  return hn::LoadU(d, words);
}

/// A row of the picture for each lane, from which pixels are read by their columns.
template <class T, int kChannels>
class LaneRows {
 public:
  HWY_INLINE LaneRows(const ImageView& in, Floats rows)
      : rows_(nearest_indices(rows, in.layout.height)),
        starts_(hn::Mul(rows_, hn::Set(WideIntegers{}, static_cast<int>(in.stride_bytes)))),
        in_(in),
        is_huge_(std::abs(in.stride_bytes) * in.layout.height > hwy::LimitsMax<std::int32_t>()) {}

  /// Whether read_inside() may take `count` pixels from the columns `first`.
  HWY_INLINE bool is_inside(Floats first, int count) const {
    const Wide d;
    const int columns_read = ceil_div(round_up(count * kPixelBytes, 4), kPixelBytes);
    const auto most = hn::Set(d, static_cast<float>(in_.layout.width - columns_read));
    return hn::AllTrue(d, hn::And(hn::Ge(first, hn::Zero(d)), hn::Lt(first, most)));
  }

  /// Neighbouring pixels. Gathers are slow, so bytes are fetched four at a time.
  template <int kSamples>
  HWY_INLINE void read_inside(Floats first, Floats (&samples)[kSamples]) const {
    const WideIntegers d;
    const auto offsets = hn::Mul(truncated(Wide{}, first), hn::Set(d, kPixelBytes));
    auto word = hn::Zero(d);
#pragma GCC unroll 16
    for (int i = 0; i < kSamples; ++i) {
      const int byte = i * static_cast<int>(sizeof(T));
      word = byte % 4 == 0 ? words(hn::Add(offsets, hn::Set(d, byte))) : hn::ShiftRight<8>(word);
      samples[i] = first_sample(word);
    }
  }

  /// One pixel, at any column.
  HWY_INLINE void read_anywhere(Floats column, Floats* samples) const {
    const WideIntegers d;
    const auto offsets =
        hn::Mul(nearest_indices(column, in_.layout.width), hn::Set(d, kPixelBytes));
    if constexpr (std::is_same_v<T, float>) {
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        samples[c] = first_sample(words(hn::Add(offsets, hn::Set(d, 4 * c))));
      }
    } else {
      // A word must not reach past the row's end, so the last pixels lie further into theirs.
      const auto inside = hn::Min(offsets, hn::Set(d, in_.layout.width * kPixelBytes - 4));
      auto word = hn::Shr(words(inside), hn::ShiftLeft<3>(hn::Sub(offsets, inside)));
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c, word = hn::ShiftRight<8>(word)) {
        samples[c] = first_sample(word);
      }
    }
  }

  /// The pixels from the column `i` + `first` on.
  template <int kSamples>
  HWY_INLINE void read(Floats i, int first, Floats (&samples)[kSamples]) const {
    constexpr int kCount = kSamples / kChannels;
    const Floats left = plus(i, first);
    if (is_inside(left, kCount)) return read_inside(left, samples);
    for (int m = 0; m < kCount; ++m) read_anywhere(plus(i, first + m), samples + m * kChannels);
  }

 private:
  static constexpr int kPixelBytes = kChannels * sizeof(T);

  static HWY_INLINE Floats first_sample(Integers word) {
    if constexpr (std::is_same_v<T, float>) return hn::BitCast(Wide{}, word);
    return hn::ConvertTo(Wide{}, hn::And(word, hn::Set(WideIntegers{}, 255)));
  }

  HWY_INLINE Integers words(Integers offsets) const {
    if (HWY_UNLIKELY(is_huge_)) return words_one_by_one(in_, rows_, offsets);
    return hn::GatherOffset(WideIntegers{}, reinterpret_cast<const std::int32_t*>(in_.data),
                            hn::Add(starts_, offsets));
  }

  Integers rows_;
  Integers starts_;
  const ImageView& in_;
  bool is_huge_;
};

template <class T, int kChannels>
HWY_INLINE void gather_bilinear(const ImageView& in, Floats u, Floats v, Floats* results) {
  const auto mix = [](auto a, auto b, auto t) HWY_ATTR { return fused(t, hn::Sub(b, a), a); };
  const auto i = floored(u);
  const auto j = floored(v);
  Floats above[2 * kChannels];
  Floats below[2 * kChannels];
  LaneRows<T, kChannels>(in, j).read(i, 0, above);
  LaneRows<T, kChannels>(in, plus(j, 1)).read(i, 0, below);
  const auto f = hn::Sub(u, i);
#pragma GCC unroll 4
  for (int c = 0; c < kChannels; ++c) {
    results[c] = mix(mix(above[c], above[kChannels + c], f), mix(below[c], below[kChannels + c], f),
                     hn::Sub(v, j));
  }
}

template <class T, int kChannels>
HWY_INLINE void gather_cubic(const ImageView& in, const float* cubics, Floats u, Floats v,
                             Floats* sums) {
  const Wide d;
  const auto weight = [&](int k, Floats t) HWY_ATTR {
    const float* w = cubics + 4 * k;
    return fused(fused(fused(hn::Set(d, w[0]), t, hn::Set(d, w[1])), t, hn::Set(d, w[2])), t,
                 hn::Set(d, w[3]));
  };
  const auto i = floored(u);
  const auto j = floored(v);
  Floats across[4];
  for (int m = 0; m < 4; ++m) across[m] = weight(m, hn::Sub(u, i));
  for (int n = 0; n < 4; ++n) {
    Floats samples[4 * kChannels];
    LaneRows<T, kChannels>(in, plus(j, n - 1)).read(i, -1, samples);
    const auto down = weight(n, hn::Sub(v, j));
#pragma GCC unroll 4
    for (int c = 0; c < kChannels; ++c) {
      auto row = hn::Zero(d);
#pragma GCC unroll 4
      for (int m = 0; m < 4; ++m) row = fused(across[m], samples[m * kChannels + c], row);
      sums[c] = fused(down, row, sums[c]);
    }
  }
}

// All lanes go through the taps of the largest ellipse. One that a lane does not count adds 0 · 0.
template <class T, int kChannels>
HWY_INLINE void gather_elliptical(const ImageView& in, const float* falloff, Floats u, Floats v,
                                  const Floats (&ellipse)[3], Floats* sums) {
  using plan::Gather;
  const Wide d;
  const auto one = hn::Set(d, 1);
  const auto width = bounded(ellipse[0], Gather::kLeastRadius, Gather::kLargestRadius);
  const auto height = bounded(ellipse[1], Gather::kLeastRadius, Gather::kLargestRadius);
  const auto shift = bounded(ellipse[2], -Gather::kLargestRadius, Gather::kLargestRadius);
  const auto per_width = hn::Div(one, width);
  const auto per_height = hn::Div(one, height);
  const auto columns = hn::Add(width, width);
  const auto rows = hn::Add(height, height);
  const auto top = hn::Add(floored(hn::Sub(v, height)), one);
  auto total = hn::Zero(d);
  for (auto n = hn::Zero(d); !hn::AllFalse(d, hn::Lt(n, rows)); n = hn::Add(n, one)) {
    const auto y = hn::Add(top, n);
    const LaneRows<T, kChannels> row(in, y);
    const auto centre = fused(hn::Sub(y, v), shift, u);
    const auto t = hn::Mul(hn::Sub(y, v), per_height);
    const auto t_squared = hn::IfThenElse(hn::Lt(n, rows), hn::Mul(t, t), one);
    const auto left = hn::Add(floored(hn::Sub(centre, width)), one);
    for (auto m = hn::Zero(d); !hn::AllFalse(d, hn::Lt(m, columns)); m = hn::Add(m, one)) {
      const auto x = hn::Add(left, m);
      const auto s = hn::Mul(hn::Sub(x, centre), per_width);
      const auto q = fused(s, s, t_squared);
      const auto counts = hn::And(hn::Lt(q, one), hn::Lt(m, columns));
      if (hn::AllFalse(d, counts)) continue;
      const auto index = hn::IfThenElseZero(counts, hn::Mul(q, hn::Set(d, Gather::kFalloffSize)));
      const auto weight =
          hn::IfThenElseZero(counts, hn::GatherIndex(d, falloff, truncated(d, index)));
      Floats pixel[kChannels];
      row.read_anywhere(x, pixel);
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        // A float may be infinite, and 0 times that is not 0.
        if (std::is_same_v<T, float>) pixel[c] = hn::IfThenElseZero(counts, pixel[c]);
        sums[c] = fused(weight, pixel[c], sums[c]);
      }
      total = hn::Add(total, weight);
    }
  }
#pragma GCC unroll 4
  for (int c = 0; c < kChannels; ++c) {
    sums[c] = hn::IfThenElseZero(hn::Gt(total, hn::Zero(d)), hn::Div(sums[c], total));
  }
}

template <class T, int kChannels>
void gather_pixels(const GatherRun& run, int count) {
  using plan::Gather;
  const Wide d;
  const ImageView in = run.in;
  const float* weights = run.gather.weights.data();
  for (int i = 0; i < count; i += kLanes) {
    const auto given = [&](int k) HWY_ATTR { return hn::LoadU(d, run.given[k] + i); };
    const auto u = bounded(given(0), -Gather::kFarthest, Gather::kFarthest);
    const auto v = bounded(given(1), -Gather::kFarthest, Gather::kFarthest);
    Floats results[kChannels];
#pragma GCC unroll 4
    for (auto& result : results) result = hn::Zero(d);
    if (run.gather.kernel == Gather::Kernel::Bilinear) {
      gather_bilinear<T, kChannels>(in, u, v, results);
    } else if (run.gather.kernel == Gather::Kernel::Cubic) {
      gather_cubic<T, kChannels>(in, weights, u, v, results);
    } else {
      gather_elliptical<T, kChannels>(in, weights, u, v, {given(2), given(3), given(4)}, results);
    }
#pragma GCC unroll 4
    for (int c = 0; c < kChannels; ++c) hn::StoreU(results[c], d, run.planes[c] + i);
  }
}

template <class T>
constexpr std::array kGatherByChannels{gather_pixels<T, 1>, gather_pixels<T, 2>,
                                       gather_pixels<T, 3>, gather_pixels<T, 4>};

void gather_run(const GatherRun& run, int count) {
  const Layout& in = run.in.layout;
  (in.type == SampleType::U8 ? kGatherByChannels<std::uint8_t>
                             : kGatherByChannels<float>)[in.channels - 1](run, count);
}
