#include <cstring>

#include "backends/reference/samples.h"

namespace pixwind::reference {

void compute(const plan::Remap& remap, Inputs in, const MutableImageView& out) {
  const int bytes = out.layout.pixel_bytes();
  const auto fill = remap.fill_bytes(out.layout);
  for_each_pixel(out.layout, [&](int x, int y) {
    int column = remap.columns[x];
    int row = remap.rows[y];
    if (remap.transposed) std::swap(column, row);
    const bool outside = column == plan::Remap::kOutside || row == plan::Remap::kOutside;
    std::memcpy(out.row(y) + x * bytes, outside ? fill.data() : in[0].row(row) + column * bytes,
                bytes);
  });
}

}  // namespace pixwind::reference
