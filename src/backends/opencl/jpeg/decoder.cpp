#include "backends/opencl/jpeg/decoder.h"

#include <algorithm>
#include <cstring>

#include "backends/opencl/jpeg/lookup.h"
#include "pixwind/error.h"

namespace pixwind::opencl {
namespace {

// The zeros on each side of a scan. The kernels read a work-item's 16 bytes, and a few words more.
constexpr std::size_t kScanMargin = 32;

// Photographs settle in two launches. Each further one carries a state through one more
// work-group's pieces, and costs little when it is idle. Decoders take the longer to fall into step
// the fewer blocks end early, so noise at the highest quality, with some 100 bytes a block, needs
// the most.
std::size_t most_settle_launches(std::size_t block_bytes) {
  return 4 + std::min<std::size_t>(block_bytes, 128) / 3;
}

// The piece that holds the end of the scan counts too.
std::size_t pieces_of(std::size_t scan_bytes) {
  return 8 * scan_bytes / kPieceBits + 1;
}

void raise_to(std::size_t& most, std::size_t value) {
  most = std::max(most, value);
}

}  // namespace

DecodeKernels::DecodeKernels(Device& device)
    : count_chunks(jpeg_kernel(device, "unstuff", "count_chunks")),
      unstuff(jpeg_kernel(device, "unstuff", "unstuff")),
      settle(jpeg_kernel(device, "huffman", "settle")),
      count_blocks(jpeg_kernel(device, "huffman", "count_blocks")),
      locate_blocks(jpeg_kernel(device, "huffman", "locate_blocks")),
      to_rgb(jpeg_kernel(device, "to_rgb", "to_rgb")),
      device_(device) {}

cl_kernel DecodeKernels::idct(int side) {
  const std::lock_guard lock(mutex_);
  cl_kernel& kernel = idcts_[side];
  if (kernel == nullptr) kernel = jpeg_kernel(device_, "idct", "idct", kTransformItems, side);
  return kernel;
}

DecodeRecord GroupDecoder::record_of(const jpeg::Frame& frame) {
  const jpeg::Geometry& geometry = frame.geometry;
  const Layout layout = frame.layout();
  DecodeRecord record{};
  record.width = layout.width;
  record.height = layout.height;
  record.components = geometry.components;
  record.pixels_at = pixels_.add(layout);
  record.pitch = padded_stride_bytes(layout);
  raise_to(sizes_.most_pixel_runs, std::size_t{ceil_div(record.width, 8)} * record.height);

  record.scan_bytes = frame.scan_bytes;
  record.scan_at = sizes_.scan_bytes.take(record.scan_bytes + 2 * kScanMargin, 16) + kScanMargin;
  record.chunks_at = sizes_.chunks.take(ceil_div(record.scan_bytes, kChunkBytes));
  record.piece_groups_at =
      sizes_.piece_groups.take(ceil_div(pieces_of(record.scan_bytes), kGroupItems));
  raise_to(sizes_.most_scan_bytes, record.scan_bytes);

  record.intervals = frame.intervals();
  record.intervals_at = sizes_.intervals.take(record.intervals);
  record.interval_mcus = frame.interval_mcus();
  record.blocks = geometry.blocks();
  raise_to(sizes_.most_block_bytes, record.scan_bytes / record.blocks);
  record.blocks_at = sizes_.blocks.take(record.blocks);
  record.mcu_columns = geometry.mcu_columns();
  record.mcu_rows = geometry.mcu_rows();
  record.mcu_blocks = geometry.mcu_blocks();
  for (int block = 0; block < geometry.mcu_blocks(); ++block) {
    record.block_components |= geometry.place_of(block).component << 2 * block;
  }

  for (int component = 0; component < geometry.components; ++component) {
    const jpeg::Plane plane = frame.plane(component);
    PlaneRecord& own = record.planes[component];
    own.width = plane.width;
    own.height = plane.height;
    own.block_side = plane.block_side;
    own.across = geometry.factors[component].across;
    own.down = geometry.factors[component].down;
    own.first_block = geometry.first_block_of(component);
    own.doubles_across = plane.doubles_across;
    own.doubles_down = plane.doubles_down;
    own.interpolates = plane.interpolates;
    own.pitch = round_up(record.mcu_columns * own.across * own.block_side, 16);
    own.samples_at = sizes_.plane_bytes.take(std::size_t{own.pitch} * record.mcu_rows * own.down *
                                             own.block_side);
    for (int position = 0; position < jpeg::kBlockSamples; ++position) {
      own.quantiser[position] = frame.quantisers[component][jpeg::kZigzag[position]];
    }
    raise_to(sizes_.most_blocks_by_side[plane.block_side], geometry.mcus() * own.across * own.down);
  }
  return record;
}

GroupDecoder::GroupDecoder(Queue& queue, PinnedMemory& staging,
                           std::span<const jpeg::Frame* const> frames)
    : queue_(queue), count_(frames.size()) {
  std::vector<DecodeRecord> records;
  HuffmanLookups lookups;
  for (const jpeg::Frame* frame : frames)
    lookups.add(*frame, records.emplace_back(record_of(*frame)));

  const std::span record_bytes = std::as_bytes(std::span(records));
  const std::span table_bytes = std::as_bytes(std::span(lookups.entries()));
  Allotter staged = sizes_.scan_bytes;
  const uint records_at = staged.take(record_bytes.size(), 16);
  const uint tables_at = staged.take(table_bytes.size(), 16);
  const uint flaws_at = staged.take(count_ * kFlaws * sizeof(uint), 16);
  std::byte* const host = staging.reserve(staged.size);
  std::ranges::copy(record_bytes, host + records_at);
  std::ranges::copy(table_bytes, host + tables_at);
  fetched_flaws_ = reinterpret_cast<uint*>(host + flaws_at);

  for (std::size_t i = 0; i < count_; ++i) {
    auto* const scan = reinterpret_cast<std::uint8_t*>(host + records[i].scan_at);
    std::memset(scan - kScanMargin, 0, kScanMargin);
    std::memset(scan + records[i].scan_bytes, 0, kScanMargin);
    try {
      frames[i]->read_scan(scan);
    } catch (const Error&) {
      // A scan of zeros has no end, so the file goes to the host's decoder, which names the fault.
      std::memset(scan, 0, records[i].scan_bytes);
    }
  }
  staged_scans_ = {host, sizes_.scan_bytes.size};
  staged_records_ = {host + records_at, record_bytes.size()};
  staged_tables_ = {host + tables_at, table_bytes.size()};
}

void GroupDecoder::start(DecodeKernels& kernels) {
  const auto scans = queue_.start_upload(staged_scans_);
  const auto records = queue_.start_upload(staged_records_);
  const auto tables = queue_.start_upload(staged_tables_);
  flaws_ = queue_.zeros(count_ * kFlaws * sizeof(uint));
  const auto launch = [&](cl_kernel kernel, std::size_t items, const auto&... values) {
    launch_for_each(queue_, kernel, Arguments::of(records, values...), items, count_);
  };
  const std::size_t chunk_items = ceil_div(sizes_.most_scan_bytes, 16);
  const auto chunks = queue_.scratch(sizes_.chunks.size * sizeof(cl_uint4));
  const auto streams = queue_.scratch(sizes_.scan_bytes.size);
  const auto interval_ends = queue_.scratch(sizes_.intervals.size * sizeof(uint));
  launch(kernels.count_chunks, chunk_items, scans, chunks);
  launch(kernels.unstuff, chunk_items, scans, chunks, streams, interval_ends, flaws_);

  const std::size_t most_pieces = pieces_of(sizes_.most_scan_bytes);
  const auto walk = [&](cl_kernel kernel, const auto&... values) {
    launch(kernel, most_pieces, tables, streams, interval_ends, flaws_, values...);
  };
  const std::size_t groups = sizes_.piece_groups.size;
  const auto states = queue_.scratch(groups * kGroupItems * sizeof(cl_uint2));
  const std::array last_states{queue_.scratch(groups * sizeof(uint)),
                               queue_.scratch(groups * sizeof(uint))};
  // After the first launch, each one settles at least one more group for good.
  const std::size_t launches = std::min(1 + ceil_div(most_pieces, kGroupItems),
                                        most_settle_launches(sizes_.most_block_bytes));
  for (std::size_t i = 0; i < launches; ++i) {
    walk(kernels.settle, states, last_states[i % 2], last_states[1 - i % 2], uint{i == 0});
  }
  const auto piece_sums = queue_.scratch(groups * kGroupItems * sizeof(cl_uint4));
  const auto group_sums = queue_.scratch(groups * sizeof(cl_uint4));
  const auto blocks = queue_.scratch(sizes_.blocks.size * sizeof(cl_uint2));
  walk(kernels.count_blocks, states, piece_sums, group_sums);
  walk(kernels.locate_blocks, states, piece_sums, group_sums, blocks);

  const auto planes = queue_.scratch(sizes_.plane_bytes.size);
  for (const auto& [side, most_blocks] : sizes_.most_blocks_by_side) {
    launch_for_each(queue_, kernels.idct(side),
                    Arguments::of(records, tables, streams, blocks, planes, flaws_), most_blocks,
                    jpeg::kMostComponents * count_, kTransformItems);
  }
  pixels_.allocate(queue_);
  launch(kernels.to_rgb, sizes_.most_pixel_runs, planes, pixels_.memory());
}

void GroupDecoder::fetch_flaws() {
  queue_.start_download(*flaws_, fetched_flaws_, count_ * kFlaws * sizeof(uint));
}

bool GroupDecoder::is_decoded(std::size_t index) const {
  return std::ranges::count(std::span(fetched_flaws_ + kFlaws * index, kFlaws), 0U) == kFlaws;
}

}  // namespace pixwind::opencl
