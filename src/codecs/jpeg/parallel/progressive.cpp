// libjpeg takes one scan after another, and so holds every coefficient of the picture. Here all
// scans go down the picture together, each on a thread, and a little behind those that it refines.

#include <algorithm>
#include <atomic>
#include <deque>

#include "base/integers.h"
#include "codecs/jpeg/parallel/coefficients.h"
#include "codecs/jpeg/parallel/scans.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

constexpr int kStripeBlocks = 4 << 10;  // 512 kB, which all scans together take under 1 ms for

/// Some rows of MCUs.
struct JpegStripe {
  explicit JpegStripe(std::size_t block_count)
      : count(block_count), memory(count * (sizeof(JBLOCK) + sizeof(std::uint64_t))) {}

  void clear() { std::memset(memory.data(), 0, count * (sizeof(JBLOCK) + sizeof(std::uint64_t))); }

  JCOEF* block(std::size_t index) const { return memory.as<JCOEF>() + index * DCTSIZE2; }

  /// A bit for each zigzag position whose AC coefficient is not 0.
  std::uint64_t& nonzero(std::size_t index) const {
    return reinterpret_cast<std::uint64_t*>(block(count))[index];
  }

  const std::size_t count;
  const Buffer memory;
};

/// Where a scan stands, and how it decodes a block. Those functions are false at a flaw.
class JpegScanCursor {
 public:
  JpegScanCursor(const JpegScan& scan, const std::uint8_t* bytes)
      : scan_(&scan),
        bytes_(bytes),
        bit_(scan.bounds[0]),
        end_(scan.bounds[1]),
        left_in_interval_(scan.restart_interval) {}

  /// Called before each MCU of the scan, which is one block if the scan has one component.
  bool begin_mcu() {
    if (scan_->restart_interval == 0 || left_in_interval_-- > 0) return true;
    if (end_ - bit_ >= 8 || ++interval_ + 1 == scan_->bounds.size()) return false;
    bit_ = std::exchange(end_, scan_->bounds[interval_ + 1]);
    left_in_interval_ = scan_->restart_interval - 1;
    empty_blocks_ = 0;
    levels_ = {};
    return true;
  }

  bool is_at_end() const { return scan_->bounds.back() - bit_ < 8; }

  bool decode_dc(const JpegScan::Component& component, JCOEF* block) {
    if (component.codes) {
      const std::uint64_t window = bit_window(bytes_, bit_);
      const JpegSymbol symbol = component.codes->symbol(window);
      const int level = levels_[component.index] += symbol.value(window);
      if (symbol.bits == 0 || std::abs(level) > 1 << 15) return false;
      bit_ += symbol.bits;
      block[0] = static_cast<JCOEF>(level << scan_->low_bit);
    } else {
      block[0] = static_cast<JCOEF>(block[0] | take_bits(1) << scan_->low_bit);
    }
    return bit_ <= end_;
  }

  bool decode_ac(const JpegCodes& codes, JCOEF* block, std::uint64_t& nonzero) {
    if (empty_blocks_ > 0) {
      --empty_blocks_;
      return true;
    }
    const int low_bit = scan_->low_bit;
    const unsigned last = scan_->last;
    std::uint64_t found = 0;
    std::uint64_t window = bit_window(bytes_, bit_);
    for (unsigned place = scan_->first; place <= last; ++place) {
      // What is left of the window is enough to look up, so that need not wait for the next.
      const JpegSymbol symbol = codes.symbol(window);
      window = bit_window(bytes_, bit_);
      bit_ += symbol.bits;
      place += symbol.zeros;
      if (symbol.mask != 0) {
        if (place > last || symbol.mask << low_bit >= 1 << 14) return false;
        block[kUnzigzag[place]] = static_cast<JCOEF>(symbol.value(window) << low_bit);
        found |= std::uint64_t{1} << place;
      } else if (symbol.ends_block()) {
        if (symbol.bits == 0) return false;
        empty_blocks_ = take_run(symbol) - 1;
        break;
      }
      window <<= symbol.bits;
    }
    nonzero |= found;
    return bit_ <= end_;
  }

  /// Codes tell which zeros become 1 or -1. Each coefficient that they pass and that is not 0 gets
  /// a bit, which is gathered here and added at the end.
  bool refine_ac(const JpegCodes& codes, JCOEF* block, std::uint64_t& nonzero) {
    const int unit = 1 << scan_->low_bit;
    const std::uint64_t band =
        (~std::uint64_t{0} << scan_->first) & (~std::uint64_t{0} >> (63 - scan_->last));
    std::uint64_t old = nonzero & band;
    std::uint64_t corrections = 0;
    int correction_count = 0;
    if (empty_blocks_ == 0) {
      std::uint64_t zeros = ~old & band;
      for (int place = scan_->first; place <= scan_->last;) {
        const std::uint64_t window = bit_window(bytes_, bit_);
        const JpegSymbol symbol = codes.symbol(window);
        bit_ += symbol.bits;
        if (symbol.bits == 0 || symbol.mask > 1) return false;
        if (symbol.ends_block()) {
          empty_blocks_ = take_run(symbol);
          break;
        }
        // Short runs are the usual ones, and their lengths cannot be predicted.
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) zeros &= zeros - (i < symbol.zeros ? 1 : 0);
        for (int i = 3; i < symbol.zeros; ++i) zeros &= zeros - 1;
        if (zeros == 0) return false;
        const int target = std::countr_zero(zeros);
        zeros &= zeros - 1;
        const int passed = target - place - symbol.zeros;
        corrections = corrections << passed | take_many_bits(passed);
        correction_count += passed;
        block[kUnzigzag[target]] = static_cast<JCOEF>(symbol.value(window) * unit);
        nonzero |= std::uint64_t{symbol.mask} << target;
        place = target + 1;
      }
    }
    if (empty_blocks_ > 0) --empty_blocks_;
    if (old != 0) {
      const int count = std::popcount(old);
      const int rest = count - correction_count;
      corrections = (corrections << rest | take_many_bits(rest)) << (64 - count);
      for (; old != 0; old &= old - 1, corrections <<= 1) {
        JCOEF& value = block[kUnzigzag[std::countr_zero(old)]];
        const int step = static_cast<int>(corrections >> 63) * unit;
        const int sign = value >> 15;
        value = static_cast<JCOEF>(value + ((step ^ sign) - sign));
      }
    }
    return bit_ <= end_;
  }

 private:
  /// At most 57.
  std::uint64_t take_bits(int count) {
    return bit_window(bytes_, std::exchange(bit_, bit_ + count)) >> 1 >> (63 - count);
  }

  std::uint64_t take_many_bits(int count) {
    if (count <= 57) [[likely]] {
      return take_bits(count);
    }
    const std::uint64_t high = take_bits(count - 32);
    return high << 32 | take_bits(32);
  }

  /// The number of blocks, this one among them, that a code ends.
  int take_run(JpegSymbol end) {
    return (1 << end.zeros) + static_cast<int>(take_bits(end.zeros));
  }

  const JpegScan* scan_;
  const std::uint8_t* bytes_;
  std::size_t bit_;
  std::size_t end_;  // of the interval between restart markers
  std::size_t interval_ = 0;
  int left_in_interval_;
  int empty_blocks_ = 0;
  std::array<int, MAX_COMPS_IN_SCAN> levels_{};
};

class JpegStripeRow final : public JpegMcuRow {
 public:
  JpegStripeRow(std::shared_ptr<const JpegStripe> stripe, std::size_t first_block, int mcu_blocks)
      : stripe_(std::move(stripe)), first_block_(first_block), mcu_blocks_(mcu_blocks) {}

  JCOEF* blocks(int column, JCOEF* /*scratch*/) override {
    return stripe_->block(first_block_ + column * mcu_blocks_);
  }

 private:
  std::shared_ptr<const JpegStripe> stripe_;
  std::size_t first_block_;
  std::size_t mcu_blocks_;
};

class ProgressiveJpeg final : public JpegCoefficients {
 public:
  ProgressiveJpeg(JpegScans scans, const JpegFile& frame, int threads)
      : scans_(std::move(scans)),
        frame_(frame),
        row_blocks_(static_cast<int>(frame.MCUs_per_row) * frame.blocks_in_MCU),
        rows_(static_cast<int>(frame.MCU_rows_in_scan)),
        stripe_rows_(std::min(rows_, ceil_div(kStripeBlocks, row_blocks_))),
        stripe_count_(ceil_div(rows_, stripe_rows_)),
        threads_(stripe_count_ > 2 ? threads : 1) {
    for (const JpegScan& scan : scans_.scans) {
      Pass pass{&scan, {scan, scans_.bytes.as<std::uint8_t>()}, threads_ > 1 ? 1 : 0};
      for (const Pass& earlier : passes_) {
        if (threads_ > 1 && share_blocks(scan, *earlier.scan))
          pass.lag = std::max(pass.lag, earlier.lag + 1);
      }
      longest_lag_ = std::max(longest_lag_, pass.lag);
      passes_.push_back(pass);
    }
    if (threads_ == 1) return;
    std::ranges::sort(passes_, std::greater{}, [](const Pass& pass) {
      return pass.scan->bounds.back() - pass.scan->bounds.front();
    });
  }

  std::unique_ptr<JpegMcuRow> next_row() override {
    const int stripe = next_row_ / stripe_rows_;
    const int row = next_row_++ % stripe_rows_;
    if (row == 0 && stripe > 0) stripes_.pop_front();
    while (steps_ <= stripe + longest_lag_) {
      if (!step(stripe)) return nullptr;
    }
    return std::make_unique<JpegStripeRow>(stripes_.front(), row * row_blocks_,
                                           frame_.blocks_in_MCU);
  }

 private:
  struct Pass {
    const JpegScan* scan;
    JpegScanCursor cursor;
    int lag;  // in stripes, behind the one that is being cleared
  };

  static bool share_blocks(const JpegScan& a, const JpegScan& b) {
    return a.is_dc() == b.is_dc() && (a.is_dc() || a.components[0].index == b.components[0].index);
  }

  /// Starts a stripe, and moves every scan on by one. `front` is the first stripe that is held.
  bool step(int front) {
    const int newest = steps_++;
    if (newest < stripe_count_)
      stripes_.push_back(std::make_shared<JpegStripe>(stripe_rows_ * row_blocks_));
    std::atomic<bool> is_sound = true;
    parallel_for(static_cast<int>(passes_.size()) + 1, threads_, [&](int task, int /*slot*/) {
      const int stripe = newest - (task > 0 ? passes_[task - 1].lag : 0);
      if (stripe < 0 || stripe >= stripe_count_) return;
      JpegStripe& blocks = *stripes_[stripe - front];
      if (task == 0) return blocks.clear();
      Pass& pass = passes_[task - 1];
      JpegScanCursor cursor = pass.cursor;  // so that it can live in registers
      const Span rows{stripe * stripe_rows_, std::min(rows_, (stripe + 1) * stripe_rows_)};
      if (!decode(*pass.scan, cursor, rows, blocks) || (rows.end == rows_ && !cursor.is_at_end())) {
        is_sound = false;
      }
      pass.cursor = cursor;
    });
    return is_sound;
  }

  [[gnu::always_inline]] bool decode(const JpegScan& scan, JpegScanCursor& cursor, Span rows,
                                     JpegStripe& stripe) const {
    const JpegScan::Component& only = scan.components[0];
    if (scan.is_dc() && scan.components.size() > 1)
      return decode_interleaved(scan, cursor, rows, stripe);
    if (scan.is_dc() || !only.codes) {
      return for_each_block(only.index, rows, [&](std::size_t i) {
        return cursor.begin_mcu() && cursor.decode_dc(only, stripe.block(i));
      });
    }
    const JpegCodes& codes = *only.codes;
    if (scan.refines) {
      return for_each_block(only.index, rows, [&](std::size_t i) {
        return cursor.begin_mcu() && cursor.refine_ac(codes, stripe.block(i), stripe.nonzero(i));
      });
    }
    return for_each_block(only.index, rows, [&](std::size_t i) {
      return cursor.begin_mcu() && cursor.decode_ac(codes, stripe.block(i), stripe.nonzero(i));
    });
  }

  bool decode_interleaved(const JpegScan& scan, JpegScanCursor& cursor, Span rows,
                          JpegStripe& stripe) const {
    std::vector<std::pair<const JpegScan::Component*, int>> members;  // with a place in the MCU
    for (const JpegScan::Component& component : scan.components) {
      for (int i = 0; i < frame_.comp_info[component.index].MCU_blocks; ++i) {
        members.emplace_back(&component, first_block_of(component.index) + i);
      }
    }
    for (int mcu = 0; mcu < rows.size() * row_blocks_; mcu += frame_.blocks_in_MCU) {
      if (!cursor.begin_mcu()) return false;
      for (const auto& [component, place] : members) {
        if (!cursor.decode_dc(*component, stripe.block(mcu + place))) return false;
      }
    }
    return true;
  }

  int first_block_of(int component) const {
    const std::span members(frame_.MCU_membership, frame_.blocks_in_MCU);
    return static_cast<int>(std::ranges::find(members, component) - members.begin());
  }

  /// A scan of one component goes by its rows of blocks, without those that only fill up MCUs.
  template <class Decode>
  bool for_each_block(int index, Span rows, const Decode& decode_block) const {
    const jpeg_component_info& component = frame_.comp_info[index];
    const int across = component.MCU_width;
    const int down = component.MCU_height;
    const int gap = frame_.blocks_in_MCU - across;
    const int width = static_cast<int>(component.width_in_blocks);
    const int height =
        std::min<int>(rows.end * down, component.height_in_blocks) - rows.begin * down;
    for (int y = 0; y < height; ++y) {
      std::size_t block = y / down * row_blocks_ + first_block_of(index) + y % down * across;
      for (int x = 0, in_mcu = 0; x < width; ++x) {
        if (!decode_block(block++)) return false;
        if (++in_mcu < across) continue;
        in_mcu = 0;
        block += gap;
      }
    }
    return true;
  }

  const JpegScans scans_;
  const JpegFile& frame_;
  const int row_blocks_;
  const int rows_;
  const int stripe_rows_;
  const int stripe_count_;
  const int threads_;
  std::vector<Pass> passes_;
  int longest_lag_ = 0;
  std::deque<std::shared_ptr<JpegStripe>> stripes_;
  int steps_ = 0;
  int next_row_ = 0;
};

}  // namespace

std::unique_ptr<JpegCoefficients> decode_progressive_jpeg(const ReadContext& input,
                                                          const JpegFile& file,
                                                          const JpegFile& frame, int threads) {
  std::optional<JpegScans> scans = read_jpeg_scans(input, file);
  if (!scans) return nullptr;
  return std::make_unique<ProgressiveJpeg>(std::move(*scans), frame, threads);
}

}  // namespace pixwind::codecs
