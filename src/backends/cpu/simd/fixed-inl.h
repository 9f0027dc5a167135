// Sums in fixed point, which have twice the lanes of floats.

/// The arithmetic of a sweep over bytes.
struct InFixedPoint {
  using Sample = std::uint8_t;
  using Lane = std::int16_t;

  template <class D>
  static HWY_INLINE hn::Vec<D> load(D d, const std::byte* samples, int index) {
    const auto bytes = hn::LoadU(hn::Rebind<Sample, D>{}, bytes_at(samples) + index);
    return hn::ShiftLeft<plan::FixedPoint::kLevelBits>(hn::PromoteTo(d, bytes));
  }
  template <class D>
  static HWY_INLINE hn::Vec<D> spread(D d, Weight weight) {
    if constexpr (hn::MaxLanes(D{}) == 1) {
      return hn::Set(d, static_cast<Lane>(weight));
    } else {
      return hn::BitCast(d, hn::Set(hn::Repartition<Weight, D>{}, weight));
    }
  }
  template <class V>
  static HWY_INLINE V with_product(V sum, V weight, V value) {
    return hn::Add(sum, hn::MulFixedPoint15(weight, value));
  }
};

template <class Out>
struct FixedSumBlock {
  template <int kVectors, class D>
  static HWY_INLINE void run(D d, int i, const std::int16_t* in, int spacing,
                             std::span<const Weight> weights, std::byte* out) {
    constexpr int kStep = hn::MaxLanes(D{});
    constexpr bool kRounds = sizeof(Out) == 1;
    hn::Vec<D> sums[kVectors];
#pragma GCC unroll 8
    for (auto& sum : sums) sum = hn::Set(d, kRounds ? plan::FixedPoint::kLevelOne / 2 : 0);
    in += i;
    for (const Weight own : weights) {
      const auto weight = InFixedPoint::spread(d, own);
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        sums[v] = InFixedPoint::with_product(sums[v], weight, hn::LoadU(d, in + v * kStep));
      }
      in += spacing;
    }
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      Out* to = reinterpret_cast<Out*>(out) + i + v * kStep;
      if constexpr (kRounds) {
        const hn::Rebind<Out, D> bytes;
        const auto levels = hn::ShiftRight<plan::FixedPoint::kLevelBits>(sums[v]);
        hn::StoreU(hn::DemoteTo(bytes, levels), bytes, to);
      } else {
        hn::StoreU(sums[v], d, to);
      }
    }
  }
};

template <class Out>
void fixed_sum(const std::int16_t* sums, int spacing, std::span<const Weight> weights,
               std::byte* out, int count) {
  cover<FixedSumBlock<Out>, 8, std::int16_t>(count, sums, spacing, weights, out);
}

struct FixedToLevelsBlock {
  template <int kVectors, class D>
  static HWY_INLINE void run(D d, int i, const std::int16_t* sums, float* levels) {
#pragma GCC unroll 4
    for (int at = i; at < i + kVectors * kLanes; at += kLanes) {
      const auto whole = hn::PromoteTo(hn::RebindToSigned<D>{},
                                       hn::LoadU(hn::Rebind<std::int16_t, D>{}, sums + at));
      hn::StoreU(hn::Mul(hn::ConvertTo(d, whole), hn::Set(d, 1.0F / plan::FixedPoint::kLevelOne)),
                 d, levels + at);
    }
  }
};

void fixed_to_levels(const std::int16_t* sums, float* levels, int count) {
  cover<FixedToLevelsBlock, 4>(count, sums, levels);
}
