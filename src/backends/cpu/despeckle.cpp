#include <algorithm>
#include <cstring>

#include "backends/cpu/stage.h"

namespace pixwind::cpu {
namespace {

using plan::Despeckle;

// So that two copies of a piece stay in the L1 cache.
constexpr int kHullPieceBytes = 10'000;

// The positions along an axis that a nudge can compute, of those that are known before it.
Span shrunk(Span known, int direction, const Despeckle::Nudge& nudge) {
  const int ahead = nudge.way * direction;
  const int behind = nudge.checks_behind ? -ahead : 0;
  return {known.begin - std::min({ahead, behind, 0}), known.end - std::max({ahead, behind, 0})};
}

// Runs the nudges back and forth between two copies of the piece and its surroundings. Positions
// outside the picture are never written, and so stay 0.
void hull_piece(const Despeckle& despeckle, const Rows& in, const Rows& out, const Rect& piece,
                SampleType type, Scratch& scratch) {
  const Layout layout{in.layout.width, in.layout.height, in.layout.channels, type};
  const auto inside = [&](const Rect& r) {
    return Rect{overlap(r.x, {0, layout.width}), overlap(r.y, {0, layout.height})};
  };
  Rect known = despeckle.reach(piece);
  const std::size_t floats = row_floats(ceil_div(known.x.size() * layout.pixel_bytes(), 4));
  auto* memory = reinterpret_cast<std::byte*>(scratch.floats(2 * floats * known.y.size()));
  Rows before{layout,        memory,        static_cast<std::ptrdiff_t>(4 * floats),
              known.x.begin, known.y.begin, known.y.size()};
  Rows after = before;
  after.data += before.stride_bytes * before.capacity;

  // Away from the edges, bytes are read and written where they lie.
  Rect part = inside(known);
  const bool at_edge = part.area() != known.area();
  const bool in_place = type == SampleType::U8 && !at_edge;
  if (at_edge) std::memset(memory, 0, 2 * before.stride_bytes * before.capacity);
  for (int y = part.y.begin; y < part.y.end && !in_place; ++y) {
    std::byte* to = before.at(part.x.begin, y);
    const int count = part.x.size() * layout.channels;
    if (type == SampleType::U8) {
      std::memcpy(to, in.at(part.x.begin, y), count);
    } else {
      scratch.kernels.load[in.type_index()](in.at(part.x.begin, y), reinterpret_cast<float*>(to),
                                            count);
    }
  }

  for (const Despeckle::Nudge& nudge : Despeckle::kNudges) {
    known = {shrunk(known.x, despeckle.dx, nudge), shrunk(known.y, despeckle.dy, nudge)};
    part = inside(known);
    const Rows& from = in_place && &nudge == &Despeckle::kNudges.front() ? in : before;
    const Rows& to = type == SampleType::U8 && &nudge == &Despeckle::kNudges.back() ? out : after;
    const int x = part.x.begin;
    const int dx = nudge.way * despeckle.dx;
    const int dy = nudge.way * despeckle.dy;
    for (int y = part.y.begin; y < part.y.end; ++y) {
      scratch.kernels.nudge[before.type_index()](
          {from.at(x, y), from.at(x + dx, y + dy),
           nudge.checks_behind ? from.at(x - dx, y - dy) : nullptr, to.at(x, y),
           static_cast<float>(nudge.sign) * despeckle.step},
          part.x.size() * layout.channels);
    }
    std::swap(before, after);
  }

  for (int y = piece.y.begin; y < piece.y.end && type != SampleType::U8; ++y) {
    scratch.kernels.store[out.type_index()](
        reinterpret_cast<const float*>(before.at(piece.x.begin, y)), out.at(piece.x.begin, y),
        piece.x.size() * layout.channels);
  }
}

void hull_pieces(const Despeckle& despeckle, const Rows& in, const Rows& out, const Rect& rect,
                 SampleType type, Scratch& scratch) {
  const int rows = despeckle.dy == 0 ? 1 : kGroupRows;
  const int bytes = kHullPieceBytes / (rows + 2 * Despeckle::kReach * std::abs(despeckle.dy));
  const int width = std::max(128, bytes / (in.layout.channels * sample_bytes(type)));
  for (int y = rect.y.begin; y < rect.y.end; y += rows) {
    for (int x = rect.x.begin; x < rect.x.end; x += width) {
      const Rect piece{overlap({x, x + width}, rect.x), overlap({y, y + rows}, rect.y)};
      hull_piece(despeckle, in, out, piece, type, scratch);
    }
  }
}

// Away from the edges, a whole group of bytes goes through all nudges in registers. A slanted
// direction leaves out a triangle at each end. Returns the columns that are complete.
Span hull_in_registers(const Despeckle& despeckle, const Rows& in, const Rows& out,
                       const Rect& rect, Scratch& scratch) {
  constexpr int kLongestVector = 64;
  const Rect reach = despeckle.reach(rect);
  const int margin = rect.x.begin - reach.x.begin;
  const int slant = (kGroupRows - 1) * std::abs(despeckle.dx);
  const Span inner = overlap(rect.x, {margin, in.layout.width - margin});
  if (despeckle.dy == 0 || rect.y.size() != kGroupRows || reach.y.begin < 0 ||
      reach.y.end > in.layout.height || inner.size() < 3 * kLongestVector) {
    return {rect.x.end, rect.x.end};
  }
  const int x = inner.begin + (despeckle.dx < 0 ? slant : 0);
  const int y = despeckle.dy < 0 ? rect.y.end - 1 : rect.y.begin;
  HullColumns columns{};
  for (int step = -Despeckle::kReach; step < kGroupRows + Despeckle::kReach; ++step) {
    columns.in[step + Despeckle::kReach] = in.at(x + step * despeckle.dx, y + step * despeckle.dy);
  }
  for (int r = 0; r < kGroupRows; ++r)
    columns.out[r] = out.at(x + r * despeckle.dx, y + r * despeckle.dy);
  scratch.kernels.hull_columns(columns, (inner.size() - slant) * in.layout.channels);
  // What is left at an end fills a vector, or it would go a sample at a time.
  const int end = slant > 0 ? kLongestVector / in.layout.channels + 1 : 0;
  return {inner.begin + end, inner.end - end};
}

void hull_rows(const Despeckle& despeckle, const Rows& in, const Rows& out, const Rect& rect,
               Scratch& scratch) {
  if (in.layout.type != SampleType::U8 || out.layout.type != SampleType::U8 ||
      despeckle.step != 1) {
    return hull_pieces(despeckle, in, out, rect, SampleType::F32, scratch);
  }
  const Span done = hull_in_registers(despeckle, in, out, rect, scratch);
  for (const Span columns : {Span{rect.x.begin, done.begin}, Span{done.end, rect.x.end}}) {
    hull_pieces(despeckle, in, out, {columns, rect.y}, SampleType::U8, scratch);
  }
}

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Despeckle& despeckle, const StageSite& /*site*/) {
  return plain_stage(despeckle, hull_rows);
}

}  // namespace pixwind::cpu
