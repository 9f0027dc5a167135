#include "backends/cpu/point/alpha_weights.h"

#include "plan/alpha_weights.h"

namespace pixwind::cpu {
namespace {

bool converts_rgba(std::span<const Layout> in, const Layout& out, SampleType from, SampleType to) {
  return in.size() == 1 && in[0].channels == 4 && out.channels == 4 && in[0].type == from &&
         out.type == to;
}

void weigh_rows(const plan::Point& /*point*/, const Rows& in, const Rows& out, const Rect& rect,
                Scratch& scratch) {
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    scratch.kernels.load[Kernels::kWeighedBytes](in.at(rect.x.begin, y),
                                                 reinterpret_cast<float*>(out.at(rect.x.begin, y)),
                                                 4 * rect.x.size());
  }
}

void unweigh_rows(const plan::Point& /*point*/, const Rows& in, const Rows& out, const Rect& rect,
                  Scratch& scratch) {
  for (int y = rect.y.begin; y < rect.y.end; ++y) {
    scratch.kernels.unweigh(in.at(rect.x.begin, y), out.at(rect.x.begin, y),
                            out.ahead(rect.x.begin, y, y + kGroupRows), 4 * rect.x.size());
  }
}

}  // namespace

bool weighs_bytes(const plan::Point& point, std::span<const Layout> in, const Layout& out) {
  return converts_rgba(in, out, SampleType::U8, SampleType::F32) && plan::only_weighs(point);
}

std::unique_ptr<Stage> alpha_weights_stage(const plan::Point& point, const StageSite& site) {
  if (weighs_bytes(point, site.in, site.out)) return plain_stage(point, weigh_rows);
  if (site.kernels.unweigh != nullptr &&
      converts_rgba(site.in, site.out, SampleType::F32, SampleType::U8) &&
      plan::only_unweighs(point))
    return plain_stage(point, unweigh_rows);
  return nullptr;
}

}  // namespace pixwind::cpu
