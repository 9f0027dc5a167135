#include "ops/scans/components.h"

#include <gtest/gtest.h>

#include "core/bits.h"

namespace pixwind::ops {
namespace {

TEST(Components, AnyOnePixelIsInkAndSpareBitsAreNot) {
  for (const int width : {1, 8, 21}) {
    const Band page = Band::allocate({width, 2, 1, SampleType::Bit}, {0, 2});
    for (int y = 0; y < 2; ++y) {
      paint(page.view.row(y), {0, width}, true);
      set_spare_bits(page.view.row(y), width);
    }
    EXPECT_FALSE(has_ink(page.view));
    for (int x = 0; x < width; ++x) {
      set_pixel(page.view.row(1), x, false);
      EXPECT_TRUE(has_ink(page.view)) << x << " of " << width;
      set_pixel(page.view.row(1), x, true);
    }
  }
}

}  // namespace
}  // namespace pixwind::ops
