#include <algorithm>

#include "backends/cpu/stage.h"
#include "core/bits.h"

namespace pixwind::cpu {
namespace {

void unpack_rows(const plan::Unpack& /*unpack*/, const Rows& in, const Rows& out, const Rect& rect,
                 Scratch& scratch) {
  const Span whole{std::min(round_up(rect.x.begin, 8), rect.x.end), rect.x.end};
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    const std::byte* first = in.at(rect.x.begin / 8 * 8, y);
    for (int x = rect.x.begin; x < whole.begin; ++x) {
      *out.at(x, y) = is_white(first, x % 8) ? std::byte{255} : std::byte{0};
    }
    if (whole.empty()) continue;
    scratch.kernels.unpack(in.at(whole.begin, y), out.at(whole.begin, y), whole.size());
  }
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Unpack& unpack, const StageSite& /*site*/) {
  return plain_stage(unpack, unpack_rows);
}

}  // namespace pixwind::cpu
