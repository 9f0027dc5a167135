// plan::RotationalBlur. Lanes are neighbouring pixels of a row, which nearly always take the same
// turns.

// Positions are whole numbers below 2²⁴, so floats hold them exactly.
HWY_INLINE hn::Vec<WideIntegers> rotational_blur_position(hn::Vec<Wide> own,
                                                          hn::Vec<Wide> displacement, int shift,
                                                          int size) {
  const WideIntegers d;
  const auto moved = truncated(Wide{}, hn::Add(own, floored(displacement)));
  const auto raised = hn::Sub(hn::Add(moved, hn::Set(d, shift)), hn::BroadcastSignBit(moved));
  return hn::Min(hn::Max(raised, hn::Zero(d)), hn::Set(d, size - 1));
}

// The means at the pixels `x`, as if all of them took every k-th turn.
template <bool kPacked, int kChannels>
HWY_INLINE void rotational_blur_means(const RotationalBlurRun& run, hn::Vec<Wide> x,
                                      hn::Vec<Wide> u, float v, int k,
                                      hn::Vec<Wide> (&means)[kChannels]) {
  const Wide d;
  const WideIntegers di;
  const plan::RotationalBlur& blur = run.blur;
  const Layout in = run.in.layout;
  const auto y = hn::Set(d, static_cast<float>(run.y));
  const auto row_words = hn::Set(di, static_cast<int>(run.in.stride_bytes / 4));
  hn::Vec<WideIntegers> byte_sums[kChannels];  // equal to float sums, while those are exact
  for (int c = 0; c < kChannels; ++c) {
    byte_sums[c] = hn::Zero(di);
    means[c] = hn::Zero(d);
  }
  float taps = 0;
  for (std::size_t t = 0; t < blur.turns.size(); t += k, ++taps) {
    const auto cos_less_1 = hn::Set(d, blur.turns[t].cos_less_1);
    const auto sin = hn::Set(d, blur.turns[t].sin);
    const auto half = hn::Set(d, 0.5F);
    const auto column = rotational_blur_position(
        x, fused(u, cos_less_1, fused(hn::Set(d, -v), sin, half)), blur.left, in.width);
    const auto row = rotational_blur_position(
        y, fused(hn::Set(d, v), cos_less_1, fused(u, sin, half)), blur.top, in.height);
    if constexpr (kPacked) {
      const auto pixels = hn::GatherIndex(di, reinterpret_cast<const std::int32_t*>(run.in.data),
                                          hn::Add(hn::Mul(row, row_words), column));
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        byte_sums[c] =
            hn::Add(byte_sums[c], hn::And(hn::ShiftRightSame(pixels, 8 * c), hn::Set(di, 255)));
      }
    } else {
      const auto word = hn::Add(hn::Mul(row, row_words), hn::Mul(column, hn::Set(di, in.channels)));
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        means[c] = hn::Add(
            means[c], hn::GatherIndex(d, reinterpret_cast<const float*>(run.in.data) + c, word));
      }
    }
  }
  for (int c = 0; c < kChannels; ++c) {
    means[c] = hn::Div(kPacked ? hn::ConvertTo(d, byte_sums[c]) : means[c], hn::Set(d, taps));
  }
}

template <bool kPacked, int kChannels>
void rotational_blur_pixels(const RotationalBlurRun& run, int count) {
  const Wide d;
  const float v = static_cast<float>(run.y) - 0.5F * static_cast<float>(run.out.height - 1);
  const auto one = hn::Set(d, 1);
  const auto last = hn::Set(d, static_cast<float>(run.blur.turns.size() - 1));
  for (int i = 0; i < count; i += kLanes) {
    const auto x = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<float>(run.first_x + i)));
    const auto u = hn::Sub(x, hn::Set(d, 0.5F * static_cast<float>(run.out.width - 1)));
    const auto r = hn::Sqrt(fused(u, u, hn::Set(d, v * v)));
    const auto ratio = floored(hn::Div(hn::Set(d, run.blur.radius), r));
    auto k = hn::IfThenElse(hn::Eq(r, hn::Zero(d)), one, lesser(greater(ratio, one), last));

    // Each round serves the lanes with the largest k left, and marks them with 0.
    while (!hn::AllTrue(d, hn::Eq(k, hn::Zero(d)))) {
      const auto largest = hn::MaxOfLanes(d, k);
      const auto served = hn::Eq(k, largest);
      hn::Vec<Wide> means[kChannels];
      rotational_blur_means<kPacked>(run, x, u, v, static_cast<int>(hn::GetLane(largest)), means);
      for (int c = 0; c < kChannels; ++c) {
        float* to = run.planes[c] + i;
        hn::StoreU(hn::IfThenElse(served, means[c], hn::LoadU(d, to)), d, to);
      }
      k = hn::IfThenZeroElse(served, k);
    }
  }
}

void rotational_blur_run(const RotationalBlurRun& run, int count) {
  constexpr std::array kFromBytes{rotational_blur_pixels<true, 1>, rotational_blur_pixels<true, 2>,
                                  rotational_blur_pixels<true, 3>, rotational_blur_pixels<true, 4>};
  constexpr std::array kFromFloats{
      rotational_blur_pixels<false, 1>, rotational_blur_pixels<false, 2>,
      rotational_blur_pixels<false, 3>, rotational_blur_pixels<false, 4>};
  (run.in.layout.type == SampleType::U8 ? kFromBytes : kFromFloats)[run.out.channels - 1](run,
                                                                                          count);
}
