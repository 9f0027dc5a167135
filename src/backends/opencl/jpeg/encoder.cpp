#include "backends/opencl/jpeg/encoder.h"

#include <algorithm>

#include "jpeg/dct.h"
#include "jpeg/frame.h"

namespace pixwind::opencl {
namespace {

static_assert(sizeof(jpeg::SymbolCounts) == kEncodeSymbols * sizeof(uint));

// The first download allows for one stuffed byte in this many. Photographs have about one in 200.
constexpr std::size_t kBytesForEachStuffed = 32;

// A baseline JPEG has no symbol for an AC coefficient of more bits. libjpeg refuses those.
bool has_oversized_values(const jpeg::SymbolCounts& counts) {
  constexpr int kMostAcBits = 10;
  for (const jpeg::SymbolCounts::Pair& pair : counts.pairs) {
    for (int symbol = 0; symbol < jpeg::kSymbols; ++symbol) {
      if (symbol % 16 > kMostAcBits && pair.ac[symbol] > 0) return true;
    }
  }
  return false;
}

}  // namespace

EncodeKernels::EncodeKernels(Device& device)
    : from_rgb(jpeg_kernel(device, "from_rgb", "from_rgb")),
      fdct(jpeg_kernel(device, "fdct", "fdct", kTransformItems)),
      count_symbols(jpeg_kernel(device, "pack", "count_symbols")),
      measure_blocks(jpeg_kernel(device, "pack", "measure_blocks")),
      pack_blocks(jpeg_kernel(device, "pack", "pack_blocks")),
      count_stuffed(jpeg_kernel(device, "stuff", "count_stuffed")),
      stuff(jpeg_kernel(device, "stuff", "stuff")) {}

GroupEncoder::GroupEncoder(const EncodeKernels& kernels, Queue& queue, PinnedMemory& staging,
                           std::span<const jpeg::Encoding* const> encodings)
    : kernels_(kernels),
      queue_(queue),
      staging_(staging),
      encodings_(encodings),
      results_(encodings.size()) {
  for (const jpeg::Encoding* encoding : encodings) host_records_.push_back(record_of(*encoding));
  pixels_.allocate(queue);
}

EncodeRecord GroupEncoder::record_of(const jpeg::Encoding& encoding) {
  const jpeg::Geometry& geometry = encoding.geometry;
  const Layout layout{geometry.width, geometry.height, geometry.components, SampleType::U8};
  EncodeRecord record{};
  record.width = geometry.width;
  record.height = geometry.height;
  record.components = geometry.components;
  record.pixels_at = pixels_.add(layout);
  record.pitch = padded_stride_bytes(layout);
  record.across = geometry.factors[0].across;
  record.down = geometry.factors[0].down;
  record.mcu_columns = geometry.mcu_columns();
  record.mcu_blocks = geometry.mcu_blocks();
  record.blocks = geometry.blocks();
  record.blocks_at = blocks_.take(round_up(record.blocks, kGroupItems));
  most_blocks_ = std::max<std::size_t>(most_blocks_, record.blocks);

  const std::size_t chroma_rows = ceil_div(record.height, record.down);
  record.chroma_pitch = jpeg::kBlockSide * record.mcu_columns;
  record.luma_pitch = record.chroma_pitch * record.across;
  record.planes_at[0] = plane_bytes_.take(record.luma_pitch * chroma_rows * record.down);
  for (int component = 1; component < geometry.components; ++component) {
    record.planes_at[component] = plane_bytes_.take(record.chroma_pitch * chroma_rows);
  }
  most_pixel_runs_ = std::max(most_pixel_runs_, record.mcu_columns * record.across * chroma_rows);

  record.is_fast_dct = encoding.is_fast_dct;
  for (int table = 0; table < std::min(geometry.components, 2); ++table) {
    const auto divisors = jpeg::divisors_of(encoding.quantisers[table], encoding.is_fast_dct);
    for (int i = 0; i < jpeg::kBlockSamples; ++i) {
      record.half_divisors[table][i] = divisors[i] / 2;
      record.reciprocals[table][i] = ceil_div(1U << 31, divisors[i]);
    }
  }
  return record;
}

void GroupEncoder::start_counting() {
  const std::size_t count = encodings_.size();
  const std::span record_bytes = std::as_bytes(std::span(host_records_));
  Allotter staged{record_bytes.size()};
  const uint counts_at = staged.take(count * sizeof(jpeg::SymbolCounts));
  const uint overflows_at = staged.take(count * sizeof(uint));
  std::byte* const host = staging_.reserve(staged.size);
  std::ranges::copy(record_bytes, host);
  records_ = queue_.start_upload({host, record_bytes.size()});

  const auto planes = queue_.scratch(plane_bytes_.size);
  const auto overflows = queue_.zeros(count * sizeof(uint));
  const auto counts = queue_.zeros(count * sizeof(jpeg::SymbolCounts));
  coefficients_ = queue_.scratch(blocks_.size * sizeof(jpeg::Block));
  masks_ = queue_.scratch(blocks_.size * sizeof(cl_ulong));
  launch_for_each(queue_, kernels_.from_rgb, Arguments::of(records_, pixels_.memory(), planes),
                  most_pixel_runs_, count);
  launch_for_each(queue_, kernels_.fdct,
                  Arguments::of(records_, planes, coefficients_, masks_, overflows), most_blocks_,
                  count, kTransformItems);
  launch_for_each(queue_, kernels_.count_symbols,
                  Arguments::of(records_, coefficients_, masks_, counts), most_blocks_, count);

  queue_.start_download(*counts, host + counts_at, count * sizeof(jpeg::SymbolCounts));
  queue_.start_download(*overflows, host + overflows_at, count * sizeof(uint));
  counts_ = reinterpret_cast<const jpeg::SymbolCounts*>(host + counts_at);
  overflows_ = reinterpret_cast<const uint*>(host + overflows_at);
}

PackRecord GroupEncoder::choose_codes(std::size_t index) {
  PackRecord pack{};
  const jpeg::SymbolCounts& counts = counts_[index];
  if (overflows_[index] != 0 || has_oversized_values(counts)) return pack;
  const jpeg::EncodingTables tables = encodings_[index]->tables_for(counts);
  const std::int64_t bytes = ceil_div(counts.bits_under(tables), 8);
  if (bytes > jpeg::Frame::kMostScanBytes) return pack;

  results_[index].emplace(jpeg::CodedScan{tables});
  pack.bytes = static_cast<uint>(bytes);
  pack.chunks_at = chunks_.take(ceil_div(pack.bytes, kChunkBytes));
  uint* codes = pack.codes;
  for (const jpeg::HuffmanTable* table :
       {&tables[0].dc, &tables[0].ac, &tables[1].dc, &tables[1].ac}) {
    table->for_each_code(
        [&](int symbol, jpeg::HuffmanCode code) { codes[symbol] = code.bits << 5 | code.length; });
    codes += jpeg::kSymbols;
  }
  return pack;
}

void GroupEncoder::fit_tables() {
  for (std::size_t i = 0; i < encodings_.size(); ++i) host_packs_.push_back(choose_codes(i));
}

void GroupEncoder::start_packing() {
  const std::size_t count = encodings_.size();
  std::size_t all_bytes = 0;
  std::size_t most_bytes = 0;
  for (const PackRecord& pack : host_packs_) {
    all_bytes += pack.bytes;
    most_bytes = std::max<std::size_t>(most_bytes, pack.bytes);
  }
  if (all_bytes == 0) return;

  const std::span pack_bytes = std::as_bytes(std::span(host_packs_));
  const std::size_t likely_bytes = all_bytes + all_bytes / kBytesForEachStuffed;
  Allotter staged{pack_bytes.size()};
  const uint ends_at = staged.take(count * sizeof(uint));
  const uint scans_at = staged.take(likely_bytes, 16);
  std::byte* const host = staging_.reserve(staged.size);
  std::ranges::copy(pack_bytes, host);
  const auto packs = queue_.start_upload({host, pack_bytes.size()});

  const auto code_blocks = [&](cl_kernel kernel, const auto&... values) {
    launch_for_each(queue_, kernel,
                    Arguments::of(records_, coefficients_, masks_, packs, values...), most_blocks_,
                    count);
  };
  const auto block_starts = queue_.scratch(blocks_.size * sizeof(uint));
  const auto group_bits = queue_.scratch(blocks_.size / kGroupItems * sizeof(cl_uint4));
  const auto streams = queue_.zeros(chunks_.size * kChunkBytes);
  code_blocks(kernels_.measure_blocks, block_starts, group_bits);
  code_blocks(kernels_.pack_blocks, block_starts, group_bits, streams);

  const std::size_t chunk_items = ceil_div(most_bytes, 16);
  const auto lengths = queue_.scratch(chunks_.size * sizeof(cl_uint4));
  const auto ends = queue_.scratch(count * sizeof(uint));
  scans_ = queue_.scratch(2 * all_bytes);
  launch_for_each(queue_, kernels_.count_stuffed, Arguments::of(packs, streams, lengths),
                  chunk_items, count);
  launch_for_each(queue_, kernels_.stuff, Arguments::of(packs, streams, lengths, scans_, ends),
                  chunk_items, count);

  queue_.start_download(*ends, host + ends_at, count * sizeof(uint));
  queue_.start_download(*scans_, host + scans_at, likely_bytes);
  scan_ends_ = reinterpret_cast<const uint*>(host + ends_at);
  fetched_scans_ = {reinterpret_cast<const std::uint8_t*>(host + scans_at), likely_bytes};
}

std::vector<std::optional<jpeg::CodedScan>> GroupEncoder::take_scans() {
  std::size_t total = 0;
  for (std::size_t i = 0; i < results_.size(); ++i) total = results_[i] ? scan_ends_[i] : total;
  std::shared_ptr<std::vector<std::uint8_t>> all;
  if (total > fetched_scans_.size()) {
    all = std::make_shared<std::vector<std::uint8_t>>(total);
    queue_.read(*scans_, all->data(), total);
    fetched_scans_ = *all;
  }
  std::size_t start = 0;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    std::optional<jpeg::CodedScan>& scan = results_[i];
    if (!scan) continue;
    scan->bytes = fetched_scans_.subspan(start, scan_ends_[i] - start);
    scan->owner = all;
    start = scan_ends_[i];
  }
  return std::move(results_);
}

}  // namespace pixwind::opencl
