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

HWY_INLINE void rows_to_columns(const float* const* rows, float* columns, int count) {
  int i = 0;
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

// Outputs p to p + kPixels − 1, which have the same number of taps.
template <int kChannels, int kPixels>
HWY_INLINE void resample_pixels(const ResampleRun& run, int p, const float* in, float* out) {
  constexpr int kPixelFloats = kChannels * kColumnLanes;
  const Column d;
  const int taps = run.starts[p + 1] - run.starts[p];
  const float* weights = run.weights + run.starts[p];
  const float* from[kPixels];
  hn::Vec<Column> sums[kPixels * kChannels];
#pragma GCC unroll 8
  for (int k = 0; k < kPixels; ++k) {
    from[k] = in + (run.first[p + k] - run.first_pixel) * kPixelFloats;
  }
#pragma GCC unroll 12
  for (auto& sum : sums) sum = hn::Zero(d);
  for (std::ptrdiff_t tap = 0; tap < taps; ++tap) {
#pragma GCC unroll 8
    for (int k = 0; k < kPixels; ++k) {
      const auto weight = hn::Set(d, weights[k * taps + tap]);
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        auto& sum = sums[k * kChannels + c];
        sum = fused(weight, hn::Load(d, from[k] + tap * kPixelFloats + c * kColumnLanes), sum);
      }
    }
  }
#pragma GCC unroll 12
  for (int i = 0; i < kPixels * kChannels; ++i) {
    hn::Store(sums[i], d, out + p * kPixelFloats + i * kColumnLanes);
  }
}

// kPixels outputs at once keep enough sums in flight to hide the multiply-add's latency.
template <int kChannels, int kPixels>
void resample_columns(const ResampleRun& run, const float* in, float* out) {
  const auto taps = [&](int p) { return run.starts[p + 1] - run.starts[p]; };
  for (int p = 0; p < run.out_pixels;) {
    bool alike = p + kPixels <= run.out_pixels;
    for (int k = 1; alike && k < kPixels; ++k) alike = taps(p + k) == taps(p);
    if (alike) {
      resample_pixels<kChannels, kPixels>(run, p, in, out);
      p += kPixels;
    } else {
      resample_pixels<kChannels, 1>(run, p++, in, out);
    }
  }
}

void resample_run(const ResampleRun& run) {
  constexpr std::array kByChannels{resample_columns<1, 4>, resample_columns<2, 4>,
                                   resample_columns<3, 3>, resample_columns<4, 2>};
  float* in = run.scratch;
  float* out = in + run.in_pixels * run.channels * kColumnLanes;
  for (int row = 0; row < kGroupRows; row += kColumnLanes) {
    rows_to_columns(run.in.data() + row, in, run.in_pixels * run.channels);
    kByChannels[run.channels - 1](run, in, out);
    columns_to_rows(out, run.out.data() + row, run.out_pixels * run.channels);
  }
}
