// plan::Rank.

/// Folds kTaps taps, or any number if that is 0. A constant number keeps their addresses in
/// registers. `load(tag, tap, index)` gives a tap's vector.
template <class T, int kTaps, class Load, class Fold>
HWY_INLINE void fold_taps(const RankRun& run, int count, const Load load, const Fold fold) {
  const int taps = static_cast<int>(run.taps.size());
  cover_lanes<T>(count, [=, out = run.out, upcoming = run.upcoming](auto d, int i) HWY_ATTR {
    upcoming.fetch(i * sizeof(T));
    auto result = load(d, 0, i);
#pragma GCC unroll 4
    for (int tap = 1; tap < (kTaps > 0 ? kTaps : taps); ++tap)
      result = fold(result, load(d, tap, i));
    hn::StoreU(result, d, reinterpret_cast<T*>(out) + i);
  });
}

// A window is a chain of short Ranks, so those matter most.
constexpr int kShortRank = 5;

template <class T, bool kLeast>
void extreme_run(const RankRun& run, int count) {
  const auto fold = [](auto a, auto b) HWY_ATTR {
    if constexpr (std::is_same_v<T, float>) {
      return kLeast ? lesser(a, b) : greater(a, b);
    } else {
      return kLeast ? hn::Min(a, b) : hn::Max(a, b);
    }
  };
  const auto loader = [](const auto taps) HWY_ATTR {
    return [taps](auto d, int tap, int i)
               HWY_ATTR { return hn::LoadU(d, reinterpret_cast<const T*>(taps[tap]) + i); };
  };
  const int taps = static_cast<int>(run.taps.size());
  if (taps > kShortRank) return fold_taps<T, 0>(run, count, loader(run.taps), fold);
  std::array<const std::byte*, kShortRank> few{};  // taking the last again changes nothing
  for (int tap = 0; tap < kShortRank; ++tap) few[tap] = run.taps[HWY_MIN(tap, taps - 1)];
  if (taps > 3) return fold_taps<T, kShortRank>(run, count, loader(few), fold);
  fold_taps<T, 3>(run, count, loader(few), fold);
}

// From the highest bit down: the element is the greatest value that at most `index` taps lie below.
template <class T>
void middle_run(const RankRun run, int count) {
  const auto index = static_cast<T>(run.rank.index);
  cover_lanes<T>(count, [&](auto d, int i) HWY_ATTR {
    const auto one = hn::Set(d, 1);
    auto found = hn::Zero(d);
    for (unsigned bit = 1U << (8 * sizeof(T) - 1); bit > 0; bit /= 2) {
      const auto trial = hn::Or(found, hn::Set(d, static_cast<T>(bit)));
      auto below = hn::Zero(d);
#pragma GCC unroll 3
      for (const std::byte* tap : run.taps) {
        const auto value = hn::LoadU(d, reinterpret_cast<const T*>(tap) + i);
        below = hn::Add(below, hn::Min(hn::SaturatedSub(trial, value), one));
      }
      found = hn::IfThenElse(hn::Eq(hn::SaturatedSub(below, hn::Set(d, index)), hn::Zero(d)), trial,
                             found);
    }
    hn::StoreU(found, d, reinterpret_cast<T*>(run.out) + i);
  });
}

// The pairs that Batcher's merge exchange puts in order, in turn, to sort kTaps values.
template <int kTaps>
struct SortingNetwork {
  constexpr SortingNetwork() {
    for (int run = 1; run < kTaps; run *= 2) {
      for (int gap = run; gap >= 1; gap /= 2) {
        for (int i = gap % run; i + gap < kTaps; ++i) {
          const bool leads = (i - gap % run) / gap % 2 == 0;
          if (leads && i / (2 * run) == (i + gap) / (2 * run)) pairs[size++] = {i, i + gap};
        }
      }
    }
  }

  std::array<std::array<int, 2>, 6 * kTaps> pairs{};
  int size = 0;
};

// The compiler drops the comparisons that the median does not depend on.
template <class T, int kTaps>
void median_run(const RankRun& run, int count) {
  static constexpr SortingNetwork<kTaps> kNetwork;
  std::array<const std::byte*, kTaps> taps{};
  std::copy_n(run.taps.begin(), kTaps, taps.begin());
  T* out = reinterpret_cast<T*>(run.out);
  const hn::ScalableTag<T> d;
  constexpr int kStep = hn::MaxLanes(decltype(d){});
  const Upcoming upcoming = run.upcoming;
  for (int next = 0; next < count; next += kStep) {
    const int i = HWY_MIN(next, count - kStep);
    upcoming.fetch(i * sizeof(T));
    hn::Vec<decltype(d)> values[kTaps];
#pragma GCC unroll 25
    for (int k = 0; k < kTaps; ++k)
      values[k] = hn::LoadU(d, reinterpret_cast<const T*>(taps[k]) + i);
#pragma GCC unroll 150
    for (int k = 0; k < kNetwork.size; ++k) {
      auto& low = values[kNetwork.pairs[k][0]];
      auto& high = values[kNetwork.pairs[k][1]];
      const auto least = hn::Min(low, high);
      high = hn::Max(low, high);
      low = least;
    }
    hn::StoreU(values[kTaps / 2], d, out + i);
  }
}

// Of three sorted threes, the median is the middle one of the greatest least, the middle middle and
// the least greatest.
void median_pair_run(const MedianPair& given, int count) {
  cover_lanes<std::uint8_t>(count, [pair = given](auto d, int i) HWY_ATTR {
    using V = hn::Vec<decltype(d)>;
    const auto clamped = [](V v, V least, V most)
                             HWY_ATTR { return hn::Max(least, hn::Min(v, most)); };
    V least[4];
    V middle[4];
    V most[4];
#pragma GCC unroll 4
    for (int r = 0; r < 4; ++r) {
      const std::uint8_t* from = bytes_at(pair.in[r]) + i;
      const V a = hn::LoadU(d, from);
      const V b = hn::LoadU(d, from + pair.spacing);
      const V c = hn::LoadU(d, from + 2 * pair.spacing);
      least[r] = hn::Min(hn::Min(a, b), c);
      middle[r] = clamped(c, hn::Min(a, b), hn::Max(a, b));
      most[r] = hn::Max(hn::Max(a, b), c);
    }
#pragma GCC unroll 2
    for (int r = 0; r < 2; ++r) {
      const V low = hn::Max(hn::Max(least[1], least[2]), least[3 * r]);
      const V high = hn::Min(hn::Min(most[1], most[2]), most[3 * r]);
      const V mid =
          clamped(middle[3 * r], hn::Min(middle[1], middle[2]), hn::Max(middle[1], middle[2]));
      pair.upcoming[r].fetch(i);
      hn::StoreU(clamped(mid, hn::Min(low, high), hn::Max(low, high)), d,
                 bytes_at(pair.out[r]) + i);
    }
  });
}

template <class T>
void rank_run(const RankRun& run, int count) {
  if constexpr (!std::is_same_v<T, float>) {
    const int taps = static_cast<int>(run.taps.size());
    if (run.rank.index == taps / 2 && count * sizeof(T) >= sizeof(hn::Vec<Wide>)) {
      if (taps == 9) return median_run<T, 9>(run, count);
      if (taps == 25) return median_run<T, 25>(run, count);
    }
    if (!run.rank.takes_extreme()) return middle_run<T>(run, count);
  }
  return run.rank.takes_least() ? extreme_run<T, true>(run, count)
                                : extreme_run<T, false>(run, count);
}

// Tap by tap over the row, which is short, so that a shift's masks are made once. Folding a tap in
// twice, where vectors overlap, changes nothing.
template <bool kLeast>
void extreme_bits_run(const RankRun run, int bytes) {
  std::uint8_t* out = bytes_at(run.out);
  for (std::size_t tap = 0; tap < run.taps.size(); ++tap) {
    const std::uint8_t* from = bytes_at(run.taps[tap]);
    const int shift = run.rank.taps[tap].dx & 7;
    cover_lanes<std::uint8_t>(bytes, [=](auto d, int i) HWY_ATTR {
      auto bits = hn::LoadU(d, from + i);
      if (shift != 0) {
        bits = hn::Or(hn::ShiftLeftSame(bits, shift),
                      hn::ShiftRightSame(hn::LoadU(d, from + i + 1), 8 - shift));
      }
      if (tap > 0) {
        bits = kLeast ? hn::And(bits, hn::LoadU(d, out + i)) : hn::Or(bits, hn::LoadU(d, out + i));
      }
      hn::StoreU(bits, d, out + i);
    });
  }
}

void rank_bits_run(const RankRun& run, int count) {
  return run.rank.takes_least() ? extreme_bits_run<true>(run, ceil_div(count, 8))
                                : extreme_bits_run<false>(run, ceil_div(count, 8));
}
