// plan::Warp. Lanes are neighbouring pixels of a row.

// A run of samples, from `offsets` past `first`. Gathers are slow, so bytes
// are fetched four at a time; the input's margin makes that safe.
template <class T, int kCount>
HWY_INLINE void gather_samples(const std::byte* first, hn::Vec<WideIntegers> offsets,
                               hn::Vec<Wide> (&samples)[kCount]) {
  const WideIntegers di;
  auto word = hn::Zero(di);
#pragma GCC unroll 16
  for (int i = 0; i < kCount; ++i) {
    if constexpr (std::is_same_v<T, float>) {
      samples[i] = hn::GatherOffset(Wide{}, reinterpret_cast<const float*>(first) + i, offsets);
    } else {
      word = i % 4 == 0
                 ? hn::GatherOffset(di, reinterpret_cast<const std::int32_t*>(first + i), offsets)
                 : hn::ShiftRight<8>(word);
      samples[i] = hn::ConvertTo(Wide{}, hn::And(word, hn::Set(di, 255)));
    }
  }
}

template <class T, int kChannels>
void warp_pixels(const WarpRun& run, int count) {
  using plan::Warp;
  const Wide d;
  const WideIntegers di;
  const std::array<float, 6> map = run.warp.map;
  const float* falloff = run.warp.falloff.empty() ? nullptr : run.warp.falloff.data();
  const ImageView in = run.in;
  constexpr int kPixelBytes = kChannels * sizeof(T);
  const auto mix = [](auto a, auto b, auto t) HWY_ATTR { return fused(t, hn::Sub(b, a), a); };

  for (int done = 0; done < count; done += kLanes) {
    const auto x = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<float>(run.first_x + done)));
    const auto position = [&](const float* row, int side) HWY_ATTR {
      const float start = std::fma(row[1], static_cast<float>(run.y), row[2]);
      return hn::Min(
          hn::Max(fused(hn::Set(d, row[0]), x, hn::Set(d, start)), hn::Set(d, Warp::kLeast)),
          hn::Set(d, Warp::most(side)));
    };
    const auto u = position(&map[0], in.layout.width);
    const auto v = position(&map[3], in.layout.height);
    const auto f = hn::Sub(u, floored(u));
    const auto g = hn::Sub(v, floored(v));

    // Offsets count from the first lane's row, so that they fit 32 bits in any picture.
    const auto rows = truncated(d, v);
    const int top = hn::GetLane(rows);
    const auto offsets = hn::Add(
        hn::Mul(hn::Sub(rows, hn::Set(di, top)), hn::Set(di, static_cast<int>(in.stride_bytes))),
        hn::Mul(truncated(d, u), hn::Set(di, kPixelBytes)));

    hn::Vec<Wide> results[kChannels];
    if (falloff == nullptr) {
      hn::Vec<Wide> above[2 * kChannels];
      hn::Vec<Wide> below[2 * kChannels];
      gather_samples<T>(in.row(top), offsets, above);
      gather_samples<T>(in.row(top + 1), offsets, below);
      for (int c = 0; c < kChannels; ++c) {
        results[c] =
            mix(mix(above[c], above[kChannels + c], f), mix(below[c], below[kChannels + c], f), g);
      }
    } else {
      auto total = hn::Zero(d);
      for (auto& result : results) result = hn::Zero(d);
      for (int n = -1; n <= 2; ++n) {
        hn::Vec<Wide> samples[4 * kChannels];
        gather_samples<T>(in.row(top + n) - kPixelBytes, offsets, samples);
        const auto down = hn::Sub(hn::Set(d, static_cast<float>(n)), g);
#pragma GCC unroll 4
        for (int m = -1; m <= 2; ++m) {
          const auto across = hn::Sub(hn::Set(d, static_cast<float>(m)), f);
          const auto square = fused(across, across, hn::Mul(down, down));
          const auto weight = hn::GatherIndex(
              d, falloff, truncated(d, hn::Mul(square, hn::Set(d, Warp::kFalloffSteps))));
#pragma GCC unroll 4
          for (int c = 0; c < kChannels; ++c) {
            results[c] = fused(weight, samples[(m + 1) * kChannels + c], results[c]);
          }
          total = hn::Add(total, weight);
        }
      }
      for (auto& result : results) result = hn::Div(result, total);
    }
    for (int c = 0; c < kChannels; ++c) hn::StoreU(results[c], d, run.planes[c] + done);
  }
}

template <class T>
constexpr std::array kWarpByChannels{warp_pixels<T, 1>, warp_pixels<T, 2>, warp_pixels<T, 3>,
                                     warp_pixels<T, 4>};

void warp_run(const WarpRun& run, int count) {
  const Layout& in = run.in.layout;
  (in.type == SampleType::U8 ? kWarpByChannels<std::uint8_t>
                             : kWarpByChannels<float>)[in.channels - 1](run, count);
}
