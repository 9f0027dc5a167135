#include "codecs/jpeg_rows.h"

#include <algorithm>
#include <cstring>

#include "codecs/jpeg_scan.h"
#include "core/integers.h"
#include "core/parallel.h"

// It declares libjpeg's stages. Only members that every version since 6b has in the same place are
// used here. Not every distribution installs it.
#if __has_include(<jpegint.h>)
#include <jpegint.h>

namespace pixwind::codecs {
namespace {

constexpr int kMostJpegThreads = 16;  // each holds a descriptor

// Less than this is not worth waking a thread for. Each takes some 0.1 ms.
constexpr int kBlocksForThread = 4 << 10;
constexpr int kPixelsForThread = 192 << 10;

/// For the place of a coefficient, its index in an MCU's blocks.
constexpr auto kUnzigzag = [] {
  std::array<std::uint16_t, JpegHuffman::kMostCoefficients> indices{};
  int place = 0;
  for (int block = 0; block < D_MAX_BLOCKS_IN_MCU; ++block) {
    for (int diagonal = 0; diagonal < 2 * DCTSIZE - 1; ++diagonal) {
      for (int i = 0; i <= diagonal; ++i) {
        const int y = diagonal % 2 == 1 ? i : diagonal - i;
        const int x = diagonal - y;
        if (x < DCTSIZE && y < DCTSIZE) indices[place++] = block * DCTSIZE2 + y * DCTSIZE + x;
      }
    }
  }
  return indices;
}();

/// A component's samples, in a ring of some rows of MCUs.
struct JpegPlane {
  jpeg_component_info* component;
  int side;        // of a block, once transformed
  int group_rows;  // its rows for each group of output rows, which is what the upsampler takes
  Buffer samples;
  std::vector<JSAMPROW> ring;

  int mcu_width() const { return component->MCU_width * side; }
  int mcu_height() const { return component->MCU_height * side; }

  /// Rows beyond the picture repeat its edge.
  JSAMPROW row(int y) const {
    return ring[std::clamp<int>(y, 0, component->downsampled_height - 1) % ring.size()];
  }
};

int transformed_side(const jpeg_component_info& component) {
#if JPEG_LIB_VERSION >= 70
  return component.DCT_h_scaled_size;
#else
  return component.DCT_scaled_size;
#endif
}

class ParallelJpegRows final : public JpegRows {
 public:
  ParallelJpegRows(const Input& input, JpegFile& file)
      : input_(input),
        file_(file),
        threads_(std::min(input.settings.threads, kMostJpegThreads)),
        scan_(input, file, threads_),
        upsamplers_(threads_),
        group_rows_(file.max_v_samp_factor),
        columns_{0, static_cast<int>(file.MCUs_per_row)},
        rows_{0, static_cast<int>(file.output_height)} {
    const int side = static_cast<int>(file.scale_num);  // of a block that is not upsampled
    const bool interleaved = file.num_components > 1;
    mcu_width_ = side * (interleaved ? file.max_h_samp_factor : 1);
    mcu_height_ = side * (interleaved ? file.max_v_samp_factor : 1);
    for (jpeg_component_info& component : std::span(file.comp_info, file.num_components)) {
      const int own_side = transformed_side(component);
      planes_.push_back({&component, own_side, component.v_samp_factor * own_side / side});
    }
  }

  void use_only(const Rect& used) override {
    rows_ = used.empty() ? Span{} : used.y;
    if (used.empty()) return;
    // The upsampler treats the outermost samples as the picture's edge, so they must not be used.
    columns_ =
        overlap(columns_, {used.x.begin / mcu_width_ - 1, ceil_div(used.x.end, mcu_width_) + 1});
  }

  bool read(int y, const MutableImageView& rows) override {
    if (step_mcu_rows_ == 0) allocate_planes();
    const Span wanted = overlap({y, y + rows.layout.height}, rows_);
    for (int top = wanted.begin; top < wanted.end;) {
      const Span some{top,
                      std::min(wanted.end, (top / mcu_height_ + step_mcu_rows_) * mcu_height_)};
      if (!transform(mcu_rows_for(some))) return false;
      upsample(some, rows.rows(top - y, some.size()));
      top = some.end;
    }
    // Rows that are not used are still looked through for damage.
    const bool is_last = std::cmp_equal(y + rows.layout.height, file_.output_height);
    return !is_last || skip_to(static_cast<int>(file_.MCU_rows_in_scan));
  }

 private:
  int blocks_in_row() const { return columns_.size() * file_.blocks_in_MCU; }

  void allocate_planes() {
    step_mcu_rows_ = ceil_div(2 * threads_ * kBlocksForThread, blocks_in_row());
    if (threads_ > 1) step_mcu_rows_ = std::max(step_mcu_rows_, threads_);
    const int spare = 2 * ceil_div(2 * group_rows_, mcu_height_);
    const int mcu_rows = std::min<int>(step_mcu_rows_ + spare, file_.MCU_rows_in_scan);
    for (JpegPlane& plane : planes_) {
      // libjpeg's vector code needs aligned rows, and touches one sample more than they have.
      const std::size_t stride = round_up(columns_.size() * plane.mcu_width() + 1, 64) + 64;
      plane.ring.resize(std::size_t{1} * mcu_rows * plane.mcu_height());
      plane.samples = Buffer(stride * plane.ring.size());
      for (std::size_t y = 0; y < plane.ring.size(); ++y) {
        plane.ring[y] = plane.samples.as<JSAMPLE>() + y * stride;
      }
    }
  }

  /// Output rows are upsampled in whole groups, each with a look at the groups beside it.
  Span mcu_rows_for(Span rows) const {
    const int top = std::max(rows.begin / group_rows_ - 1, 0) * group_rows_;
    const int bottom = round_up(rows.end, group_rows_) + group_rows_;
    return {top / mcu_height_,
            std::min<int>(ceil_div(bottom, mcu_height_), file_.MCU_rows_in_scan)};
  }

  bool skip_to(int mcu_row) {
    for (; next_mcu_row_ < mcu_row; ++next_mcu_row_) {
      if (scan_.next_row().empty()) return false;
    }
    return true;
  }

  /// Brings these rows of MCUs into the planes, if they are not there.
  bool transform(Span mcu_rows) {
    if (!skip_to(mcu_rows.begin)) return false;
    const int first = next_mcu_row_;
    std::vector<std::vector<JpegScan::Run>> rows;
    for (; next_mcu_row_ < mcu_rows.end; ++next_mcu_row_) {
      if (rows.emplace_back(scan_.next_row()).empty()) return false;
    }
    const int count = static_cast<int>(rows.size());
    const int threads = std::min(threads_, count * blocks_in_row() / kBlocksForThread);
    parallel_for(count, threads, [&](int index, int /*slot*/) {
      for (const JpegScan::Run& run : rows[index]) transform_run(run, first + index);
    });
    return true;
  }

  void transform_run(const JpegScan::Run& run, int mcu_row) const {
    struct Target {
      int in_scan;
      jpeg_component_info* component;
      inverse_DCT_method_ptr transform;
      JSAMPARRAY rows;
      int x;
      int mcu_width;
    };
    std::array<Target, D_MAX_BLOCKS_IN_MCU> all_targets;
    const std::span targets(all_targets.data(), file_.blocks_in_MCU);
    for (int i = 0, number = 0; i < file_.comps_in_scan; ++i) {
      jpeg_component_info* const component = file_.cur_comp_info[i];
      const JpegPlane& plane = planes_[component->component_index];
      auto* const rows =
          const_cast<JSAMPARRAY>(&plane.ring[mcu_row * plane.mcu_height() % plane.ring.size()]);
      for (int block = 0; block < component->MCU_blocks; ++block) {
        targets[number++] = {i,
                             component,
                             file_.idct->inverse_DCT[component->component_index],
                             rows + block / component->MCU_width * plane.side,
                             block % component->MCU_width * plane.side,
                             plane.mcu_width()};
      }
    }

    alignas(64) std::array<JCOEF, JpegHuffman::kMostCoefficients> blocks;
    const Span columns =
        overlap({run.column, run.column + static_cast<int>(run.mcus.size()) - 1}, columns_);
    for (int column = columns.begin; column < columns.end; ++column) {
      const JpegScan::Run::Mcu* const mcu = &run.mcus[column - run.column];
      std::fill_n(blocks.begin(), targets.size() * DCTSIZE2, 0);
#pragma GCC unroll 4
      for (const auto [place, value] : std::span(run.coefficients + mcu[0].first_coefficient,
                                                 run.coefficients + mcu[1].first_coefficient)) {
        blocks[kUnzigzag[place]] = value;
      }
      JpegLevels levels = mcu->levels;
      JCOEF* block = blocks.data();
      for (const Target& target : targets) {
        levels[target.in_scan] += block[0];
        block[0] = static_cast<JCOEF>(levels[target.in_scan] + run.offsets[target.in_scan]);
        block += DCTSIZE2;
      }
      block = blocks.data();
      for (const Target& target : targets) {
        target.transform(&file_, target.component, block, target.rows,
                         (column - columns_.begin) * target.mcu_width + target.x);
        block += DCTSIZE2;
      }
    }
  }

  /// The upsampler has a state and buffers, so each thread needs a decompressor for its sake.
  struct Upsampler {
    explicit Upsampler(const Input& input) : file(input, nullptr) {}

    JpegFile file;
    Bytes unwanted_row;
  };

  std::unique_ptr<Upsampler> make_upsampler() const {
    auto upsampler = std::make_unique<Upsampler>(input_);
    JpegFile& file = upsampler->file;
    const auto shape_of = [](const jpeg_component_info& c) {
      return std::pair(c.h_samp_factor, c.v_samp_factor);
    };
    input_.check_unchanged(file.layout() == file_.layout() &&
                           std::ranges::equal(std::span(file.comp_info, file.num_components),
                                              std::span(file_.comp_info, file_.num_components), {},
                                              shape_of, shape_of));
    file.call([&] { jpeg_start_decompress(&file); });
    // It is to see the columns in the planes as the whole picture.
    const auto narrow = [&](JDIMENSION& width, int mcu_width) {
      width = std::min<int>(width, columns_.end * mcu_width) - columns_.begin * mcu_width;
    };
    narrow(file.output_width, mcu_width_);
    for (int i = 0; i < file.num_components; ++i) {
      narrow(file.comp_info[i].downsampled_width, planes_[i].mcu_width());
    }
    upsampler->unwanted_row.resize(std::size_t{file.output_width} * file.output_components);
    return upsampler;
  }

  void upsample(Span rows, const MutableImageView& to) {
    const Span groups{rows.begin / group_rows_, ceil_div(rows.end, group_rows_)};
    const int tasks =
        std::clamp(rows.size() * columns_.size() * mcu_width_ / kPixelsForThread, 1, threads_);
    parallel_for(tasks, tasks, [&](int task, int slot) {
      if (!upsamplers_[slot]) upsamplers_[slot] = make_upsampler();
      for (int i = groups.size() * task / tasks; i < groups.size() * (task + 1) / tasks; ++i) {
        upsample_group(*upsamplers_[slot], groups.begin + i, rows, to);
      }
    });
  }

  void upsample_group(Upsampler& upsampler, int group, Span rows,
                      const MutableImageView& to) const {
    std::array<std::array<JSAMPROW, MAX_SAMP_FACTOR + 2>, MAX_COMPS_IN_SCAN> with_neighbours;
    std::array<JSAMPARRAY, MAX_COMPS_IN_SCAN> in;
    for (std::size_t i = 0; i < planes_.size(); ++i) {
      const JpegPlane& plane = planes_[i];
      for (int y = -1; y <= plane.group_rows; ++y) {
        with_neighbours[i][y + 1] = plane.row(group * plane.group_rows + y);
      }
      in[i] = &with_neighbours[i][1];
    }
    std::array<JSAMPROW, MAX_SAMP_FACTOR> out;
    const std::ptrdiff_t left = to.layout.bytes_of(columns_.begin * mcu_width_);
    for (int i = 0; i < group_rows_; ++i) {
      const int y = group * group_rows_ + i - rows.begin;
      out[i] = y >= 0 && y < rows.size() ? as_u8(to.row(y)) + left : upsampler.unwanted_row.data();
    }
    JpegFile& file = upsampler.file;
    JDIMENSION groups_done = 0;
    JDIMENSION rows_done = 0;
    file.upsample->start_pass(&file);
    file.upsample->upsample(&file, in.data(), &groups_done, 1, out.data(), &rows_done, group_rows_);
  }

  const Input& input_;
  JpegFile& file_;
  const int threads_;
  JpegScan scan_;
  std::vector<std::unique_ptr<Upsampler>> upsamplers_;  // for each of parallel_for's slots
  std::vector<JpegPlane> planes_;

  // In output pixels.
  const int group_rows_;
  int mcu_width_;
  int mcu_height_;

  Span columns_;  // of MCUs: those that the planes hold
  Span rows_;     // of the output: those that are used
  int step_mcu_rows_ = 0;
  int next_mcu_row_ = 0;
};

}  // namespace

std::unique_ptr<JpegRows> open_jpeg_rows(const Input& input, JpegFile& file) {
  if (file.arith_code || jpeg_has_multiple_scans(&file)) return nullptr;
  return std::make_unique<ParallelJpegRows>(input, file);
}

}  // namespace pixwind::codecs
#else
std::unique_ptr<pixwind::codecs::JpegRows> pixwind::codecs::open_jpeg_rows(const Input&,
                                                                           JpegFile&) {
  return nullptr;
}
#endif
