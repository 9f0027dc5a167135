// plan::Gather. Lanes are neighbouring pixels of an output row. Whole positions stay floats until
// they have been clamped to the picture.

using Floats = hn::Vec<Wide>;
using Integers = hn::Vec<WideIntegers>;

HWY_INLINE Floats bounded(Floats value, float least, float most) {
  return lesser(greater(value, hn::Set(Wide{}, least)), hn::Set(Wide{}, most));
}

HWY_INLINE Floats plus(Floats value, int number) {
  return hn::Add(value, hn::Set(Wide{}, static_cast<float>(number)));
}

// Whole positions as indices into a side of `size`.
HWY_INLINE Integers nearest_indices(Floats positions, int size) {
  const WideIntegers d;
  return hn::Min(hn::Max(truncated(Wide{}, positions), hn::Zero(d)), hn::Set(d, size - 1));
}

// The 32-bit words at `offsets` bytes into `rows`, without a gather's 32-bit addresses.
HWY_NOINLINE Integers words_one_by_one(const ImageView& in, Integers rows, Integers offsets) {
  const WideIntegers d;
  std::int32_t row_numbers[kLanes];
  std::int32_t words[kLanes];
  hn::StoreU(rows, d, row_numbers);
  hn::StoreU(offsets, d, words);
  for (int k = 0; k < kLanes; ++k) std::memcpy(&words[k], in.row(row_numbers[k]) + words[k], 4);
  return hn::LoadU(d, words);
}

// Many processors take longer for one gather than for a load of 16 bytes in each lane.
constexpr int kBlockBytes = 16;

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void load_words(const std::byte* base, const std::int32_t* offsets,
                           Integers (&words)[4]) {
  std::int32_t block[4];
  std::memcpy(block, base + offsets[0], kBlockBytes);
  for (int k = 0; k < 4; ++k) words[k] = hn::Set(WideIntegers{}, block[k]);
}
#else
// A vector of the blocks at every fourth offset.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const std::byte* base, const std::int32_t* offsets) {
  if constexpr (hn::MaxLanes(D{}) == kBlockBytes) {
    return hn::LoadU(d, bytes_at(base + offsets[0]));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, base, offsets + hn::MaxLanes(half) / 4),
                       load_blocks(half, base, offsets));
  }
}

// words[k] is word k of each lane's block: a transposition of 4 × 4 words within every 128 bits.
HWY_INLINE void load_words(const std::byte* base, const std::int32_t* offsets,
                           Integers (&words)[4]) {
  const WideIntegers d;
  const hn::Repartition<std::int64_t, WideIntegers> pairs;
  Integers blocks[4];
#pragma GCC unroll 4
  for (int k = 0; k < 4; ++k)
    blocks[k] = hn::BitCast(
        d, load_blocks(hn::Repartition<std::uint8_t, WideIntegers>{}, base, offsets + k));
  const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(d, blocks[0], blocks[1]));
  const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(d, blocks[2], blocks[3]));
  const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(d, blocks[0], blocks[1]));
  const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(d, blocks[2], blocks[3]));
  words[0] = hn::BitCast(d, hn::InterleaveLower(pairs, low01, low23));
  words[1] = hn::BitCast(d, hn::InterleaveUpper(pairs, low01, low23));
  words[2] = hn::BitCast(d, hn::InterleaveLower(pairs, high01, high23));
  words[3] = hn::BitCast(d, hn::InterleaveUpper(pairs, high01, high23));
}
#endif

/// A row of the picture for each lane, from which pixels are read by their columns.
template <class T, int kChannels>
class LaneRows {
 public:
  HWY_INLINE LaneRows(const ImageView& in, Floats rows)
      : rows_(nearest_indices(rows, in.layout.height)),
        starts_(hn::Mul(rows_, hn::Set(WideIntegers{}, static_cast<int>(in.stride_bytes)))),
        in_(in),
        is_huge_(std::abs(in.stride_bytes) * in.layout.height > hwy::LimitsMax<std::int32_t>()) {}

  /// Whether read_inside() may take `count` pixels from the columns `first`.
  HWY_INLINE bool is_inside(Floats first, int count) const {
    const Wide d;
    const int columns_read = count + kBlockBytes / kPixelBytes;
    const auto most = hn::Set(d, static_cast<float>(in_.layout.width - columns_read));
    return !is_huge_ && hn::AllTrue(d, hn::And(hn::Ge(first, hn::Zero(d)), hn::Lt(first, most)));
  }

  /// Neighbouring pixels. It reads whole blocks.
  template <int kSamples>
  HWY_INLINE void read_inside(Floats first, Floats (&samples)[kSamples]) const {
    const WideIntegers d;
    alignas(64) std::int32_t offsets[kLanes];
    hn::Store(hn::Add(starts_, hn::Mul(truncated(Wide{}, first), hn::Set(d, kPixelBytes))), d,
              offsets);
    // Loading the offsets back is quicker than what a compiler would do instead: extracting each
    // lane.
    asm("" : "+m"(offsets));
    Integers block[4];
    auto word = hn::Zero(d);
#pragma GCC unroll 16
    for (int i = 0; i < kSamples; ++i) {
      const int byte = i * static_cast<int>(sizeof(T));
      if (byte % kBlockBytes == 0) load_words(in_.data + byte, offsets, block);
      word = byte % 4 == 0 ? block[byte / 4 % 4] : hn::ShiftRight<8>(word);
      samples[i] = first_sample(word);
    }
  }

  /// One pixel, at any column.
  HWY_INLINE void read_anywhere(Floats column, Floats* samples) const {
    const WideIntegers d;
    const auto offsets =
        hn::Mul(nearest_indices(column, in_.layout.width), hn::Set(d, kPixelBytes));
    if constexpr (std::is_same_v<T, float>) {
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        samples[c] = first_sample(words(hn::Add(offsets, hn::Set(d, 4 * c))));
      }
    } else {
      // A word must not reach past the row's end, so the last pixels lie further into theirs.
      const auto inside = hn::Min(offsets, hn::Set(d, in_.layout.width * kPixelBytes - 4));
      auto word = hn::Shr(words(inside), hn::ShiftLeft<3>(hn::Sub(offsets, inside)));
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c, word = hn::ShiftRight<8>(word)) {
        samples[c] = first_sample(word);
      }
    }
  }

  /// The pixels from the column `i` + `first` on.
  template <int kSamples>
  HWY_INLINE void read(Floats i, int first, Floats (&samples)[kSamples]) const {
    constexpr int kCount = kSamples / kChannels;
    const Floats left = plus(i, first);
    if (is_inside(left, kCount)) return read_inside(left, samples);
    for (int m = 0; m < kCount; ++m) read_anywhere(plus(i, first + m), samples + m * kChannels);
  }

 private:
  static constexpr int kPixelBytes = kChannels * sizeof(T);

  static HWY_INLINE Floats first_sample(Integers word) {
    if constexpr (std::is_same_v<T, float>) return hn::BitCast(Wide{}, word);
    return hn::ConvertTo(Wide{}, hn::And(word, hn::Set(WideIntegers{}, 255)));
  }

  HWY_INLINE Integers words(Integers offsets) const {
    if (HWY_UNLIKELY(is_huge_)) return words_one_by_one(in_, rows_, offsets);
    return hn::GatherOffset(WideIntegers{}, reinterpret_cast<const std::int32_t*>(in_.data),
                            hn::Add(starts_, offsets));
  }

  Integers rows_;
  Integers starts_;
  const ImageView& in_;
  bool is_huge_;
};

template <class T, int kChannels>
HWY_INLINE void gather_bilinear(const ImageView& in, Floats u, Floats v, Floats* results) {
  const auto mix = [](auto a, auto b, auto t) HWY_ATTR { return fused(t, hn::Sub(b, a), a); };
  const auto i = floored(u);
  const auto j = floored(v);
  Floats above[2 * kChannels];
  Floats below[2 * kChannels];
  LaneRows<T, kChannels>(in, j).read(i, 0, above);
  LaneRows<T, kChannels>(in, plus(j, 1)).read(i, 0, below);
  const auto f = hn::Sub(u, i);
#pragma GCC unroll 4
  for (int c = 0; c < kChannels; ++c) {
    results[c] = mix(mix(above[c], above[kChannels + c], f), mix(below[c], below[kChannels + c], f),
                     hn::Sub(v, j));
  }
}

template <class T, int kChannels>
HWY_INLINE void gather_cubic(const ImageView& in, const float* cubics, Floats u, Floats v,
                             Floats* sums) {
  const Wide d;
  const auto weight = [&](int k, Floats t) HWY_ATTR {
    const float* w = cubics + 4 * k;
    return fused(fused(fused(hn::Set(d, w[0]), t, hn::Set(d, w[1])), t, hn::Set(d, w[2])), t,
                 hn::Set(d, w[3]));
  };
  const auto i = floored(u);
  const auto j = floored(v);
  Floats across[4];
  for (int m = 0; m < 4; ++m) across[m] = weight(m, hn::Sub(u, i));
  for (int n = 0; n < 4; ++n) {
    Floats samples[4 * kChannels];
    LaneRows<T, kChannels>(in, plus(j, n - 1)).read(i, -1, samples);
    const auto down = weight(n, hn::Sub(v, j));
#pragma GCC unroll 4
    for (int c = 0; c < kChannels; ++c) {
      auto row = hn::Zero(d);
#pragma GCC unroll 4
      for (int m = 0; m < 4; ++m) row = fused(across[m], samples[m * kChannels + c], row);
      sums[c] = fused(down, row, sums[c]);
    }
  }
}

// Each lane's element of an array of Gather::kPieces.
HWY_INLINE Floats of_piece(const float* elements, Integers piece) {
#if HWY_TARGET == HWY_AVX3
  return {_mm512_maskz_permutexvar_ps(0xffff, piece.raw, _mm512_loadu_ps(elements))};
#elif HWY_TARGET == HWY_AVX2
  return {_mm256_blendv_ps(_mm256_permutevar8x32_ps(_mm256_loadu_ps(elements), piece.raw),
                           _mm256_permutevar8x32_ps(_mm256_loadu_ps(elements + 8), piece.raw),
                           _mm256_castsi256_ps(hn::ShiftLeft<28>(piece).raw))};
#else
  return hn::GatherIndex(Wide{}, elements, piece);
#endif
}

// The Elliptical weights at valid indices. Narrow vectors cannot hold the pieces, and look them up.
HWY_INLINE Floats falloff_at(const float* table, const plan::Gather::Pieces* pieces,
                             Integers index) {
  using plan::Gather;
  static_assert(Gather::kPieces == 16 && Gather::kPieceLength == 1 << 6);
  if (kLanes < 8 || pieces == nullptr) return hn::GatherIndex(Wide{}, table, index);
  const auto piece = hn::ShiftRight<6>(index);
  const auto t =
      hn::ConvertTo(Wide{}, hn::And(index, hn::Set(WideIntegers{}, Gather::kPieceLength - 1)));
  auto sum = of_piece((*pieces)[0].data(), piece);
#pragma GCC unroll 3
  for (int power = 1; power < 4; ++power)
    sum = fused(sum, t, of_piece((*pieces)[power].data(), piece));
  return sum;
}

// How many whole numbers from 0 lie below the greatest lane.
HWY_INLINE int most_below(Floats limits) {
  return static_cast<int>(std::ceil(hn::GetLane(hn::MaxOfLanes(Wide{}, limits))));
}

// All lanes go through the taps of the largest ellipse. One that a lane does not count adds 0 · 0.
template <class T, int kChannels>
HWY_INLINE void gather_elliptical(const ImageView& in, const plan::Gather& gather, Floats u,
                                  Floats v, const Floats (&ellipse)[3], Floats* sums) {
  using plan::Gather;
  const Wide d;
  const float* table = gather.weights.data();
  const Gather::Pieces* pieces = gather.pieces.get();
  const auto one = hn::Set(d, 1);
  const auto width = bounded(ellipse[0], Gather::kLeastRadius, Gather::kLargestRadius);
  const auto height = bounded(ellipse[1], Gather::kLeastRadius, Gather::kLargestRadius);
  const auto shift = bounded(ellipse[2], -Gather::kLargestRadius, Gather::kLargestRadius);
  const auto per_width = hn::Div(one, width);
  const auto per_height = hn::Div(one, height);
  const auto columns = hn::Add(width, width);
  const auto rows = hn::Add(height, height);
  const int most_columns = most_below(columns);
  const int most_rows = most_below(rows);
  const auto top = hn::Add(floored(hn::Sub(v, height)), one);
  auto total = hn::Zero(d);
  auto n = hn::Zero(d);
  for (int rows_left = most_rows; rows_left > 0; --rows_left, n = hn::Add(n, one)) {
    const auto y = hn::Add(top, n);
    const auto t = hn::Mul(hn::Sub(y, v), per_height);
    const auto t_squared = hn::IfThenElse(hn::Lt(n, rows), hn::Mul(t, t), one);
    if (hn::AllFalse(d, hn::Lt(t_squared, one))) continue;
    const LaneRows<T, kChannels> row(in, y);
    const auto centre = fused(hn::Sub(y, v), shift, u);
    const auto left = hn::Add(floored(hn::Sub(centre, width)), one);
    auto m = hn::Zero(d);
    const auto add_tap = [&](const Floats* pixel) HWY_ATTR __attribute__((always_inline)) {
      const auto s = hn::Mul(hn::Sub(hn::Add(left, m), centre), per_width);
      const auto q = fused(s, s, t_squared);
      const auto counts = hn::And(hn::Lt(q, one), hn::Lt(m, columns));
      const auto index = hn::IfThenElseZero(counts, hn::Mul(q, hn::Set(d, Gather::kFalloffSize)));
      const auto weight =
          hn::IfThenElseZero(counts, falloff_at(table, pieces, truncated(d, index)));
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c) {
        // A float may be infinite, and 0 times that is not 0.
        sums[c] = fused(weight,
                        std::is_same_v<T, float> ? hn::IfThenElseZero(counts, pixel[c]) : pixel[c],
                        sums[c]);
      }
      total = hn::Add(total, weight);
      m = hn::Add(m, one);
    };
    // Inside the picture, pixels come a block at a time.
    constexpr int kRun = std::min<int>(kBlockBytes / (kChannels * sizeof(T)), 5);
    const bool is_inside = row.is_inside(left, most_columns);
    for (int done = 0; is_inside && done < most_columns; done += kRun) {
      Floats pixels[kRun * kChannels];
      row.read_inside(hn::Add(left, m), pixels);
#pragma GCC unroll 5
      for (int k = 0; k < kRun; ++k) {
        if (done + k < most_columns) add_tap(pixels + k * kChannels);
      }
    }
    for (int done = 0; !is_inside && done < most_columns; ++done) {
      Floats pixel[kChannels];
      row.read_anywhere(hn::Add(left, m), pixel);
      add_tap(pixel);
    }
  }
#pragma GCC unroll 4
  for (int c = 0; c < kChannels; ++c) {
    sums[c] = hn::IfThenElseZero(hn::Gt(total, hn::Zero(d)), hn::Div(sums[c], total));
  }
}

template <class T, int kChannels>
void gather_pixels(const GatherRun& run, int count) {
  using plan::Gather;
  const Wide d;
  const ImageView in = run.in;
  const float* weights = run.gather.weights.data();
  for (int i = 0; i < count; i += kLanes) {
    const auto given = [&](int k) HWY_ATTR { return hn::LoadU(d, run.given[k] + i); };
    const auto u = bounded(given(0), -Gather::kFarthest, Gather::kFarthest);
    const auto v = bounded(given(1), -Gather::kFarthest, Gather::kFarthest);
    Floats results[kChannels];
#pragma GCC unroll 4
    for (auto& result : results) result = hn::Zero(d);
    if (run.gather.kernel == Gather::Kernel::Bilinear) {
      gather_bilinear<T, kChannels>(in, u, v, results);
    } else if (run.gather.kernel == Gather::Kernel::Cubic) {
      gather_cubic<T, kChannels>(in, weights, u, v, results);
    } else {
      gather_elliptical<T, kChannels>(in, run.gather, u, v, {given(2), given(3), given(4)},
                                      results);
    }
#pragma GCC unroll 4
    for (int c = 0; c < kChannels; ++c) hn::StoreU(results[c], d, run.planes[c] + i);
  }
}

template <class T>
constexpr std::array kGatherByChannels{gather_pixels<T, 1>, gather_pixels<T, 2>,
                                       gather_pixels<T, 3>, gather_pixels<T, 4>};

void gather_run(const GatherRun& run, int count) {
  const Layout& in = run.in.layout;
  (in.type == SampleType::U8 ? kGatherByChannels<std::uint8_t>
                             : kGatherByChannels<float>)[in.channels - 1](run, count);
}
