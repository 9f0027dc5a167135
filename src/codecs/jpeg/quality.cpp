#include "codecs/jpeg/quality.h"

#include <numeric>
#include <span>

namespace pixwind::codecs {
namespace {

/// Two measures of how coarse some tables are: all their steps, and a few chosen ones.
struct Coarseness {
  int all = 0;
  int chosen = 0;
};

Coarseness coarseness_of(std::span<JQUANT_TBL* const> tables) {
  Coarseness result{0, tables[0]->quantval[2] + tables[0]->quantval[53]};
  if (tables.size() > 1 && tables[1] != nullptr) {
    result.chosen += tables[1]->quantval[0] + tables[1]->quantval[DCTSIZE2 - 1];
  }
  for (const JQUANT_TBL* table : tables) {
    if (table != nullptr)
      result.all += std::accumulate(table->quantval, table->quantval + DCTSIZE2, 0);
  }
  return result;
}

}  // namespace

// The lowest quality at which libjpeg's own tables are as fine as the file's, by either measure.
// Up to 50 they must not be finer by the other.
std::optional<int> estimate_jpeg_quality(const jpeg_decompress_struct& file) {
  if (file.quant_tbl_ptrs[0] == nullptr) return std::nullopt;
  const Coarseness own = coarseness_of(file.quant_tbl_ptrs);
  const std::size_t count = file.quant_tbl_ptrs[1] != nullptr ? 2 : 1;
  JpegHandle<jpeg_compress_struct> model;
  int found = 0;
  const auto search = [&] {
    jpeg_create_compress(&model);
    for (int quality = 1; quality <= 100; ++quality) {
      jpeg_set_quality(&model, quality, TRUE);
      const Coarseness standard = coarseness_of({model.quant_tbl_ptrs, count});
      if (own.all < standard.all && own.chosen < standard.chosen) continue;
      if (quality > 50 || (own.all <= standard.all && own.chosen <= standard.chosen))
        found = quality;
      return;
    }
  };
  return model.trap.run(search) && found != 0 ? std::optional(found) : std::nullopt;
}

}  // namespace pixwind::codecs
