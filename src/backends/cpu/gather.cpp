#include <cstring>

#include "backends/cpu/random_access.h"

namespace pixwind::cpu {
namespace {

class GatherStage : public Stage {
 public:
  explicit GatherStage(const plan::Gather& gather) : gather_(gather) {}

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    alignas(64) float given[5][kGatherPiece];
    GatherRun run{gather_, whole_view(in[0]), {given[0], given[1], given[2], given[3], given[4]}};
    compute_in_pieces(out, rect, scratch, [&](int x, int y, int count, const auto& planes) {
      split(in[1], x, y, count, given, scratch);
      if (in.size() > 2) split(in[2], x, y, count, given + 2, scratch);
      run.planes = planes;
      scratch.kernels.gather(run, count);
    });
  }

 private:
  // Gives each channel of a piece a run of its own. A short piece is padded with zeros.
  static void split(const Rows& in, int x, int y, int count, float (*runs)[kGatherPiece],
                    const Scratch& scratch) {
    const int channels = in.layout.channels;
    const std::byte* pixels = in.at(x, y);
    alignas(float) std::byte padded[3 * sizeof(float) * kGatherPiece];
    if (count < kGatherPiece) {
      std::memset(padded, 0, sizeof padded);
      std::memcpy(padded, pixels, in.layout.bytes_of(count));
      pixels = padded;
    }
    std::array<std::byte*, 3> planes{};
    for (int c = 0; c < channels; ++c) planes[c] = reinterpret_cast<std::byte*>(runs[c]);
    scratch.kernels.split[in.type_index()](pixels, planes.data(), channels, kGatherPiece);
  }

  const plan::Gather& gather_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Gather& gather, const StageSite& /*site*/) {
  return std::make_unique<GatherStage>(gather);
}

}  // namespace pixwind::cpu
