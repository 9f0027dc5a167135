#include <algorithm>
#include <cstring>

#include "backends/cpu/point/alpha_weights.h"
#include "backends/cpu/point/byte_tables.h"
#include "backends/cpu/point/planar.h"

namespace pixwind::cpu {
namespace {

using plan::Op;

constexpr double kFewestCompiledPixels = 40'000;  // fewer do not repay compiling
constexpr int kPlaneBytes = kPointPiece * sizeof(float);
constexpr int kPieceBytes = 4 * kPlaneBytes;  // of interleaved pixels

/// Cuts rows into pieces, and those into planes for a PlanarRunner.
class PointStage : public Stage {
 public:
  PointStage(const plan::Point& point, const StageSite& site) {
    PlanarProgram program{point, {}, site.out.type};
    for (const Layout& layout : site.in) channels_.push_back(layout.channels);
    if (auto form = plan::per_sample_form(point, channels_)) {
      program.point = std::move(*form);
      pixel_items_ = site.out.channels;
      channels_.assign(site.in.size(), 1);
    }
    std::vector<int> first_planes;
    for (std::size_t i = 0; i < channels_.size(); ++i) {
      first_planes.push_back(static_cast<int>(program.input_types.size()));
      program.input_types.insert(program.input_types.end(), channels_[i], site.in[i].type);
    }
    for (plan::Instruction& instruction : program.point.code) {
      if (instruction.op == Op::Sample) {
        instruction = {.op = Op::Sample,
                       .input = first_planes[instruction.input] + instruction.channel};
      } else if (plan::reads_position(instruction.op)) {
        positional_.push_back(instruction);
        instruction = {.op = Op::Sample, .input = static_cast<int>(program.input_types.size())};
        program.input_types.push_back(SampleType::F32);
      }
    }
    plane_count_ = static_cast<int>(program.input_types.size() + program.point.results.size());
    if (site.pixels >= kFewestCompiledPixels) {
      runner_ = compiled(program, site.kernels.native_vector_bytes);
    }
    if (!runner_) runner_ = interpreted(program);
  }

  void run(std::span<const Rows> in, const Rows& out, const Rect& rect,
           Scratch& scratch) const override {
    // A plane each, and a piece of pixels for each picture.
    auto* memory = reinterpret_cast<std::byte*>(scratch.floats(
        (plane_count_ * kPlaneBytes + (in.size() + 1) * kPieceBytes) / sizeof(float)));
    scratch.planes.resize(plane_count_);
    runner_->begin(scratch);
    const int items = rect.x.size() * pixel_items_;
    for (int y = rect.y.begin; y < rect.y.end; ++y) {
      // A row's last block overlaps the one before. Only a shorter row needs padding.
      for (int done = 0; done < items;) {
        const int whole = std::min(kPointPiece, (items - done) / kPointBlock * kPointBlock);
        const int first = whole > 0 ? done : std::max(0, items - kPointBlock);
        const int count = whole > 0 ? whole : items - first;
        run_piece(in, out, {rect.x.begin, y, first, count}, memory, scratch);
        done = first + count;
      }
    }
  }

 private:
  /// `count` items, from the item `first` of the row that starts at (x, y).
  struct Piece {
    int x;
    int y;
    int first;
    int count;
  };

  void run_piece(std::span<const Rows> in, const Rows& out, const Piece& piece, std::byte* memory,
                 Scratch& scratch) const {
    const Kernels& kernels = scratch.kernels;
    const int padded = round_up(piece.count, kPointBlock);
    const auto item_bytes = [&](const Rows& rows) {
      return pixel_items_ > 1 ? sample_bytes(rows.layout.type) : rows.layout.pixel_bytes();
    };
    const auto pixels_of = [&](const Rows& rows) {
      return rows.at(piece.x, piece.y) + piece.first * item_bytes(rows);
    };
    // Memory would otherwise lie idle while the program runs.
    const auto fetch_next_row = [&](const Rows& rows) {
      if (!rows.is_band) return;
      const std::byte* next =
          rows.ahead(piece.x, piece.y, piece.y + 1) + piece.first * item_bytes(rows);
      const int bytes = piece.count * item_bytes(rows);
      for (int line = 0; line < bytes; line += 64) __builtin_prefetch(next + line);
    };
    for (int p = 0; p < plane_count_; ++p) scratch.planes[p] = memory + p * kPlaneBytes;
    std::byte** planes = scratch.planes.data();
    std::byte* spare = memory + plane_count_ * kPlaneBytes;

    for (std::size_t i = 0; i < in.size(); planes += channels_[i++], spare += kPieceBytes) {
      std::byte* pixels = pixels_of(in[i]);
      fetch_next_row(in[i]);
      if (padded != piece.count) {  // with zeros: stale bytes could be denormals, which are slow
        std::memset(spare, 0, padded * item_bytes(in[i]));
        std::memcpy(spare, pixels, piece.count * item_bytes(in[i]));
        pixels = spare;
      }
      if (channels_[i] == 1) {
        planes[0] = pixels;
      } else {
        kernels.split[in[i].type_index()](pixels, planes, channels_[i], padded);
      }
    }
    for (const plan::Instruction& instruction : positional_) {
      auto* plane = reinterpret_cast<float*>(*planes++);
      const int x = piece.x + piece.first;
      if (instruction.op == Op::Random) {
        kernels.random(plan::RowKeys(instruction.key, piece.y), x, plane, padded);
      } else {
        const bool is_column = instruction.op == Op::X;
        kernels.ramp(is_column ? x : piece.y, is_column ? 1 : 0, plane, padded);
      }
    }

    const int channels = out.layout.channels / pixel_items_;
    fetch_next_row(out);
    std::byte* result = padded != piece.count ? spare : pixels_of(out);
    if (channels == 1) planes[0] = result;
    runner_->run(scratch.planes.data(), padded, scratch);
    if (channels > 1) kernels.merge[out.type_index()](planes, result, channels, padded);
    if (padded != piece.count) std::memcpy(pixels_of(out), spare, piece.count * item_bytes(out));
  }

  // The program runs once a pixel, or in its per-sample form once for each of a pixel's samples.
  int pixel_items_ = 1;
  std::vector<int> channels_;                  // the planes of each input
  std::vector<plan::Instruction> positional_;  // those whose planes come from the position
  int plane_count_ = 0;
  std::unique_ptr<PlanarRunner> runner_;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const plan::Point& point, const StageSite& site) {
  if (std::unique_ptr<Stage> tables = byte_table_stage(point, site)) return tables;
  if (std::unique_ptr<Stage> weights = alpha_weights_stage(point, site)) return weights;
  return std::make_unique<PointStage>(point, site);
}

}  // namespace pixwind::cpu
