// One nudge of plan::Hulls.

template <class T, bool kRaises, bool kChecksBehind, class D>
HWY_INLINE void nudge_vector(D d, const NudgeRun& run, int i) {
  const auto load = [&](const std::byte* from)
                        HWY_ATTR { return hn::LoadU(d, reinterpret_cast<const T*>(from) + i); };
  const auto own = load(run.own);
  const auto ahead = load(run.ahead);
  T* out = reinterpret_cast<T*>(run.out) + i;
  if constexpr (std::is_same_v<T, float>) {
    const auto mark = hn::Add(own, hn::Set(d, 2 * run.step));
    auto moves = kRaises ? hn::Ge(ahead, mark) : hn::Le(ahead, mark);
    if constexpr (kChecksBehind) {
      moves =
          hn::And(moves, kRaises ? hn::Gt(load(run.behind), own) : hn::Lt(load(run.behind), own));
    }
    hn::StoreU(hn::IfThenElse(moves, hn::Add(own, hn::Set(d, run.step)), own), d, out);
  } else {
    // Saturating differences give the 0 or 1 to move by, with no comparison.
    const auto one = hn::Set(d, 1);
    const auto lead = [&](auto other) HWY_ATTR {
      return kRaises ? hn::SaturatedSub(other, own) : hn::SaturatedSub(own, other);
    };
    auto move = hn::Min(hn::SaturatedSub(lead(ahead), one), one);
    if constexpr (kChecksBehind) move = hn::Min(move, lead(load(run.behind)));
    hn::StoreU(kRaises ? hn::Add(own, move) : hn::Sub(own, move), d, out);
  }
}

template <class T, bool kRaises, bool kChecksBehind>
HWY_INLINE void nudge_all(const NudgeRun run, int count) {  // a copy, which no store can alias
  using Tag = hn::ScalableTag<T>;
  constexpr int kStep = hn::MaxLanes(Tag{});
  if (count < kStep) {
    for (int i = 0; i < count; ++i)
      nudge_vector<T, kRaises, kChecksBehind>(hn::CappedTag<T, 1>{}, run, i);
    return;
  }
#pragma GCC unroll 4
  for (int i = 0; i + kStep < count; i += kStep)
    nudge_vector<T, kRaises, kChecksBehind>(Tag{}, run, i);
  nudge_vector<T, kRaises, kChecksBehind>(Tag{}, run, count - kStep);
}

template <class T>
void nudge_run(const NudgeRun& run, int count) {
  if (run.behind != nullptr) {
    return run.step > 0 ? nudge_all<T, true, true>(run, count)
                        : nudge_all<T, false, true>(run, count);
  }
  return run.step > 0 ? nudge_all<T, true, false>(run, count)
                      : nudge_all<T, false, false>(run, count);
}
