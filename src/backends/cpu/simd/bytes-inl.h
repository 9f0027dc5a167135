// Light work on bytes, which should cost no more than reading them.

#if HWY_TARGET == HWY_SCALAR
constexpr std::nullptr_t kShuffleRun = nullptr;
#else
void shuffle_run(const ShuffleRun run) {
  const hn::Full128<std::uint8_t> d;
#pragma GCC unroll 4
  for (const Shuffle& shuffle : run.shuffles) {
    const std::ptrdiff_t from = shuffle.from - run.in_offset;
    const std::ptrdiff_t to = shuffle.to - run.out_offset;
    __builtin_prefetch(run.upcoming.in + from);
    __builtin_prefetch(run.upcoming.out + to);
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(d, bytes_at(run.in) + from),
                                    hn::LoadU(d, shuffle.order.data())),
               d, bytes_at(run.out) + to);
  }
}
constexpr auto kShuffleRun = shuffle_run;
#endif

struct MeanBlock {
  template <int kVectors, class D>
  static HWY_INLINE void run(D d, int i, std::span<const std::byte* const> runs,
                             std::span<const std::byte* const> upcoming, std::byte* out) {
    constexpr int kStep = hn::MaxLanes(D{});
    const hn::Rebind<std::uint8_t, D> bytes;
    for (const std::byte* run : upcoming) {
      for (int line = 0; line < kVectors * kStep; line += 64) __builtin_prefetch(run + i + line);
    }
    hn::Vec<D> sums[kVectors];
#pragma GCC unroll 8
    for (auto& sum : sums) sum = hn::Set(d, static_cast<std::uint16_t>(runs.size() / 2));
    for (const std::byte* run : runs) {
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        const auto samples = hn::LoadU(bytes, bytes_at(run) + i + v * kStep);
        sums[v] = hn::Add(sums[v], hn::PromoteTo(d, samples));
      }
    }
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      const auto mean = hn::BitCast(hn::RebindToSigned<D>{},
                                    hn::ShiftRightSame(sums[v], std::countr_zero(runs.size())));
      hn::StoreU(hn::DemoteTo(bytes, mean), bytes, bytes_at(out) + i + v * kStep);
    }
  }
};

void mean_run(std::span<const std::byte* const> runs, std::span<const std::byte* const> upcoming,
              std::byte* out, int count) {
  cover<MeanBlock, 4, std::uint16_t>(count, runs, upcoming, out);
}
