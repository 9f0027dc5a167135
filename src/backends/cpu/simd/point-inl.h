// Point programs: an interpreter whose every step works on eight vectors, which outweighs
// the choosing of the step.

template <class T>
void split_channels(const std::byte* pixels, std::byte* const* planes, int channels, int count) {
  const hn::ScalableTag<T> d;
  const T* from = reinterpret_cast<const T*>(pixels);
  std::array<T*, 4> to{};  // a copy, which no store can alias
  for (int c = 0; c < channels; ++c) to[c] = reinterpret_cast<T*>(planes[c]);
  hn::Vec<decltype(d)> v[4];
  for (std::ptrdiff_t i = 0; i < count; i += hn::MaxLanes(d)) {
    if (channels == 2) {
      hn::LoadInterleaved2(d, from + 2 * i, v[0], v[1]);
    } else if (channels == 3) {
      hn::LoadInterleaved3(d, from + 3 * i, v[0], v[1], v[2]);
      hn::StoreU(v[2], d, to[2] + i);
    } else {
      hn::LoadInterleaved4(d, from + 4 * i, v[0], v[1], v[2], v[3]);
      hn::StoreU(v[2], d, to[2] + i);
      hn::StoreU(v[3], d, to[3] + i);
    }
    hn::StoreU(v[0], d, to[0] + i);
    hn::StoreU(v[1], d, to[1] + i);
  }
}

template <class T>
void merge_channels(const std::byte* const* planes, std::byte* pixels, int channels, int count) {
  const hn::ScalableTag<T> d;
  T* to = reinterpret_cast<T*>(pixels);
  std::array<const T*, 4> from{};
  for (int c = 0; c < channels; ++c) from[c] = reinterpret_cast<const T*>(planes[c]);
  for (std::ptrdiff_t i = 0; i < count; i += hn::MaxLanes(d)) {
    const auto first = hn::LoadU(d, from[0] + i);
    const auto second = hn::LoadU(d, from[1] + i);
    if (channels == 2) {
      hn::StoreInterleaved2(first, second, d, to + 2 * i);
    } else if (channels == 3) {
      hn::StoreInterleaved3(first, second, hn::LoadU(d, from[2] + i), d, to + 3 * i);
    } else {
      hn::StoreInterleaved4(first, second, hn::LoadU(d, from[2] + i), hn::LoadU(d, from[3] + i), d,
                            to + 4 * i);
    }
  }
}

// Operands that the operation ignores are never loaded: the compiler drops the dead reads.
template <plan::Op kOp, class V>
HWY_INLINE V compute(V a, V b, V c, V d, std::span<const float> table) {
  using plan::Op;
  const Wide tag;
  const WideIntegers integers;
  const auto clamped_integer = [&](float least, float most) HWY_ATTR {
    return truncated(tag, lesser(greater(a, hn::Set(tag, least)), hn::Set(tag, most)));
  };
  if constexpr (kOp == Op::Add) return hn::Add(a, b);
  if constexpr (kOp == Op::Subtract) return hn::Sub(a, b);
  if constexpr (kOp == Op::Multiply) return hn::Mul(a, b);
  if constexpr (kOp == Op::Divide) return hn::Div(a, b);
  if constexpr (kOp == Op::Fma) return fused(a, b, c);
  if constexpr (kOp == Op::Min) return lesser(a, b);
  if constexpr (kOp == Op::Max) return greater(a, b);
  if constexpr (kOp == Op::Abs) return hn::AndNot(hn::SignBit(tag), a);
  if constexpr (kOp == Op::Floor) return floored(a);
  if constexpr (kOp == Op::IfLess) return hn::IfThenElse(hn::Lt(a, b), c, d);
  if constexpr (kOp == Op::Sqrt) return hn::Sqrt(a);
  if constexpr (kOp == Op::Exponent) {
    const auto field =
        hn::And(hn::ShiftRight<23>(hn::BitCast(integers, a)), hn::Set(integers, 255));
    return hn::ConvertTo(tag, hn::Sub(field, hn::Set(integers, 127)));
  }
  if constexpr (kOp == Op::Power2) {
    return hn::BitCast(
        tag, hn::ShiftLeft<23>(hn::Add(clamped_integer(-126, 127), hn::Set(integers, 127))));
  }
  if constexpr (kOp == Op::Lookup) {
    return hn::GatherIndex(tag, table.data(),
                           clamped_integer(0, static_cast<float>(table.size() - 1)));
  }
}

template <class V>
HWY_INLINE V scrambled(V n) {
  const hn::RebindToUnsigned<Wide> d;
  n = hn::Mul(hn::Xor(n, hn::ShiftRight<16>(n)), hn::Set(d, plan::kScrambleFirst));
  n = hn::Mul(hn::Xor(n, hn::ShiftRight<15>(n)), hn::Set(d, plan::kScrambleSecond));
  return hn::Xor(n, hn::ShiftRight<16>(n));
}

void random_run(plan::RowKeys row, int x, float* out, int count) {
  const Wide tag;
  const hn::RebindToUnsigned<Wide> d;
  auto counter = hn::Add(hn::Iota(d, 0), hn::Set(d, x + row.added));
#pragma GCC unroll 4
  for (int i = 0; i < count; i += kLanes) {
    const auto bits = scrambled(hn::Xor(scrambled(counter), hn::Set(d, row.flipped)));
    const auto whole = hn::ConvertTo(tag, hn::BitCast(WideIntegers{}, hn::ShiftRight<8>(bits)));
    hn::StoreU(hn::Mul(whole, hn::Set(tag, 0x1p-24F)), tag, out + i);
    counter = hn::Add(counter, hn::Set(d, kLanes));
  }
}

void ramp_run(int first, int step, float* out, int count) {
  const WideIntegers d;
  auto numbers = hn::Add(hn::Mul(hn::Iota(d, 0), hn::Set(d, step)), hn::Set(d, first));
  for (int i = 0; i < count; i += kLanes) {
    hn::StoreU(hn::ConvertTo(Wide{}, numbers), Wide{}, out + i);
    numbers = hn::Add(numbers, hn::Set(d, step * kLanes));
  }
}

constexpr int kAccumulators = 8;
using Accumulator = hn::Vec<Wide>[kAccumulators];

template <plan::Op kOp>
HWY_INLINE void execute(const MachineInstruction& instruction, Accumulator& accumulator,
                        float* const* registers, int offset) {
  const Wide tag;
  const auto address = [&](int k) {
    return registers[instruction.operands[k].number] +
           (offset & instruction.operands[k].offset_mask);
  };
  float* const b = address(0);
  const float* const c = address(1);
  const float* const d = address(2);
#pragma GCC unroll 8
  for (int v = 0; v < kAccumulators; ++v) {
    const int i = v * kLanes;
    if constexpr (kOp == MachineInstruction::kLoad) {
      accumulator[v] = hn::LoadU(tag, b + i);
    } else if constexpr (kOp == MachineInstruction::kStore) {
      hn::StoreU(accumulator[v], tag, b + i);
    } else {
      accumulator[v] = compute<kOp>(accumulator[v], hn::LoadU(tag, b + i), hn::LoadU(tag, c + i),
                                    hn::LoadU(tag, d + i), instruction.table);
    }
  }
}

void interpret(std::span<const MachineInstruction> code, float* const* registers, int count) {
  static_assert(kPointBlock % (kAccumulators * kLanes) == 0);
  Accumulator accumulator;
#pragma GCC unroll 8
  for (auto& value : accumulator) value = hn::Zero(Wide{});
  for (int offset = 0; offset < count; offset += kAccumulators * kLanes) {
    for (const MachineInstruction& instruction : code) {
      switch (instruction.op) {
#define PIXWIND_CASE(name) \
  case plan::Op::name: execute<plan::Op::name>(instruction, accumulator, registers, offset); break
        PIXWIND_CASE(Sample);
        PIXWIND_CASE(Constant);
        PIXWIND_CASE(Add);
        PIXWIND_CASE(Subtract);
        PIXWIND_CASE(Multiply);
        PIXWIND_CASE(Divide);
        PIXWIND_CASE(Fma);
        PIXWIND_CASE(Min);
        PIXWIND_CASE(Max);
        PIXWIND_CASE(Abs);
        PIXWIND_CASE(Floor);
        PIXWIND_CASE(IfLess);
        PIXWIND_CASE(Sqrt);
        PIXWIND_CASE(Exponent);
        PIXWIND_CASE(Power2);
        PIXWIND_CASE(Lookup);
#undef PIXWIND_CASE
        case plan::Op::Random:
        case plan::Op::X:
        case plan::Op::Y: break;
      }
    }
  }
}

#if HWY_TARGET == HWY_SCALAR
int look_up_bytes(const std::uint8_t* /*table*/, const std::byte* /*from*/, std::byte* /*to*/,
                  int /*count*/) {
  return 0;
}
#else
// A shuffle looks up sixteen entries, or gives 0 for an index with its top bit set. In each half of
// the table, counting an index down by sixteens makes it select every part up to its own; so each
// part holds its difference from the one before, and they add up to the entry.
int look_up_bytes(const std::uint8_t* table, const std::byte* from, std::byte* to, int count) {
  const hn::ScalableTag<std::uint8_t> d;
  constexpr int kStep = hn::MaxLanes(decltype(d){});
  hn::Vec<decltype(d)> parts[16];
#pragma GCC unroll 16
  for (int k = 0; k < 16; ++k) {
    parts[k] = hn::LoadDup128(d, table + 16 * k);
    if (k % 8 != 0) parts[k] = hn::Xor(parts[k], hn::LoadDup128(d, table + 16 * (k - 1)));
  }
  int i = 0;
  for (; i + kStep <= count; i += kStep) {
    const auto bytes = hn::LoadU(d, bytes_at(from) + i);
    auto index = hn::And(bytes, hn::Set(d, 127));
    auto low = hn::Zero(d);
    auto high = hn::Zero(d);
#pragma GCC unroll 8
    for (int k = 0; k < 8; ++k) {
      const auto place = HWY_ARCH_X86 ? index : hn::And(index, hn::Set(d, 128 + 15));
      low = hn::Xor(low, hn::TableLookupBytesOr0(parts[k], place));
      high = hn::Xor(high, hn::TableLookupBytesOr0(parts[8 + k], place));
      index = hn::Sub(index, hn::Set(d, 16));
    }
    hn::StoreU(hn::IfThenElse(hn::TestBit(bytes, hn::Set(d, 128)), high, low), d, bytes_at(to) + i);
  }
  return i;
}
#endif

#if HWY_TARGET == HWY_SCALAR
constexpr std::nullptr_t kUnweighRun = nullptr;
#else
// Each 128-bit block is a pixel, and a run of whole pixels never comes to fewer lanes.
struct UnweighBlock {
  template <int kVectors, class D>
  static HWY_INLINE void run(D d, int i, const std::byte* sums, std::byte* out,
                             const std::byte* upcoming) {
    if constexpr (hn::MaxLanes(D{}) >= 4) {
      __builtin_prefetch(upcoming + i, 0, 2);
      hn::Vec<D> v[kVectors];
#pragma GCC unroll 4
      for (int k = 0; k < kVectors; ++k) v[k] = load_levels<float>(d, sums, i + k * kLanes);
      // Four vectors share a division: lane k of each block takes the alpha of vector k.
      auto alphas = hn::Broadcast<3>(v[0]);
      if constexpr (kVectors == 4) {
        const hn::Repartition<double, D> pairs;
        alphas = hn::BitCast(
            d, hn::InterleaveUpper(pairs, hn::BitCast(pairs, hn::InterleaveUpper(d, v[0], v[1])),
                                   hn::BitCast(pairs, hn::InterleaveUpper(d, v[2], v[3]))));
      }
      const auto least = hn::Set(d, plan::kLeastAlpha);
      const auto inverses =
          hn::Div(hn::Set(d, 1.0F), hn::IfThenElse(hn::Lt(hn::Abs(alphas), least), least, alphas));
      v[0] = colours_times(d, v[0], hn::Broadcast<0>(inverses));
      if constexpr (kVectors == 4) {
        v[1] = colours_times(d, v[1], hn::Broadcast<1>(inverses));
        v[2] = colours_times(d, v[2], hn::Broadcast<2>(inverses));
        v[3] = colours_times(d, v[3], hn::Broadcast<3>(inverses));
      }
      store_vectors<std::uint8_t>(d, v, out, i);
    }
  }
};

void unweigh_run(const std::byte* sums, std::byte* out, const std::byte* upcoming, int count) {
  cover<UnweighBlock, 4>(count, sums, out, upcoming);
}
constexpr auto kUnweighRun = unweigh_run;
#endif
