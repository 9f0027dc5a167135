// Highway includes this file once for each instruction set. Dispatch is our own, because linking
// Highway's library for it would add 4 ms to every process.

#include "backends/cpu/kernels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <vector>

#include "core/bits.h"
#include "plan/alpha_weights.h"
#include "plan/random.h"
#include "plan/samples.h"

// x86 before AVX2 has no fused multiply-add, so it gains little over the scalar code. SVE vectors
// cannot be kept in arrays. The targets that are wanted are named, since each Highway has more.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_SCALAR))
#define HWY_BROKEN_EMU128 1

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/simd/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pixwind::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#include "backends/cpu/simd/samples-inl.h"

#include "backends/cpu/simd/bits-inl.h"
#include "backends/cpu/simd/bytes-inl.h"
#include "backends/cpu/simd/despeckle-inl.h"
#include "backends/cpu/simd/fixed-inl.h"
#include "backends/cpu/simd/gather-inl.h"
#include "backends/cpu/simd/point-inl.h"
#include "backends/cpu/simd/rank-inl.h"
#include "backends/cpu/simd/resample-inl.h"
#include "backends/cpu/simd/rotational_blur-inl.h"
#include "backends/cpu/simd/sauvola-inl.h"
#include "backends/cpu/simd/sums-inl.h"
#include "backends/cpu/simd/warp-inl.h"
#include "backends/cpu/simd/window_rank-inl.h"

constexpr Kernels kKernels{
    .load = {load_run<std::uint8_t>, load_run<std::uint16_t>, load_run<float>,
             load_run<WeighedByte>},
    .store = {store_run<std::uint8_t>, store_run<std::uint16_t>, store_run<float>},
    .sum = {sum_runs<std::uint8_t, float>, sum_runs<std::uint16_t, float>, sum_runs<float, float>,
            sum_runs<WeighedByte, float>},
    .sum_into = {sum_runs<float, std::uint8_t>, sum_runs<float, std::uint16_t>,
                 sum_runs<float, float>},
    .sum_along = {sum_along<std::uint8_t>, sum_along<std::uint16_t>, sum_along<float>},
    .sweep = {sweep_rows<InFloats<std::uint8_t>>, sweep_rows<InFloats<std::uint16_t>>,
              sweep_rows<InFloats<float>>, sweep_rows<InFloats<WeighedByte>>},
    .resample = resample_run,
    .fixed_sweep = sweep_rows<InFixedPoint>,
    .fixed_to_levels = fixed_to_levels,
    .fixed_sum_to_bytes = fixed_sum<std::uint8_t>,
    .fixed_sum = fixed_sum<std::int16_t>,
    .split = {split_channels<std::uint8_t>, split_channels<std::uint16_t>, split_channels<float>},
    .merge = {merge_channels<std::uint8_t>, merge_channels<std::uint16_t>, merge_channels<float>},
    .random = random_run,
    .ramp = ramp_run,
    .interpret = interpret,
    .look_up = look_up_bytes,
    .unweigh = kUnweighRun,
    .shuffle = kShuffleRun,
    .mean = mean_run,
    .native_vector_bytes = HWY_ARCH_X86_64 && kLanes >= 8 ? 4 * kLanes : 0,
    .nudge = {nudge_run<std::uint8_t>, nullptr, nudge_run<float>},
    .hull_columns = hull_columns,
    .rotational_blur = rotational_blur_run,
    .warp = warp_run,
    .gather = gather_run,
    .rank = {rank_run<std::uint8_t>, rank_run<std::uint16_t>, rank_run<float>},
    .median_pair = median_pair_run,
    .window_rank = kWindowRankRun,
    .rank_bits = rank_bits_run,
    .logic = logic_run,
    .unpack = unpack_run,
    .threshold = threshold_run,
    .slide = slide_run,
    .sauvola = sauvola_run,
};

}  // namespace pixwind::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pixwind::cpu {

std::span<const InstructionSet> supported_instruction_sets() {
  static const std::vector<InstructionSet> sets = [] {
    std::vector<InstructionSet> found;
#if HWY_TARGETS & HWY_AVX3
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
      found.push_back({"avx512", &N_AVX3::kKernels});
    }
#endif
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2")) {
      found.push_back({"avx2", &N_AVX2::kKernels});
    }
#endif
#if HWY_TARGETS & HWY_NEON
    found.push_back({"neon", &N_NEON::kKernels});  // part of every arm64
#endif
#if HWY_TARGETS & HWY_SCALAR
    found.push_back({"scalar", &N_SCALAR::kKernels});
#endif
    return found;
  }();
  return sets;
}

}  // namespace pixwind::cpu
#endif
