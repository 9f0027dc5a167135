#include "ops/scans/ink.h"

#include "ops/filter/neighbourhoods.h"
#include "ops/job/channels.h"
#include "ops/scans/components.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

// `formula` gives white from two levels, so ink grows by the least and shrinks by the greatest.
Ink combined(const Ink& a, const Ink& b, plan::Value (*formula)(plan::Value, plan::Value)) {
  return {plan::point({a.bits, b.bits},
                      [&](std::span<const plan::Pixel> in) {
                        return plan::Pixel{formula(in[0][0], in[1][0])};
                      }),
          a.boundary};
}

}  // namespace

Ink Ink::of_areas(std::span<const Rect> areas, const Layout& page) {
  const Band mask = Band::allocate({page.width, page.height, 1, SampleType::Bit}, {0, page.height});
  std::fill_n(mask.view.data, mask.view.stride_bytes * page.height, std::byte{255});
  for (const Rect& area : areas) {
    for (int y = area.y.begin; y < area.y.end; ++y) paint(mask.view.row(y), area.x, false);
  }
  return {plan::input(mask)};
}

Ink Ink::dilated(int width, int height) const {
  return {extreme(bits, Extreme::Least, mirrored(centred_window(width, height))), boundary};
}

Ink Ink::eroded(int width, int height) const {
  return {extreme(bits, Extreme::Greatest, centred_window(width, height),
                  {.white_outside = boundary == Boundary::Asymmetric}),
          boundary};
}

Ink Ink::closed_safely(int width, int height) const {
  if (boundary == Boundary::Symmetric) return closed(width, height);
  // A brick that is larger than the page fits the same gaps as one of the page's size.
  const Layout& page = bits->layout;
  const Rect brick{{0, std::min(width, page.width)}, {0, std::min(height, page.height)}};
  const plan::NodePtr spread =
      extreme(bits, Extreme::Least, mirrored(brick),
              {page.width + brick.x.end - 1, page.height + brick.y.end - 1});
  return {extreme(spread, Extreme::Greatest, brick, {page.width, page.height}), boundary};
}

Ink Ink::moved(int x, int y) const {
  return {plan::rank(bits, {{{-x, -y}}}, bits->layout.width, bits->layout.height), boundary};
}

Ink Ink::operator&(const Ink& other) const {
  return combined(*this, other, plan::max);
}

Ink Ink::operator|(const Ink& other) const {
  return combined(*this, other, plan::min);
}

Ink Ink::operator^(const Ink& other) const {
  return combined(*this, other,
                  [](plan::Value a, plan::Value b) { return plan::kWhite - abs(a - b); });
}

Ink Ink::operator-(const Ink& other) const {
  return combined(*this, other,
                  [](plan::Value a, plan::Value b) { return max(a, plan::kWhite - b); });
}

plan::NodePtr painted(const plan::NodePtr& picture, const Ink& mask, const Colour& colour) {
  plan::Pixel levels{colour.red, colour.green, colour.blue};
  if (picture->layout.channels == 1) levels = {luma(levels)};
  const plan::NodePtr result =
      plan::point({picture, mask.bits}, [&](std::span<const plan::Pixel> in) {
        plan::Pixel pixel = in[0];
        for (std::size_t c = 0; c < pixel.size(); ++c)
          pixel[c] = if_less(in[1][0], 1, levels[c], pixel[c]);
        return pixel;
      });
  return plan::levels_as(result, picture->layout.type);
}

}  // namespace pixwind::ops
