// The rules of plan/samples.h on vectors, and the loop that the other files share.
// Like them, it is included by kernels.cpp alone, inside an instruction set's namespace.

using Wide = hn::ScalableTag<float>;
using WideIntegers = hn::RebindToSigned<Wide>;
constexpr int kLanes = hn::MaxLanes(Wide{});

template <class V>
HWY_INLINE V fused(V a, V b, V c) {
#if HWY_NATIVE_FMA
  return hn::MulAdd(a, b, c);
#else
  static_assert(kLanes == 1);
  return hn::Set(Wide{}, std::fma(hn::GetLane(a), hn::GetLane(b), hn::GetLane(c)));
#endif
}

// a < b ? a : b and a > b ? a : b, NaN included: x86's own rule, and not Arm's.
template <class V>
HWY_INLINE V lesser(V a, V b) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
  return hn::Min(a, b);
#else
  return hn::IfThenElse(hn::Lt(a, b), a, b);
#endif
}

template <class V>
HWY_INLINE V greater(V a, V b) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
  return hn::Max(a, b);
#else
  return hn::IfThenElse(hn::Gt(a, b), a, b);
#endif
}

HWY_INLINE hn::Vec<Wide> floored(hn::Vec<Wide> v) {
#if HWY_TARGET == HWY_SCALAR  // Highway's scalar form loses the sign of a zero
  return hn::Set(Wide{}, std::floor(hn::GetLane(v)));
#else
  return hn::Floor(v);
#endif
}

// For values known to lie within int32. Highway's ConvertTo spends three more instructions on
// those that do not.
template <class D>
HWY_INLINE auto truncated([[maybe_unused]] D d, hn::Vec<D> v) {
  const hn::RebindToSigned<D> integers;
#if HWY_TARGET == HWY_AVX2
  if constexpr (hn::MaxLanes(D{}) == 8)
    return hn::Vec<decltype(integers)>{_mm256_cvttps_epi32(v.raw)};
#elif HWY_TARGET == HWY_AVX3
  if constexpr (hn::MaxLanes(D{}) == 16)
    return hn::Vec<decltype(integers)>{_mm512_maskz_cvttps_epi32(0xffff, v.raw)};
#endif
  return hn::ConvertTo(integers, v);
}

#if HWY_TARGET == HWY_AVX3
// The given lanes of two vectors, counted through both.
HWY_INLINE hn::Vec<Wide> picked(hn::Vec<Wide> low, hn::Vec<Wide> high,
                                hn::Vec<WideIntegers> lanes) {
  return {_mm512_permutex2var_ps(low.raw, lanes.raw, high.raw)};
}
#endif

// For a vector of whole RGBA pixels.
template <class D>
HWY_INLINE hn::Vec<D> colours_times(D d, hn::Vec<D> pixels, hn::Vec<D> factors) {
  alignas(16) static constexpr float kIsColour[] = {1, 1, 1, 0};
  const auto is_colour = hn::Gt(hn::LoadDup128(d, kIsColour), hn::Zero(d));
  return hn::IfThenElse(is_colour, hn::Mul(pixels, factors), pixels);
}

/// A sample of RGBA bytes that loads times its pixel's alpha, unless it is that alpha.
enum class WeighedByte : std::uint8_t {};

/// `index` counts from the start of a pixel, and for a whole vector is one.
template <class T, class D>
HWY_INLINE hn::Vec<D> load_levels(D d, const std::byte* samples, int index) {
  const T* from = reinterpret_cast<const T*>(samples) + index;
  if constexpr (std::is_same_v<T, float>) {
    return hn::LoadU(d, from);
  } else if constexpr (std::is_same_v<T, WeighedByte>) {
    const auto levels = load_levels<std::uint8_t>(d, samples, index);
    if constexpr (hn::MaxLanes(D{}) == 1) {
      return index % 4 == 3 ? levels
                            : hn::Mul(levels, load_levels<std::uint8_t>(d, samples, index | 3));
    } else {
      return colours_times(d, levels, hn::Broadcast<3>(levels));
    }
  } else {
    const auto integers =
        hn::PromoteTo(hn::RebindToSigned<D>{}, hn::LoadU(hn::Rebind<T, D>{}, from));
    const auto value = hn::ConvertTo(d, integers);
    return sizeof(T) == 1 ? value : hn::Mul(value, hn::Set(d, plan::kLevelsPerU16));
  }
}

template <class T, class D>
HWY_INLINE void store_levels(D d, hn::Vec<D> levels, std::byte* samples, int index) {
  T* to = reinterpret_cast<T*>(samples) + index;
  if constexpr (std::is_same_v<T, float>) {
    hn::StoreU(levels, d, to);
  } else {
    if (sizeof(T) == 2) levels = hn::Mul(levels, hn::Set(d, plan::kU16PerLevel));
    const auto raised = greater(hn::Add(levels, hn::Set(d, 0.5F)), hn::Zero(d));
    const auto clamped = lesser(raised, hn::Set(d, static_cast<float>(hwy::LimitsMax<T>())));
    const hn::Rebind<T, D> narrow;
    hn::StoreU(hn::DemoteTo(narrow, truncated(d, clamped)), narrow, to);
  }
}

template <class T, int kVectors, class D>
HWY_INLINE void store_vectors(D d, const hn::Vec<D> (&levels)[kVectors], std::byte* samples,
                              int index) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // Four vectors share their packs, and the packs' saturation does half the clamping: NaN converts
  // to the least integer. This Highway has no ordered pack of two vectors.
  if constexpr (sizeof(T) == 1 && kVectors % 4 == 0) {
#pragma GCC unroll 2
    for (int v = 0; v < kVectors; v += 4) {
      const auto whole = [&](int k) HWY_ATTR {
        return truncated(d, lesser(hn::Set(d, 255.0F), hn::Add(levels[v + k], hn::Set(d, 0.5F))))
            .raw;
      };
#if HWY_TARGET == HWY_AVX3
      const __m512i bytes = _mm512_packus_epi16(_mm512_packs_epi32(whole(0), whole(1)),
                                                _mm512_packs_epi32(whole(2), whole(3)));
      const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
      _mm512_storeu_si512(samples + index + v * kLanes,
                          _mm512_maskz_permutexvar_epi32(0xffff, order, bytes));
#else
      const __m256i bytes = _mm256_packus_epi16(_mm256_packs_epi32(whole(0), whole(1)),
                                                _mm256_packs_epi32(whole(2), whole(3)));
      _mm256_storeu_si256(
          reinterpret_cast<__m256i*>(samples + index + v * kLanes),
          _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
#endif
    }
    return;
  }
#endif
#pragma GCC unroll 8
  for (int v = 0; v < kVectors; ++v) store_levels<T>(d, levels[v], samples, index + v * kLanes);
}

/// Covers [0, count) with calls of `Block::run<vectors>(tag, index, arguments...)`. The last block
/// overlaps the one before it instead of running past the end, so an output must not be an input.
template <class Block, int kVectors, class Lane = float, class... Arguments>
HWY_INLINE void cover(int count, const Arguments&... arguments) {
  const hn::ScalableTag<Lane> d;
  constexpr int kOne = hn::MaxLanes(decltype(d){});
  constexpr int kFew = HWY_MIN(kOne, 16 / sizeof(Lane));  // for very narrow pictures
  int i = 0;
  for (; i + kVectors * kOne <= count; i += kVectors * kOne) {
    Block::template run<kVectors>(d, i, arguments...);
  }
  if (count >= kOne) {
    for (; i < count; i += kOne) Block::template run<1>(d, HWY_MIN(i, count - kOne), arguments...);
  } else if (count >= kFew) {
    for (; i < count; i += kFew)
      Block::template run<1>(hn::CappedTag<Lane, kFew>{}, HWY_MIN(i, count - kFew), arguments...);
  } else {
    for (; i < count; ++i) Block::template run<1>(hn::CappedTag<Lane, 1>{}, i, arguments...);
  }
}

/// The same, with calls of `block(tag, index)` for one vector each.
template <class T, class Block>
HWY_INLINE void cover_lanes(int count, const Block& block) {
  constexpr int kStep = hn::MaxLanes(hn::ScalableTag<T>{});
  constexpr int kFew = HWY_MIN(kStep, 16 / sizeof(T));  // for very narrow pictures
  if (count >= kStep) {
    for (int i = 0; i < count; i += kStep) block(hn::ScalableTag<T>{}, HWY_MIN(i, count - kStep));
  } else if (count >= kFew) {
    for (int i = 0; i < count; i += kFew) block(hn::CappedTag<T, kFew>{}, HWY_MIN(i, count - kFew));
  } else {
    for (int i = 0; i < count; ++i) block(hn::CappedTag<T, 1>{}, i);
  }
}

HWY_INLINE const std::uint8_t* bytes_at(const std::byte* bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes);
}

HWY_INLINE std::uint8_t* bytes_at(std::byte* bytes) {
  return reinterpret_cast<std::uint8_t*>(bytes);
}

template <class From, class To>
struct ConvertBlock {
  template <int kVectors, class D>
  static HWY_INLINE void run(D d, int i, const std::byte* from, std::byte* to) {
    hn::Vec<D> levels[kVectors];
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) levels[v] = load_levels<From>(d, from, i + v * kLanes);
    store_vectors<To>(d, levels, to, i);
  }
};

template <class T>
void load_run(const std::byte* samples, float* levels, int count) {
  cover<ConvertBlock<T, float>, 4>(count, samples, reinterpret_cast<std::byte*>(levels));
}

template <class T>
void store_run(const float* levels, std::byte* samples, int count) {
  cover<ConvertBlock<float, T>, 4>(count, reinterpret_cast<const std::byte*>(levels), samples);
}
