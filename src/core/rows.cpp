#include "core/rows.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <cstdint>

namespace pixwind {

void copy_rows_past_cache(const ImageView& from, const MutableImageView& to) {
#ifdef __SSE2__
  constexpr std::ptrdiff_t kLine = 64;
  const std::ptrdiff_t bytes = from.layout.row_bytes();
  for (int y = 0; y < from.layout.height; ++y) {
    const std::byte* in = from.row(y);
    std::byte* out = to.row(y);
    std::ptrdiff_t done =
        std::min<std::ptrdiff_t>(bytes, -reinterpret_cast<std::uintptr_t>(out) % kLine);
    std::memcpy(out, in, done);
    for (; done + kLine < bytes; done += kLine) {
      __builtin_prefetch(in + done + 32 * kLine, 0, 2);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(out + done) + i,
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(in + done) + i));
      }
    }
    std::memcpy(out + done, in + done, bytes - done);
    if (to.layout.type == SampleType::Bit) set_spare_bits(out, to.layout.width);
  }
  _mm_sfence();
#else
  copy_rows(from, to);
#endif
}

}  // namespace pixwind
