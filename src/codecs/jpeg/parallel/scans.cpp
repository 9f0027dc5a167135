#include "codecs/jpeg/parallel/scans.h"

#include <algorithm>
#include <numeric>

namespace pixwind::codecs {
namespace {

constexpr std::size_t kMostOwnScans = 64;  // each keeps some rows waiting

constexpr int kHuffmanTablesMarker = 0xc4;
constexpr int kScanMarker = 0xda;
constexpr int kRestartIntervalMarker = 0xdd;

/// Each function is false at anything that is not plainly in order.
class JpegScanReader {
 public:
  JpegScanReader(const ReadContext& input, const JpegFile& file)
      : file_(file),
        reader_(input.file),
        restart_interval_(static_cast<int>(file.restart_interval)) {
    reader_.seek(file.position());
    capacity_ = reader_.remaining();
    result_.bytes = Buffer(capacity_ + JpegScans::kMostBlockBytes);
    for (int i = 0; i < NUM_HUFF_TBLS; ++i) {
      if (file.dc_huff_tbl_ptrs[i] != nullptr) tables_[0][i] = *file.dc_huff_tbl_ptrs[i];
      if (file.ac_huff_tbl_ptrs[i] != nullptr) tables_[1][i] = *file.ac_huff_tbl_ptrs[i];
    }
    for (auto& bits : low_bits_) bits.fill(kUnsent);
  }

  std::optional<JpegScans> read() {
    int marker = take_scan_header(first_scan_header()) ? take_scan_data() : -1;
    while (marker > 0 && marker != JPEG_EOI) marker = take_segment(marker);
    const auto is_exact = [](const auto& bits) { return std::ranges::count(bits, 0) == DCTSIZE2; };
    if (marker != JPEG_EOI ||
        !std::all_of(low_bits_.begin(), low_bits_.begin() + file_.num_components, is_exact)) {
      return std::nullopt;
    }
    std::fill_n(result_.bytes.data() + size_, JpegScans::kMostBlockBytes, std::byte{0});
    return std::move(result_);
  }

 private:
  static constexpr int kUnsent = -1;

  /// As it stands in the file, which libjpeg has passed.
  Bytes first_scan_header() const {
    Bytes header{static_cast<std::uint8_t>(file_.comps_in_scan)};
    for (const jpeg_component_info* component :
         std::span(file_.cur_comp_info, file_.comps_in_scan)) {
      header.push_back(component->component_id);
      header.push_back(component->dc_tbl_no << 4 | component->ac_tbl_no);
    }
    for (const int byte : {file_.Ss, file_.Se, file_.Ah << 4 | file_.Al}) header.push_back(byte);
    return header;
  }

  /// These two return the next marker, or -1.
  int take_segment(int marker) {
    const int high = reader_.get();
    const int length = 256 * high + reader_.get() - 2;
    if (length <= 0 || length > reader_.remaining()) return -1;
    const Bytes segment = reader_.read_vector(length);
    if (marker == kScanMarker) return take_scan_header(segment) ? take_scan_data() : -1;
    if (marker == kRestartIntervalMarker && length == 2) {
      restart_interval_ = static_cast<int>(load_integer(segment.data(), 2, Endian::Big));
    } else if (marker != kHuffmanTablesMarker || !take_tables(segment)) {
      return -1;
    }
    return reader_.get() == 0xff ? reader_.get() : -1;
  }

  int take_scan_data() {
    std::vector<std::size_t>& bounds = result_.scans.back().bounds;
    bounds.push_back(8 * size_);
    for (int restarts = 0;; ++restarts) {
      const int marker =
          copy_jpeg_scan(reader_, result_.bytes.as<std::uint8_t>(), size_, capacity_);
      if (8 * size_ == bounds.back()) return -1;
      bounds.push_back(8 * size_);
      if (marker != JPEG_RST0 + restarts % 8)
        return marker >= JPEG_RST0 && marker < JPEG_EOI ? -1 : marker;
    }
  }

  bool take_tables(ByteSpan segment) {
    while (segment.size() > 16) {
      const int kind = segment[0] >> 4;
      const int number = segment[0] & 15;
      const std::size_t count = std::accumulate(&segment[1], &segment[1] + 16, 0);
      if (kind > 1 || number >= NUM_HUFF_TBLS || count > 256 || count > segment.size() - 17)
        return false;
      JHUFF_TBL& table = tables_[kind][number].emplace();
      std::copy_n(&segment[1], 16, &table.bits[1]);
      std::copy_n(segment.begin() + 17, count, table.huffval);
      segment = segment.subspan(17 + count);
    }
    return segment.empty();
  }

  bool take_scan_header(ByteSpan header) {
    const std::size_t count = header[0];
    if (count == 0 || header.size() != 2 * count + 4 || result_.scans.size() == kMostOwnScans)
      return false;
    const ByteSpan tail = header.last(3);
    const int bit_before = tail[2] >> 4;
    JpegScan scan{.first = tail[0],
                  .last = tail[1],
                  .refines = bit_before != 0,
                  .low_bit = tail[2] & 15,
                  .restart_interval = restart_interval_};
    if (scan.is_dc() ? scan.last != 0
                     : scan.last < scan.first || scan.last >= DCTSIZE2 || count > 1) {
      return false;
    }
    if (scan.low_bit > 13 || (scan.refines && scan.low_bit != bit_before - 1)) return false;
    for (std::size_t i = 0; i < count; ++i) {
      if (!add_component(scan, header[2 * i + 1], header[2 * i + 2])) return false;
    }
    result_.scans.push_back(std::move(scan));
    return true;
  }

  bool add_component(JpegScan& scan, int id, int table_numbers) {
    const std::span all(file_.comp_info, file_.num_components);
    const auto found = std::ranges::find(all, id, &jpeg_component_info::component_id);
    const int index = static_cast<int>(found - all.begin());
    if (found == all.end() || (!scan.components.empty() && index <= scan.components.back().index))
      return false;

    if (!scan.is_dc() && low_bits_[index][0] == kUnsent) return false;
    for (int place = scan.first; place <= scan.last; ++place) {
      const int before = std::exchange(low_bits_[index][place], scan.low_bit);
      if (before != (scan.refines ? scan.low_bit + 1 : kUnsent)) return false;
    }

    scan.components.push_back({index});
    if (scan.is_dc() && scan.refines) return true;
    const int number = scan.is_dc() ? table_numbers >> 4 : table_numbers & 15;
    if (number >= NUM_HUFF_TBLS) return false;
    const std::optional<JHUFF_TBL>& table = tables_[scan.is_dc() ? 0 : 1][number];
    if (!table || !huffman_table_of(*table).is_valid(scan.is_dc())) return false;
    scan.components.back().codes.emplace(*table);
    return true;
  }

  const JpegFile& file_;
  io::Reader reader_;
  int restart_interval_;
  std::array<std::array<std::optional<JHUFF_TBL>, NUM_HUFF_TBLS>, 2> tables_;  // DC and AC
  std::array<std::array<int, DCTSIZE2>, MAX_COMPS_IN_SCAN> low_bits_;  // the lowest sent so far
  JpegScans result_;
  std::size_t size_ = 0;
  std::size_t capacity_;
};

}  // namespace

std::optional<JpegScans> read_jpeg_scans(const ReadContext& input, const JpegFile& file) {
  if (input.file.size() > input.settings.limits.memory_bytes) return std::nullopt;
  return JpegScanReader(input, file).read();
}

}  // namespace pixwind::codecs
