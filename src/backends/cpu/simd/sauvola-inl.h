// plan::Sauvola with sums of 32 bits.

// Adding twice would be wrong, so the last vector cannot overlap the one before it.
void slide_run(const std::uint8_t* entering, const std::uint8_t* leaving, std::uint32_t* values,
               std::uint32_t* squares, int count) {
  const auto slide = [=](auto d, int i) HWY_ATTR {
    const hn::Rebind<std::uint8_t, decltype(d)> narrow;
    const auto in = hn::PromoteTo(d, hn::LoadU(narrow, entering + i));
    const auto out = hn::PromoteTo(d, hn::LoadU(narrow, leaving + i));
    const auto change = hn::Sub(in, out);
    hn::StoreU(hn::Add(hn::LoadU(d, values + i), change), d, values + i);
    hn::StoreU(hn::Add(hn::LoadU(d, squares + i), hn::Mul(change, hn::Add(in, out))), d,
               squares + i);
  };
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) slide(hn::RebindToUnsigned<Wide>{}, i);
  for (; i < count; ++i) slide(hn::CappedTag<std::uint32_t, 1>{}, i);
}

void sauvola_run(const SauvolaRun& given, int count) {
  cover_lanes<std::uint32_t>(count, [run = given](auto d, int i) HWY_ATTR {
    const hn::RebindToSigned<decltype(d)> integers;
    const hn::Rebind<float, decltype(d)> floats;
    const hn::Rebind<std::uint8_t, decltype(d)> narrow;
    const auto window = [&](const std::uint32_t* totals) HWY_ATTR {
      return hn::Sub(hn::LoadU(d, totals + i + run.side), hn::LoadU(d, totals + i));
    };
    const auto sum = hn::ConvertTo(floats, hn::BitCast(integers, window(run.values)));
    const auto mean = truncated(floats, hn::Mul(sum, hn::Set(floats, run.inverse_area)));
    const auto own = hn::PromoteTo(integers, hn::LoadU(narrow, run.own + i));
    const auto limit = hn::GatherIndex(d, run.limits, hn::Add(hn::ShiftLeft<8>(mean), own));
    const auto white = hn::IfThenElseZero(hn::Lt(window(run.squares), limit), hn::Set(d, 255));
    hn::StoreU(hn::DemoteTo(narrow, hn::BitCast(integers, white)), narrow, run.out + i);
  });
}
