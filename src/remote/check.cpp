#include "remote/check.h"

#include "base/fail.h"
#include "plan/check.h"

namespace pixwind::remote {
namespace {

constexpr int kLargestJpegSide = 65535;
constexpr int kMostMcuBlocks = 10;

void require(bool holds, std::string_view what) {
  if (!holds) fail_usage("the request has {}", what);
}

bool is_geometry(const jpeg::Geometry& geometry) {
  const jpeg::Factors& luma = geometry.factors[0];
  const auto is_factors = [&](const jpeg::Factors& own) {
    return own.across >= 1 && own.down >= 1 && own.across <= std::min(luma.across, 2) &&
           own.down <= std::min(luma.down, 2);
  };
  return std::min(geometry.width, geometry.height) >= 1 &&
         std::max(geometry.width, geometry.height) <= kLargestJpegSide &&
         std::ranges::all_of(geometry.factors, is_factors) &&
         (geometry.components == 3 || (geometry.components == 1 && luma.blocks() == 1)) &&
         geometry.mcu_blocks() <= kMostMcuBlocks;
}

bool are_tables(const jpeg::ComponentTables& tables) {
  return tables.dc.is_valid(true) && tables.ac.is_valid(false);
}

bool is_frame_of(const jpeg::Frame& frame, const Layout& picture) {
  return is_geometry(frame.geometry) && std::ranges::all_of(frame.tables, are_tables) &&
         frame.restart_interval >= 0 && frame.restart_interval <= 65535 &&
         frame.scale_eighths >= 1 && frame.scale_eighths <= 8 && frame.scan_bytes >= 1 &&
         frame.scan_bytes <= jpeg::Frame::kMostScanBytes && frame.layout() == picture;
}

// The length of a scan is found from its tables, so a symbol without a code would write past it.
bool has_every_code(const jpeg::ComponentTables& tables) {
  const auto dc = tables.dc.codes();
  const auto ac = tables.ac.codes();
  const auto has_once = [](const jpeg::HuffmanTable& table, const auto& codes) {
    int count = 0;
    table.for_each_code([&](int, jpeg::HuffmanCode) { ++count; });
    return count ==
           std::ranges::count_if(codes, [](jpeg::HuffmanCode code) { return code.length > 0; });
  };
  for (int symbol = 0; symbol < jpeg::kSymbols; ++symbol) {
    const bool is_ac = (symbol % 16 >= 1 && symbol % 16 <= 10) || symbol == jpeg::kEndOfBlock ||
                       symbol == jpeg::kSixteenZeros;
    if ((is_ac && ac[symbol].length == 0) || (symbol <= 11 && dc[symbol].length == 0)) return false;
  }
  return has_once(tables.dc, dc) && has_once(tables.ac, ac);
}

bool is_encoding_of(const jpeg::Encoding& encoding, const Layout& picture) {
  const jpeg::Geometry& geometry = encoding.geometry;
  const auto is_quantiser = [](const jpeg::Quantiser& table) {
    return std::ranges::min(table) >= 1 && std::ranges::max(table) <= 255;
  };
  const auto are_whole = [](const jpeg::ComponentTables& tables) {
    return are_tables(tables) && has_every_code(tables);
  };
  return is_geometry(geometry) && geometry.factors[1].blocks() == 1 &&
         geometry.factors[2].blocks() == 1 &&
         picture == Layout{geometry.width, geometry.height, geometry.components, SampleType::U8} &&
         std::ranges::all_of(encoding.quantisers, is_quantiser) &&
         (!encoding.tables || std::ranges::all_of(*encoding.tables, are_whole));
}

void check_part(const SharedPart& part, const Layout& picture, bool is_whole,
                std::size_t shared_bytes) {
  const Span all{0, picture.height};
  require(
      !part.rows.empty() && overlap(part.rows, all) == part.rows && (!is_whole || part.rows == all),
      "rows that its picture lacks");
  require(!part.frame || is_frame_of(*part.frame, picture), "a JPEG that is not valid");
  const std::int64_t bytes =
      part.frame ? part.frame->scan_bytes : padded_stride_bytes(picture) * part.rows.size();
  require(part.offset >= 0 && part.offset % 16 == 0 &&
              part.offset <= static_cast<std::int64_t>(shared_bytes) - bytes,
          "a part outside its shared memory");
}

}  // namespace

bool has_jpeg(const Work& work) {
  return work.encoding || std::ranges::any_of(work.inputs, [](const SharedPart& part) {
           return part.frame.has_value();
         });
}

std::int64_t check_work(const Work& work, std::size_t shared_bytes) {
  const plan::Segment& segment = work.segment;
  plan::check_segment(segment);
  require(std::ssize(work.inputs) == segment.input_count() && !work.output.frame,
          "other parts than its plan");
  const bool is_whole = has_jpeg(work);
  const Layout& result = segment.layout();
  if (work.encoding) {
    require(is_encoding_of(*work.encoding, result), "an encoding that is not valid");
  } else {
    check_part(work.output, result, is_whole, shared_bytes);
  }

  const std::vector<Rect> regions =
      segment.regions({{0, result.width}, is_whole ? Span{0, result.height} : work.output.rows});
  std::int64_t largest_bytes = 0;
  for (int i = 0; i < segment.size(); ++i) {
    const Layout& layout = segment.steps[i].layout;
    largest_bytes = std::max(largest_bytes, padded_stride_bytes(layout) * regions[i].y.size());
    if (i >= segment.input_count()) continue;
    check_part(work.inputs[i], layout, is_whole, shared_bytes);
    require(overlap(regions[i].y, work.inputs[i].rows) == regions[i].y, "too few rows of an input");
  }
  return largest_bytes;
}

}  // namespace pixwind::remote
