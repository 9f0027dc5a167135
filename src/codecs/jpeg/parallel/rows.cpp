#include "codecs/jpeg/parallel/rows.h"

#include <algorithm>

#include "base/integers.h"
#include "codecs/jpeg/parallel/coefficients.h"
#include "codecs/jpeg/parallel/stages.h"
#include "core/buffer.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

constexpr int kMostJpegThreads = 16;  // each adds to what is decoded ahead

// Less than this is not worth waking a thread for. Twice as much slowed the resize of
// bench/files.py.
constexpr int kBlocksForThread = 2 << 10;
constexpr int kPixelsForThread = 80 << 10;

/// A file that has no data, and the shape of a sequential one with the same components.
Bytes sequential_header(const JpegFile& file) {
  const std::span components(file.comp_info, file.num_components);
  Bytes bytes;
  const auto put = [&](int size, std::initializer_list<std::uint64_t> values) {
    for (const std::uint64_t value : values) append_integer(bytes, size, Endian::Big, value);
  };
  put(2, {0xffd8, 0xffc0, 8 + 3 * components.size()});
  put(1, {8});
  put(2, {file.image_height, file.image_width});
  put(1, {components.size()});
  for (const jpeg_component_info& c : components) {
    for (const int byte :
         {c.component_index + 1, 16 * c.h_samp_factor + c.v_samp_factor, c.quant_tbl_no}) {
      bytes.push_back(byte);
    }
  }
  put(2, {0xffda, 6 + 2 * components.size()});
  put(1, {components.size()});
  for (std::size_t i = 1; i <= components.size(); ++i) put(1, {i, 0});
  put(1, {0, DCTSIZE2 - 1, 0});
  return bytes;
}

/// A decompressor that is started for the sake of its later stages. It reads nothing of the file,
/// and holds no coefficients even if that is progressive.
struct JpegStages : JpegFile {
  JpegStages(const ReadContext& header, const JpegFile& file) : JpegFile(header, nullptr) {
    jpeg_color_space = file.jpeg_color_space;
    out_color_space = file.out_color_space;
    std::ranges::copy(file.quant_tbl_ptrs, quant_tbl_ptrs);
    call([&] { jpeg_start_decompress(this); });
  }
};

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

class ParallelJpegRows final : public JpegRows {
 public:
  ParallelJpegRows(const ReadContext& input, const JpegFile& file)
      : header_{{sequential_header(file), input.file.name()}, input.settings},
        frame_(header_, file),
        threads_(std::min(input.settings.threads, kMostJpegThreads)),
        coefficients_(file.progressive_mode ? decode_progressive_jpeg(input, file, frame_, threads_)
                                            : decode_sequential_jpeg(input, file, threads_)),
        upsamplers_(threads_),
        group_rows_(frame_.max_v_samp_factor),
        columns_{0, static_cast<int>(frame_.MCUs_per_row)},
        rows_{0, static_cast<int>(frame_.output_height)} {
    const int side = static_cast<int>(frame_.scale_num);  // of a block that is not upsampled
    const bool interleaved = frame_.num_components > 1;
    mcu_width_ = side * (interleaved ? frame_.max_h_samp_factor : 1);
    mcu_height_ = side * (interleaved ? frame_.max_v_samp_factor : 1);
    for (jpeg_component_info& component : std::span(frame_.comp_info, frame_.num_components)) {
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
    if (!coefficients_) return false;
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
    const bool is_last = std::cmp_equal(y + rows.layout.height, frame_.output_height);
    return !is_last || skip_to(static_cast<int>(frame_.MCU_rows_in_scan));
  }

 private:
  int blocks_in_row() const { return columns_.size() * frame_.blocks_in_MCU; }

  void allocate_planes() {
    step_mcu_rows_ = ceil_div(2 * threads_ * kBlocksForThread, blocks_in_row());
    if (threads_ > 1) step_mcu_rows_ = std::max(step_mcu_rows_, threads_);
    const int spare = 2 * ceil_div(2 * group_rows_, mcu_height_);
    const int mcu_rows = std::min<int>(step_mcu_rows_ + spare, frame_.MCU_rows_in_scan);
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
            std::min<int>(ceil_div(bottom, mcu_height_), frame_.MCU_rows_in_scan)};
  }

  bool skip_to(int mcu_row) {
    for (; next_mcu_row_ < mcu_row; ++next_mcu_row_) {
      if (!coefficients_->next_row()) return false;
    }
    return true;
  }

  /// Brings these rows of MCUs into the planes, if they are not there.
  bool transform(Span mcu_rows) {
    if (!skip_to(mcu_rows.begin)) return false;
    const int first = next_mcu_row_;
    std::vector<std::unique_ptr<JpegMcuRow>> rows;
    for (; next_mcu_row_ < mcu_rows.end; ++next_mcu_row_) {
      if (!rows.emplace_back(coefficients_->next_row())) return false;
    }
    const int count = static_cast<int>(rows.size());
    const int threads = std::min(threads_, count * blocks_in_row() / kBlocksForThread);
    parallel_for(count, threads,
                 [&](int index, int /*slot*/) { transform_row(*rows[index], first + index); });
    return true;
  }

  void transform_row(JpegMcuRow& mcus, int mcu_row) {
    struct Target {
      jpeg_component_info* component;
      JpegIdctStage::Transform transform;
      JSAMPARRAY rows;
      int x;
      int mcu_width;
    };
    std::vector<Target> targets;
    for (JpegPlane& plane : planes_) {
      jpeg_component_info* const component = plane.component;
      JSAMPARRAY rows = &plane.ring[mcu_row * plane.mcu_height() % plane.ring.size()];
      for (int block = 0; block < component->MCU_blocks; ++block) {
        targets.push_back({component,
                           JpegIdctStage::of(frame_).for_component[component->component_index],
                           rows + block / component->MCU_width * plane.side,
                           block % component->MCU_width * plane.side, plane.mcu_width()});
      }
    }
    alignas(Buffer::kAlignment) std::array<JCOEF, kMostMcuCoefficients> scratch;
    for (int i = 0; i < columns_.size(); ++i) {
      JCOEF* block = mcus.blocks(columns_.begin + i, scratch.data());
      for (const Target& target : targets) {
        target.transform(&frame_, target.component, block, target.rows,
                         i * target.mcu_width + target.x);
        block += DCTSIZE2;
      }
    }
  }

  /// libjpeg's upsampler has a state and buffers, so each thread needs its own.
  struct Upsampler {
    Upsampler(const ReadContext& header, const JpegFile& frame) : file(header, frame) {}

    JpegStages file;
    Bytes unwanted_row;
  };

  std::unique_ptr<Upsampler> make_upsampler() const {
    auto upsampler = std::make_unique<Upsampler>(header_, frame_);
    JpegFile& file = upsampler->file;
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
    const JpegUpsamplingStage& stage = JpegUpsamplingStage::of(file);
    stage.rewind(&file);
    stage.run(&file, in.data(), &groups_done, 1, out.data(), &rows_done, group_rows_);
  }

  const ReadContext header_;
  JpegStages frame_;
  const int threads_;
  const std::unique_ptr<JpegCoefficients> coefficients_;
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

std::unique_ptr<JpegRows> open_jpeg_rows(const ReadContext& input, const JpegFile& file) {
  if (file.arith_code) return nullptr;
  int mcu_blocks = 0;
  for (int i = 0; i < file.num_components; ++i) {
    const jpeg_component_info& component = file.comp_info[i];
    mcu_blocks += component.h_samp_factor * component.v_samp_factor;
    const bool is_in_place = i < file.comps_in_scan && file.cur_comp_info[i] == &component;
    const int table = component.quant_tbl_no;
    if ((!is_in_place && !file.progressive_mode) || table >= NUM_QUANT_TBLS ||
        file.quant_tbl_ptrs[table] == nullptr) {
      return nullptr;
    }
  }
  if (mcu_blocks > D_MAX_BLOCKS_IN_MCU) return nullptr;
  return std::make_unique<ParallelJpegRows>(input, file);
}

}  // namespace pixwind::codecs
