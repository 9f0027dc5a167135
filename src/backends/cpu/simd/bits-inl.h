// plan::Threshold, plan::Unpack and plan::Logic.

using Bytes = hn::ScalableTag<std::uint8_t>;
constexpr int kByteLanes = hn::MaxLanes(Bytes{});

// A mask has its first lane in the lowest bit of a byte, and a picture in the highest.
HWY_INLINE std::uint64_t bits_reversed_in_bytes(std::uint64_t bits) {
  bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  return (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
}

template <int kChannels>
void threshold_pixels(const plan::Threshold threshold, const std::uint8_t* pixels,
                      std::uint8_t* out, int count) {
  int done = 0;
#if HWY_TARGET != HWY_SCALAR
  const Bytes d;
  for (; done + 64 <= count; done += 64) {
    std::uint8_t masks[16];  // the last store may write eight bytes
#pragma GCC unroll 4
    for (int i = 0; i < 64; i += kByteLanes) {
      const std::uint8_t* from = pixels + (done + i) * kChannels;
      hn::Vec<Bytes> v[4];
      if constexpr (kChannels == 1) v[0] = hn::LoadU(d, from);
      if constexpr (kChannels == 2) hn::LoadInterleaved2(d, from, v[0], v[1]);
      if constexpr (kChannels == 3) hn::LoadInterleaved3(d, from, v[0], v[1], v[2]);
      if constexpr (kChannels == 4) hn::LoadInterleaved4(d, from, v[0], v[1], v[2], v[3]);
      auto beyond = hn::Zero(d);
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        beyond = hn::Or3(beyond, hn::SaturatedSub(hn::Set(d, threshold.least[c]), v[c]),
                         hn::SaturatedSub(v[c], hn::Set(d, threshold.most[c])));
      }
      hn::StoreMaskBits(d, hn::Eq(beyond, hn::Zero(d)), masks + i / 8);
    }
    std::uint64_t bits;
    std::memcpy(&bits, masks, 8);
    bits = bits_reversed_in_bytes(bits);
    std::memcpy(out + done / 8, &bits, 8);
  }
#endif
  for (; done < count; done += 8) {
    int byte = 0;
    for (int i = 0; i < HWY_MIN(8, count - done); ++i) {
      bool white = true;
      for (int c = 0; c < kChannels; ++c) {
        const int value = pixels[(done + i) * kChannels + c];
        white = white & (value >= threshold.least[c]) & (value <= threshold.most[c]);
      }
      byte |= int{white} << (7 - i);
    }
    out[done / 8] = byte;
  }
}

void threshold_run(const plan::Threshold& threshold, const std::byte* pixels, int channels,
                   std::byte* out, int count) {
  constexpr std::array kByChannels{threshold_pixels<1>, threshold_pixels<2>, threshold_pixels<3>,
                                   threshold_pixels<4>};
  kByChannels[channels - 1](threshold, bytes_at(pixels), bytes_at(out), count);
}

void unpack_run(const std::byte* bits, std::byte* out, int count) {
  int done = 0;
#if HWY_TARGET != HWY_SCALAR
  const Bytes d;
  for (; done + 64 <= count; done += 64) {
    std::uint64_t masks[2] = {};  // the last load may read eight bytes
    std::memcpy(masks, bits + done / 8, 8);
    masks[0] = bits_reversed_in_bytes(masks[0]);
#pragma GCC unroll 4
    for (int i = 0; i < 64; i += kByteLanes) {
      const auto white = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(masks) + i / 8);
      hn::StoreU(hn::VecFromMask(d, white), d, bytes_at(out) + done + i);
    }
  }
#endif
  for (; done < count; ++done) bytes_at(out)[done] = is_white(bits, done) ? 255 : 0;
}

void logic_run(int truth, const std::byte* a, const std::byte* b, std::byte* out, int count) {
  cover_lanes<std::uint8_t>(ceil_div(count, 8), [=](auto d, int i) HWY_ATTR {
    const auto given = [&](int bit) HWY_ATTR { return hn::Set(d, (truth >> bit & 1) * 255); };
    const auto choose = [](auto by, auto zero, auto one)
                            HWY_ATTR { return hn::Xor(zero, hn::And(by, hn::Xor(zero, one))); };
    const auto first = hn::LoadU(d, bytes_at(a) + i);
    hn::StoreU(choose(hn::LoadU(d, bytes_at(b) + i), choose(first, given(0), given(1)),
                      choose(first, given(2), given(3))),
               d, bytes_at(out) + i);
  });
}
