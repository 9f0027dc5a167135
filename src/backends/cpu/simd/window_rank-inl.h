// plan::Rank of bytes in a large rectangle, by cumulative histograms that slide along the rows. A
// vector holds some neighbouring bins, and the element of rank n is the number of bins that count
// n samples or fewer.

#if HWY_TARGET == HWY_SCALAR
constexpr std::nullptr_t kWindowRankRun = nullptr;
#else

// The least and the greatest of the bytes `span` of some rows.
std::array<int, 2> range_of(std::span<const std::byte* const> rows, Span span) {
  constexpr int kBytes = 4 * kLanes;
  std::array<std::uint8_t, kBytes> least{};
  std::array<std::uint8_t, kBytes> most{};
  least.fill(255);
  for (const std::byte* row : rows) {
    cover_lanes<std::uint8_t>(span.size(), [&](auto d, int i) HWY_ATTR {
      const auto samples = hn::LoadU(d, bytes_at(row) + span.begin + i);
      hn::StoreU(hn::Min(samples, hn::LoadU(d, least.data())), d, least.data());
      hn::StoreU(hn::Max(samples, hn::LoadU(d, most.data())), d, most.data());
    });
  }
  return {std::ranges::min(least), std::ranges::max(most)};
}

// Adds to the outputs `columns` of one channel how many of a vector's bins, from `first_bin`,
// count.
template <class Count>
void count_bins(const WindowRankRun run, Span columns, int channel, int first_bin) {
  const hn::ScalableTag<Count> d;
  constexpr int kBins = hn::MaxLanes(decltype(d){});
  static constexpr auto kSteps = [] {
    std::array<Count, 512 + kBins> steps{};
    std::fill(steps.begin() + 255, steps.end(), 1);
    return steps;
  }();
  const Count* steps = kSteps.data() + 255 + first_bin;
  const auto index = hn::Set(d, static_cast<Count>(run.index));
  auto* earlier = reinterpret_cast<Count*>(run.scratch);  // the histograms of the window's columns
  std::fill_n(earlier, run.width * kGroupRows * kBins, 0);
  hn::Vec<decltype(d)> windows[kGroupRows];
#pragma GCC unroll 8
  for (auto& window : windows) window = hn::Zero(d);

  for (int x = columns.begin, slot = 0; x < columns.end + run.width - 1; ++x) {
    const std::ptrdiff_t place = x * run.channels + channel;
    const auto histogram_of = [&](int row) HWY_ATTR {
      return hn::LoadU(d, steps - bytes_at(run.rows[row])[place]);
    };
    auto column = hn::Zero(d);
#pragma GCC unroll 4
    for (int row = 0; row < run.height - 1; ++row) column = hn::Add(column, histogram_of(row));
#pragma GCC unroll 8
    for (int r = 0; r < kGroupRows; ++r) {
      Count* leaving = earlier + (slot * kGroupRows + r) * kBins;
      column = hn::Add(column, histogram_of(r + run.height - 1));
      windows[r] = hn::Add(windows[r], hn::Sub(column, hn::Load(d, leaving)));
      hn::Store(column, d, leaving);
      column = hn::Sub(column, histogram_of(r));
    }
    if (++slot == run.width) slot = 0;
    if (x - columns.begin < run.width - 1) continue;
#pragma GCC unroll 8
    for (int r = 0; r < kGroupRows; ++r) {
      bytes_at(run.out[r])[place - (run.width - 1) * run.channels] +=
          hn::CountTrue(d, hn::Eq(hn::Min(windows[r], index), windows[r]));
    }
  }
}

// A piece of a picture seldom holds all levels, and only the bins between its own need counting.
void window_rank_run(const WindowRankRun& run, int count) {
  const bool is_small = run.width * run.height <= 255;
  const int piece = HWY_MAX(96, 4 * run.width);
  for (int x = 0; x < count; x += piece) {
    const Span columns{x, HWY_MIN(x + piece, count)};
    const auto [least, most] =
        range_of(run.rows, {x * run.channels, (columns.end + run.width - 1) * run.channels});
    for (std::byte* out : run.out)
      std::memset(out + x * run.channels, least, columns.size() * run.channels);
    for (int bin = least; bin < most; bin += (is_small ? 4 : 2) * kLanes) {
      for (int c = 0; c < run.channels; ++c)
        (is_small ? count_bins<std::uint8_t> : count_bins<std::uint16_t>)(run, columns, c, bin);
    }
  }
}
constexpr auto kWindowRankRun = window_rank_run;
#endif
