// The horizontal Resample. Neighbouring outputs have different weights, so lanes cannot run along
// a row. The rows of a group are transposed instead: then a vector holds one sample of every row,
// and a tap is one aligned multiply-add, for any number of channels.

using Column = hn::CappedTag<float, kGroupRows>;
constexpr int kColumnLanes = hn::MaxLanes(Column{});

#if HWY_TARGET != HWY_SCALAR
// Transposes the 4×4 matrix in each 128-bit block.
HWY_INLINE void transpose_blocks(hn::Vec<Column> (&v)[4]) {
  const Column d;
  const hn::Repartition<double, Column> pairs;
  const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(d, v[0], v[1]));
  const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(d, v[2], v[3]));
  const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(d, v[0], v[1]));
  const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(d, v[2], v[3]));
  v[0] = hn::BitCast(d, hn::InterleaveLower(pairs, low01, low23));
  v[1] = hn::BitCast(d, hn::InterleaveUpper(pairs, low01, low23));
  v[2] = hn::BitCast(d, hn::InterleaveLower(pairs, high01, high23));
  v[3] = hn::BitCast(d, hn::InterleaveUpper(pairs, high01, high23));
}

// Four samples of a row in each block: of rows[0], and then of rows[4].
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const float* const* rows, int i) {
  if constexpr (kColumnLanes == 4) {
    return hn::LoadU(d, rows[0] + i);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, hn::LoadU(half, rows[4] + i), hn::LoadU(half, rows[0] + i));
  }
}

template <class D>
HWY_INLINE void store_blocks(D d, hn::Vec<D> v, float* const* rows, int i) {
  if constexpr (kColumnLanes == 4) {
    hn::StoreU(v, d, rows[0] + i);
  } else {
    const hn::Half<D> half;
    hn::StoreU(hn::LowerHalf(half, v), half, rows[0] + i);
    hn::StoreU(hn::UpperHalf(half, v), half, rows[4] + i);
  }
}
#endif

#if HWY_TARGET == HWY_AVX3
// Three perfect shuffles turn eight vectors of a row each into vectors of two columns each, and
// three inverse ones turn them back.
template <bool kToColumns>
HWY_INLINE void transpose_wide(hn::Vec<Wide> (&v)[kGroupRows]) {
  const WideIntegers d;
  const auto lanes = hn::Iota(d, 0);
  const auto first = kToColumns ? hn::Add(hn::ShiftRight<1>(lanes),
                                          hn::ShiftLeft<4>(hn::And(lanes, hn::Set(d, 1))))
                                : hn::Add(lanes, lanes);
  const auto second = hn::Add(first, hn::Set(d, kToColumns ? kLanes / 2 : 1));
#pragma GCC unroll 3
  for (int round = 0; round < 3; ++round) {
    hn::Vec<Wide> next[kGroupRows];
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) {
      const auto low = v[kToColumns ? k : 2 * k];
      const auto high = v[kToColumns ? k + 4 : 2 * k + 1];
      next[kToColumns ? 2 * k : k] = picked(low, high, first);
      next[kToColumns ? 2 * k + 1 : k + 4] = picked(low, high, second);
    }
#pragma GCC unroll 8
    for (int k = 0; k < kGroupRows; ++k) v[k] = next[k];
  }
}
#endif

HWY_INLINE void rows_to_columns(const float* const* rows, float* columns, int count) {
  int i = 0;
#if HWY_TARGET == HWY_AVX3
  for (; i + kLanes <= count; i += kLanes) {
    hn::Vec<Wide> v[kGroupRows];
#pragma GCC unroll 8
    for (int k = 0; k < kGroupRows; ++k) v[k] = hn::LoadU(Wide{}, rows[k] + i);
    transpose_wide<true>(v);
#pragma GCC unroll 8
    for (int k = 0; k < kGroupRows; ++k)
      hn::StoreU(v[k], Wide{}, columns + i * kGroupRows + k * kLanes);
  }
#endif
#if HWY_TARGET != HWY_SCALAR
  for (; i + 4 <= count; i += 4) {
    hn::Vec<Column> v[4];
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) v[k] = load_blocks(Column{}, rows + k, i);
    transpose_blocks(v);
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) hn::Store(v[k], Column{}, columns + (i + k) * kColumnLanes);
  }
#endif
  for (; i < count; ++i) {
    for (int r = 0; r < kColumnLanes; ++r) columns[i * kColumnLanes + r] = rows[r][i];
  }
}

HWY_INLINE void columns_to_rows(const float* columns, float* const* rows, int count) {
  int i = 0;
#if HWY_TARGET == HWY_AVX3
  for (; i + kLanes <= count; i += kLanes) {
    hn::Vec<Wide> v[kGroupRows];
#pragma GCC unroll 8
    for (int k = 0; k < kGroupRows; ++k)
      v[k] = hn::LoadU(Wide{}, columns + i * kGroupRows + k * kLanes);
    transpose_wide<false>(v);
#pragma GCC unroll 8
    for (int k = 0; k < kGroupRows; ++k) hn::StoreU(v[k], Wide{}, rows[k] + i);
  }
#endif
#if HWY_TARGET != HWY_SCALAR
  for (; i + 4 <= count; i += 4) {
    hn::Vec<Column> v[4];
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) v[k] = hn::Load(Column{}, columns + (i + k) * kColumnLanes);
    transpose_blocks(v);
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) store_blocks(Column{}, v[k], rows + k, i);
  }
#endif
  for (; i < count; ++i) {
    for (int r = 0; r < kColumnLanes; ++r) rows[r][i] = columns[i * kColumnLanes + r];
  }
}

// Outputs p to p + kPixels − 1, which together keep enough sums in flight to hide the
// multiply-add's latency. Where a vector holds two columns, it takes two channels at once.
template <int kChannels, int kPixels>
HWY_INLINE void resample_pixels(const ResampleRun& run, int p, const float* in, float* out) {
  constexpr int kPixelFloats = kChannels * kColumnLanes;
  using Tag = std::conditional_t<kChannels % 2 == 0, Wide, Column>;
  constexpr int kStep = hn::MaxLanes(Tag{});
  constexpr int kVectors = kPixelFloats / kStep;
  const Tag d;
  const float* from[kPixels];
  const float* weights[kPixels];
  hn::Vec<Tag> sums[kPixels][kVectors];
  int shared_taps = std::numeric_limits<int>::max();
#pragma GCC unroll 8
  for (int k = 0; k < kPixels; ++k) {
    from[k] = in + (run.first[p + k] - run.first_pixel) * kPixelFloats;
    weights[k] = run.weights + run.starts[p + k];
    shared_taps = HWY_MIN(shared_taps, run.starts[p + k + 1] - run.starts[p + k]);
#pragma GCC unroll 4
    for (auto& sum : sums[k]) sum = hn::Zero(d);
  }
  const auto add_tap = [&](int k, std::ptrdiff_t tap) HWY_ATTR {
    const auto weight = hn::Set(d, weights[k][tap]);
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v)
      sums[k][v] = fused(weight, hn::Load(d, from[k] + tap * kPixelFloats + v * kStep), sums[k][v]);
  };
  for (int tap = 0; tap < shared_taps; ++tap) {
#pragma GCC unroll 8
    for (int k = 0; k < kPixels; ++k) add_tap(k, tap);
  }
#pragma GCC unroll 8
  for (int k = 0; k < kPixels; ++k) {
    for (int tap = shared_taps; tap < run.starts[p + k + 1] - run.starts[p + k]; ++tap)
      add_tap(k, tap);
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v)
      hn::Store(sums[k][v], d, out + (p + k) * kPixelFloats + v * kStep);
  }
}

template <int kChannels, int kPixels>
void resample_columns(const ResampleRun& run, const float* in, float* out) {
  const ResampleRun own = run;  // a copy, which no store can alias
  int p = 0;
  for (; p + kPixels <= own.out_pixels; p += kPixels)
    resample_pixels<kChannels, kPixels>(own, p, in, out);
  for (; p < own.out_pixels; ++p) resample_pixels<kChannels, 1>(own, p, in, out);
}

void resample_run(const ResampleRun& run) {
  constexpr std::array kByChannels{resample_columns<1, 4>, resample_columns<2, 4>,
                                   resample_columns<3, 3>,
                                   resample_columns<4, (kLanes > kColumnLanes ? 4 : 2)>};
  float* in = run.scratch;
  float* out = in + run.in_pixels * run.channels * kColumnLanes;
  for (int row = 0; row < kGroupRows; row += kColumnLanes) {
    rows_to_columns(run.in.data() + row, in, run.in_pixels * run.channels);
    kByChannels[run.channels - 1](run, in, out);
    columns_to_rows(out, run.out.data() + row, run.out_pixels * run.channels);
  }
}
