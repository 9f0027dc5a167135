#include "codecs/jpeg/defines.h"

#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "codecs/encoder.h"

namespace pixwind::codecs {

J_DCT_METHOD jpeg_dct_method(const Defines& defines, J_DCT_METHOD otherwise) {
  const std::optional<std::string_view> text = defines.text("jpeg:dct-method");
  if (!text) return otherwise;
  const std::string method = to_lower(*text);
  if (method == "ifast" || method == "fastest") return JDCT_IFAST;
  if (method == "islow" || method == "default") return JDCT_ISLOW;
  if (method == "float") return JDCT_FLOAT;
  fail_usage("-define jpeg:dct-method: expected ifast, islow or float, not {}", quoted_text(*text));
}

void apply_jpeg_defines(const Defines& defines, jpeg_decompress_struct& file) {
  file.dct_method = jpeg_dct_method(defines, JDCT_ISLOW);
  file.do_fancy_upsampling =
      defined_flag(defines, "jpeg:fancy-upsampling").value_or(true) ? TRUE : FALSE;
  file.do_block_smoothing =
      defined_flag(defines, "jpeg:block-smoothing").value_or(true) ? TRUE : FALSE;
}

std::optional<std::int64_t> jpeg_extent(const Defines& defines) {
  const std::optional<std::string_view> text = defines.text("jpeg:extent");
  if (!text) return std::nullopt;
  const std::string lower = to_lower(*text);
  std::string_view unit = lower;
  double bytes = take_number(unit).value_or(0);
  unit = trim(unit);
  if (unit.ends_with('b')) unit.remove_suffix(1);
  const bool binary = unit.size() == 2 && unit.ends_with('i');
  const std::size_t power = unit.empty() ? 0 : std::string_view("kmg").find(unit[0]) + 1;
  bytes *= std::pow(binary ? 1024 : 1000, power);
  if (bytes < 1 || bytes > 1e15 || (!unit.empty() && power == 0) || (unit.size() > 1 && !binary)) {
    fail_usage("-define jpeg:extent: expected a size such as 200kB, not {}", quoted_text(*text));
  }
  return static_cast<std::int64_t>(bytes);
}

}  // namespace pixwind::codecs
