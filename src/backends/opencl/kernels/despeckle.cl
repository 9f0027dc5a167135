// plan::Despeckle. All its nudges look along one line, so a work-item takes RUN samples of such a
// line, with REACH more on each side, and nudges them in registers. The line goes down or to the
// right. The host lists the nudges in NUDGES.

#define LENGTH (RUN + 2 * REACH)

// Each nudge spoils the ends a little further; the compiler drops what no result needs.
// `in_picture` has a bit for each sample that is inside; the others stay 0.
#define NUDGE(way, sign, checks_behind)                                                \
  {                                                                                    \
    float before = v[0];                                                               \
    UNROLL for (int k = 0; k < LENGTH; ++k) {                                          \
      const float own = v[k];                                                          \
      const float after = v[min(k + 1, LENGTH - 1)];                                   \
      const float ahead = way > 0 ? after : before;                                    \
      const float behind = way > 0 ? before : after;                                   \
      const float mark = own + 2 * (sign * step);                                      \
      const bool moves = (sign > 0 ? ahead >= mark : ahead <= mark) &                  \
                         (!checks_behind | (sign > 0 ? behind > own : behind < own)) & \
                         (in_picture >> k & 1);                                        \
      v[k] = moves ? own + sign * step : own;                                          \
      before = own;                                                                    \
    }                                                                                  \
  }

kernel void run(OUTPUT(out), INPUT(in), int dx, int dy, float step) {
  // The run's first sample. Slanted runs start up to RUN pixels beside the picture.
  const int channel = get_global_id(0) % in.channels;
  const int column = get_global_id(0) / in.channels;
  const int x = dy == 0 ? column * RUN : column - (dx > 0 ? RUN : 0);
  const int y = out.first_row + get_global_id(1) * (dy == 0 ? 1 : RUN);
  if (y >= out.end_row) return;

    // Rows that the band lacks feed only outputs past its end.
#define IS_INSIDE(band, k)                                                       \
  (x + (k)*dx >= 0 && x + (k)*dx < band.width && y + (k)*dy >= band.first_row && \
   y + (k)*dy < band.end_row)
#define ADDRESS(band, type, k)                                         \
  (band##_data + ((long)(y - band.origin_row) * band.pitch +           \
                  (x * band.channels + channel) * SAMPLE_BYTES(type) + \
                  (long)(k) * (dy * band.pitch + dx * band.channels * SAMPLE_BYTES(type))))

  float v[LENGTH];
  if (IS_INSIDE(in, -REACH) && IS_INSIDE(in, RUN + REACH - 1) && IS_INSIDE(out, RUN - 1)) {
    const uint in_picture = ~0u;
    UNROLL for (int k = 0; k < LENGTH; ++k) v[k] =
        load1(ADDRESS(in, IN_TYPE, k - REACH), IN_TYPE, 0);
    NUDGES
    UNROLL for (int k = 0; k < RUN; ++k)
        store1(ADDRESS(out, OUT_TYPE, k), OUT_TYPE, 0, v[k + REACH]);
    return;
  }

  uint in_picture = 0;
  UNROLL for (int k = 0; k < LENGTH; ++k) {
    const bool inside = IS_INSIDE(in, k - REACH);
    in_picture |= (uint)inside << k;
    v[k] = inside ? load1(ADDRESS(in, IN_TYPE, k - REACH), IN_TYPE, 0) : 0.0f;
  }
  if (in_picture == 0) return;
  NUDGES
  UNROLL for (int k = 0; k < RUN; ++k) {
    if (IS_INSIDE(out, k)) store1(ADDRESS(out, OUT_TYPE, k), OUT_TYPE, 0, v[k + REACH]);
  }
}
