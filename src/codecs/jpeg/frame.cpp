#include "codecs/jpeg/frame.h"

namespace pixwind::codecs {
namespace {

bool is_one_plain_scan(const JpegFile& file) {
  const bool is_gray = file.num_components == 1 && file.out_color_space == JCS_GRAYSCALE;
  const bool is_ycbcr = file.jpeg_color_space == JCS_YCbCr && file.out_color_space == JCS_RGB;
  return (is_gray || is_ycbcr) && !file.progressive_mode && !file.arith_code &&
         file.data_precision == 8 && file.comps_in_scan == file.num_components && file.Ss == 0 &&
         file.Se == DCTSIZE2 - 1 && file.Ah == 0 && file.Al == 0 && file.dct_method == JDCT_ISLOW &&
         file.errors.num_warnings == 0;
}

bool take_table(std::span<JHUFF_TBL* const> tables, int number, bool is_dc,
                jpeg::HuffmanTable& to) {
  if (number >= std::ssize(tables) || tables[number] == nullptr) return false;
  to = huffman_table_of(*tables[number]);
  return to.is_valid(is_dc);
}

bool take_component(const JpegFile& file, int index, jpeg::Frame& frame) {
  const jpeg_component_info& component = file.comp_info[index];
  if (file.cur_comp_info[index] != &component || component.quant_tbl_no >= NUM_QUANT_TBLS ||
      file.quant_tbl_ptrs[component.quant_tbl_no] == nullptr) {
    return false;
  }
  std::ranges::copy(file.quant_tbl_ptrs[component.quant_tbl_no]->quantval,
                    frame.quantisers[index].begin());

  // A scan of one component has one block in each MCU, whatever its factors.
  jpeg::Factors& factors = frame.geometry.factors[index];
  if (file.num_components > 1) factors = {component.h_samp_factor, component.v_samp_factor};
  const jpeg::Factors most = index == 0 ? jpeg::Factors{2, 2} : frame.geometry.factors[0];
  return factors.across <= most.across && factors.down <= most.down &&
         take_table(file.dc_huff_tbl_ptrs, component.dc_tbl_no, true, frame.tables[index].dc) &&
         take_table(file.ac_huff_tbl_ptrs, component.ac_tbl_no, false, frame.tables[index].ac);
}

}  // namespace

std::shared_ptr<const jpeg::Frame> jpeg_frame_of(const JpegFile& file,
                                                 const SharedReadContext& input) {
  const std::int64_t start = file.position();
  const std::int64_t bytes = input->file.size() - start;
  if (!is_one_plain_scan(file) || bytes < 1 || bytes > jpeg::Frame::kMostScanBytes) return nullptr;

  auto frame = std::make_shared<jpeg::Frame>();
  frame->geometry = {static_cast<int>(file.image_width), static_cast<int>(file.image_height),
                     file.num_components};
  for (int index = 0; index < file.num_components; ++index) {
    if (!take_component(file, index, *frame)) return nullptr;
  }
  if (frame->geometry.mcu_blocks() > D_MAX_BLOCKS_IN_MCU) return nullptr;
  frame->restart_interval = static_cast<int>(file.restart_interval);
  frame->scale_eighths = static_cast<int>(file.scale_num);
  frame->fancy_upsampling = file.do_fancy_upsampling != FALSE;
  frame->scan_bytes = bytes;
  frame->read_scan = [input, start, bytes](std::uint8_t* to) {
    io::Reader reader(input->file);
    reader.seek(start);
    reader.read(to, bytes);
  };
  return frame;
}

}  // namespace pixwind::codecs
