#include "backends/cpu/stage.h"

#include <algorithm>

#include "plan/samples.h"

namespace pixwind::cpu {

const float* Scratch::levels(const Rows& in, int y, Span reach, plan::Edge edge,
                             float* room) const {
  const int channels = in.layout.channels;
  const std::array<Span, 2> outside = margins(reach, in.layout.width);
  const Span inside{outside[0].end, outside[1].begin};
  if (inside == reach && in.layout.type == SampleType::F32) {
    return reinterpret_cast<const float*>(in.at(reach.begin, y));
  }
  if (!inside.empty()) {
    kernels.load[in.type_index()](in.at(inside.begin, y),
                                  room + (inside.begin - reach.begin) * channels,
                                  inside.size() * channels);
  }
  for (const Span margin : outside) {
    for (int x = margin.begin; x < margin.end; ++x) {
      const std::byte* pixel = in.at(plan::edge_index(x, in.layout.width, edge), y);
      float* levels = room + (x - reach.begin) * channels;
      for (int c = 0; c < channels; ++c) levels[c] = plan::load_sample(pixel, in.layout.type, c);
      for (int c = 0; in.is_read_weighed && c < 3; ++c) levels[c] *= levels[3];
    }
  }
  return room;
}

float* Scratch::begin_row(const Rows& out, const Rect& rect, int y) {
  if (out.layout.type == SampleType::F32) return reinterpret_cast<float*>(out.at(rect.x.begin, y));
  Buffer& buffer = results_[y - rect.y.begin];
  buffer.reserve(sizeof(float) * rect.x.size() * out.layout.channels);
  return buffer.as<float>();
}

void Scratch::finish_row(const Rows& out, const Rect& rect, int y, const float* levels) const {
  if (out.layout.type == SampleType::F32) return;
  kernels.store[out.type_index()](levels, out.at(rect.x.begin, y),
                                  rect.x.size() * out.layout.channels);
}

void Scratch::store_fixed(const std::int16_t* sums, const Rows& out, const Rect& rect, int y) {
  float* row = begin_row(out, rect, y);
  kernels.fixed_to_levels(sums, row, rect.x.size() * out.layout.channels);
  finish_row(out, rect, y, row);
}

float* Scratch::floats(std::size_t count) {
  floats_.reserve(count * sizeof(float));
  return floats_.as<float>();
}

}  // namespace pixwind::cpu
