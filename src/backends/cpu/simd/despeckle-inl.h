// The nudges of plan::Despeckle.

// A byte moves by one towards the sample ahead, but stops short of it, and at the one behind.
template <bool kRaises, bool kChecksBehind, class D, class V>
HWY_INLINE V nudged_bytes(D d, V own, V ahead, V behind) {
  const V one = hn::Set(d, 1);
  if constexpr (kRaises) {
    const V goal = hn::Min(hn::SaturatedAdd(own, one), hn::SaturatedSub(ahead, one));
    return hn::Max(own, kChecksBehind ? hn::Min(goal, behind) : goal);
  } else {
    const V goal = hn::Max(hn::SaturatedSub(own, one), hn::SaturatedAdd(ahead, one));
    return hn::Min(own, kChecksBehind ? hn::Max(goal, behind) : goal);
  }
}

// Applies the nudges from kNumber on to the vectors from kBegin to kEnd, whose values are known.
template <int kNumber, int kBegin, int kEnd, class D, class V>
HWY_INLINE void nudge_column(D d, V* column) {
  if constexpr (kNumber < plan::Despeckle::kNudges.size()) {
    constexpr plan::Despeckle::Nudge kNudge = plan::Despeckle::kNudges[kNumber];
    constexpr int kFirst = kBegin + (kNudge.checks_behind || kNudge.way < 0 ? 1 : 0);
    constexpr int kLast = kEnd - 1 - (kNudge.checks_behind || kNudge.way > 0 ? 1 : 0);
    V before = column[HWY_MAX(kFirst - 1, 0)];
#pragma GCC unroll 20
    for (int j = kFirst; j <= kLast; ++j) {
      const V own = column[j];
      const V after = column[HWY_MIN(j + 1, kEnd - 1)];
      column[j] = nudged_bytes<(kNudge.sign > 0), kNudge.checks_behind>(
          d, own, kNudge.way > 0 ? after : before, kNudge.way > 0 ? before : after);
      before = own;
    }
    nudge_column<kNumber + 1, kFirst, kLast + 1>(d, column);
  }
}

// `count` is at least a vector.
void hull_columns(const HullColumns& given, int count) {
  const HullColumns columns = given;  // a copy, which no store can alias
  constexpr int kRuns = std::tuple_size_v<decltype(columns.in)>;
  const hn::ScalableTag<std::uint8_t> d;
  constexpr int kStep = hn::MaxLanes(decltype(d){});
  for (int next = 0; next < count; next += kStep) {
    const int i = HWY_MIN(next, count - kStep);
    hn::Vec<decltype(d)> column[kRuns];
#pragma GCC unroll 20
    for (int j = 0; j < kRuns; ++j) column[j] = hn::LoadU(d, bytes_at(columns.in[j]) + i);
    nudge_column<0, 0, kRuns>(d, column);
#pragma GCC unroll 8
    for (int r = 0; r < kGroupRows; ++r) {
      hn::StoreU(column[plan::Despeckle::kReach + r], d, bytes_at(columns.out[r]) + i);
    }
  }
}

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
    const auto behind = kChecksBehind ? load(run.behind) : own;
    hn::StoreU(nudged_bytes<kRaises, kChecksBehind>(d, own, ahead, behind), d, out);
  }
}

template <class T, bool kRaises, bool kChecksBehind>
HWY_INLINE void nudge_all(const NudgeRun run, int count) {  // a copy, which no store can alias
  using Tag = hn::ScalableTag<T>;
  constexpr int kStep = hn::MaxLanes(Tag{});
  if (count < kStep) {
    return cover_lanes<T>(
        count, [&](auto d, int i) HWY_ATTR { nudge_vector<T, kRaises, kChecksBehind>(d, run, i); });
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
