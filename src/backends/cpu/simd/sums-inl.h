// Weighted sums of runs of samples: Filter, Convolve and the vertical Resample.

// How far before sample `i` a pointer must stay for load_levels() to find that sample's alpha.
template <class T, class D>
HWY_INLINE int sample_in_pixel(D /*d*/, int i) {
  return std::is_same_v<T, WeighedByte> && hn::MaxLanes(D{}) == 1 ? i % 4 : 0;
}

template <class T, class Out>
struct SumBlock {
  template <int kVectors, class D>
  static HWY_INLINE void run(D d, int i, const std::byte* const* runs, const float* weights,
                             int taps, std::byte* out) {
    hn::Vec<D> sums[kVectors];
#pragma GCC unroll 8
    for (auto& sum : sums) sum = hn::Zero(d);
    for (int tap = 0; tap < taps; ++tap) {
      const auto weight = hn::Set(d, weights[tap]);
      const int lead = sample_in_pixel<T>(d, i);
      const std::byte* from = runs[tap] + (i - lead) * sizeof(T);
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        sums[v] = fused(weight, load_levels<T>(d, from, lead + v * kLanes), sums[v]);
      }
    }
    store_vectors<Out>(d, sums, out, i);
  }
};

template <class T, class Out>
void sum_runs(const std::byte* const* runs, const float* weights, int taps, std::byte* out,
              int count) {
  // Eight sums at once hide the four-cycle latency of two multiply-add units.
  cover<SumBlock<T, Out>, 8>(count, runs, weights, taps, out);
}

// Nearly every unaligned load of AVX-512 spans two cache lines, and so takes twice as long. There,
// neighbouring taps are cut out of the same loaded vectors instead.
template <class Out>
void sum_along(const std::byte* const* runs, const float* weights, int taps,
               [[maybe_unused]] int spacing, std::byte* out, int count) {
  int i = 0;
#if HWY_TARGET == HWY_AVX3
  constexpr int kVectors = 8;
  const Wide d;
  // The last vector that a block loads reaches up to one vector beyond its last tap.
  for (; spacing <= kLanes / 2 && i + (kVectors + 1) * kLanes <= count; i += kVectors * kLanes) {
    hn::Vec<Wide> sums[kVectors];
#pragma GCC unroll 8
    for (auto& sum : sums) sum = hn::Zero(d);
    for (int tap = 0; tap < taps;) {
      hn::Vec<Wide> loaded[kVectors + 1];
#pragma GCC unroll 9
      for (int v = 0; v <= kVectors; ++v)
        loaded[v] = load_levels<float>(d, runs[tap], i + v * kLanes);
      const auto first = hn::Set(d, weights[tap++]);
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) sums[v] = fused(first, loaded[v], sums[v]);
      auto lanes = hn::Iota(WideIntegers{}, 0);
      for (int shift = spacing; shift <= kLanes && tap < taps; shift += spacing) {
        const auto weight = hn::Set(d, weights[tap++]);
        lanes = hn::Add(lanes, hn::Set(WideIntegers{}, spacing));
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v)
          sums[v] = fused(weight, picked(loaded[v], loaded[v + 1], lanes), sums[v]);
      }
    }
    store_vectors<Out>(d, sums, out, i);
  }
  if (i > 0) {
    for (; i < count; i += kLanes)
      SumBlock<float, Out>::template run<1>(d, HWY_MIN(i, count - kLanes), runs, weights, taps,
                                            out);
  }
#endif
  if (i == 0) sum_runs<float, Out>(runs, weights, taps, out, count);
}

/// The arithmetic of a sweep over samples of type T.
template <class T>
struct InFloats {
  using Sample = T;
  using Lane = float;

  template <class D>
  static HWY_INLINE hn::Vec<D> load(D d, const std::byte* samples, int index) {
    return load_levels<T>(d, samples, index);
  }
  template <class D>
  static HWY_INLINE hn::Vec<D> spread(D d, Weight weight) {
    return hn::Set(d, std::bit_cast<float>(weight));
  }
  template <class V>
  static HWY_INLINE V with_product(V sum, V weight, V value) {
    return fused(weight, value, sum);
  }
};

template <class Arithmetic>
struct SweepBlock {
  static constexpr int kSampleBytes = sizeof(typename Arithmetic::Sample);

  // The next `count` input rows, which feed the outputs kFirst to kLast.
  template <int kFirst, int kLast, int kVectors, class D>
  static HWY_INLINE void phase(D d, int i, int count, const std::byte* const*& rows,
                               const Weight*& weights, hn::Vec<D> (&sums)[Sweep::kRows][kVectors]) {
    for (const std::byte* const* end = rows + count; rows != end; ++rows) {
      const int lead = sample_in_pixel<typename Arithmetic::Sample>(d, i);
      const std::byte* from = *rows + (i - lead) * kSampleBytes;
      hn::Vec<D> values[kVectors];
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v)
        values[v] = Arithmetic::load(d, from, lead + v * hn::MaxLanes(d));
#pragma GCC unroll 4
      for (int r = kFirst; r <= kLast; ++r) {
        const auto weight = Arithmetic::spread(d, *weights++);
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) {
          sums[r][v] = Arithmetic::with_product(sums[r][v], weight, values[v]);
        }
      }
    }
  }

  template <int kVectors, class D>
  static HWY_INLINE void run(D d, int i, const Sweep& sweep) {
    constexpr int kStep = hn::MaxLanes(D{});
    constexpr int kBlockBytes = kVectors * kStep * kSampleBytes;
    hn::Vec<D> sums[Sweep::kRows][kVectors];
#pragma GCC unroll 4
    for (auto& row : sums) {
#pragma GCC unroll 8
      for (auto& sum : row) sum = hn::Zero(d);
    }
    if ((i * kSampleBytes & 63) < kBlockBytes) {  // the block starts a cache line
      for (const std::byte* row : sweep.upcoming) {
        for (int line = 0; line < kBlockBytes; line += 64)
          __builtin_prefetch(row + i * kSampleBytes + line, 0, 2);
      }
    }
    const std::byte* const* rows = sweep.rows;
    const Weight* weights = sweep.weights;
    phase<0, 0>(d, i, sweep.phase_rows[0], rows, weights, sums);
    phase<0, 1>(d, i, sweep.phase_rows[1], rows, weights, sums);
    phase<0, 2>(d, i, sweep.phase_rows[2], rows, weights, sums);
    phase<0, 3>(d, i, sweep.phase_rows[3], rows, weights, sums);
    phase<1, 3>(d, i, sweep.phase_rows[4], rows, weights, sums);
    phase<2, 3>(d, i, sweep.phase_rows[5], rows, weights, sums);
    phase<3, 3>(d, i, sweep.phase_rows[6], rows, weights, sums);
#pragma GCC unroll 4
    for (int r = 0; r < Sweep::kRows; ++r) {
      auto* out = reinterpret_cast<typename Arithmetic::Lane*>(sweep.out[r]) + i;
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) hn::StoreU(sums[r][v], d, out + v * kStep);
    }
  }
};

template <class Arithmetic>
void sweep_rows(const Sweep& sweep, int count) {
  // AVX2's sixteen registers hold the sums, the samples, a weight and, for integers, a product.
  using Lane = typename Arithmetic::Lane;
  constexpr int kOnAvx2 = std::is_same_v<Lane, float> ? 3 : 2;
  cover<SweepBlock<Arithmetic>, HWY_TARGET == HWY_AVX2 ? kOnAvx2 : 4, Lane>(count, sweep);
}
