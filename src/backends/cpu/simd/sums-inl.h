// Weighted sums of runs of samples: Filter, Convolve and the vertical Resample.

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
      const std::byte* from = runs[tap] + i * sizeof(T);
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        sums[v] = fused(weight, load_levels<T>(d, from, v * kLanes), sums[v]);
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

template <class T>
struct SweepBlock {
  // The next `count` input rows, which feed the outputs kFirst to kLast.
  template <int kFirst, int kLast, int kVectors, class D>
  static HWY_INLINE void phase(D d, int i, int count, const std::byte* const*& rows,
                               const float*& weights, hn::Vec<D> (&sums)[Sweep::kRows][kVectors]) {
    for (; count > 0; --count) {
      const std::byte* from = *rows++ + i * sizeof(T);
      hn::Vec<D> values[kVectors];
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) values[v] = load_levels<T>(d, from, v * kLanes);
#pragma GCC unroll 4
      for (int r = kFirst; r <= kLast; ++r) {
        const auto weight = hn::Set(d, *weights++);
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) sums[r][v] = fused(weight, values[v], sums[r][v]);
      }
    }
  }

  template <int kVectors, class D>
  static HWY_INLINE void run(D d, int i, const Sweep& sweep) {
    hn::Vec<D> sums[Sweep::kRows][kVectors];
#pragma GCC unroll 4
    for (auto& row : sums) {
#pragma GCC unroll 8
      for (auto& sum : row) sum = hn::Zero(d);
    }
    if (i * sizeof(T) % 64 < kVectors * kLanes * sizeof(T)) {  // the block starts a cache line
      for (const std::byte* row : sweep.upcoming) {
        for (std::size_t line = 0; line < kVectors * kLanes * sizeof(T); line += 64)
          __builtin_prefetch(row + i * sizeof(T) + line, 0, 2);
      }
    }
    const std::byte* const* rows = sweep.rows;
    const float* weights = sweep.weights;
    phase<0, 0>(d, i, sweep.phase_rows[0], rows, weights, sums);
    phase<0, 1>(d, i, sweep.phase_rows[1], rows, weights, sums);
    phase<0, 2>(d, i, sweep.phase_rows[2], rows, weights, sums);
    phase<0, 3>(d, i, sweep.phase_rows[3], rows, weights, sums);
    phase<1, 3>(d, i, sweep.phase_rows[4], rows, weights, sums);
    phase<2, 3>(d, i, sweep.phase_rows[5], rows, weights, sums);
    phase<3, 3>(d, i, sweep.phase_rows[6], rows, weights, sums);
#pragma GCC unroll 4
    for (int r = 0; r < Sweep::kRows; ++r) {
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) hn::StoreU(sums[r][v], d, sweep.out[r] + i + v * kLanes);
    }
  }
};

template <class T>
void sweep_rows(const Sweep& sweep, int count) {
  // Twelve sums, three samples and a weight are AVX2's sixteen registers.
  cover<SweepBlock<T>, HWY_TARGET == HWY_AVX2 ? 3 : 4>(count, sweep);
}
