// plan::Resample along x. A work-item computes one sample of four rows.

// `outputs` has each one's first pixel, its taps, and its first weight; the next is BLOCK further.
kernel void run(OUTPUT(out), INPUT(in), global const int4* restrict outputs,
                global const float* restrict weights) {
  const uint i = get_global_id(0);
  const int y = out.first_row + 4 * get_global_id(1);
  if (i >= SAMPLES(out) || y >= out.end_row) return;

  const int4 own = outputs[i / CHANNELS];
  const int first = own.s0 * CHANNELS + i % CHANNELS;
  global const uchar* rows[4];
  float sums[4];
  UNROLL for (int r = 0; r < 4; ++r) {
    rows[r] = ROW(in, min(y + r, out.end_row - 1)) + first * SAMPLE_BYTES(IN_TYPE);
    sums[r] = 0;
  }
  weights += own.s2;
  for (int t = 0; t < own.s1; ++t) {
    const float weight = weights[t * BLOCK];
    UNROLL for (int r = 0; r < 4; ++r) {
      sums[r] = fma(weight, load1(rows[r], IN_TYPE, t * CHANNELS), sums[r]);
    }
  }
  UNROLL for (int r = 0; r < 4; ++r) {
    if (y + r < out.end_row) store1(ROW(out, y + r), OUT_TYPE, i, sums[r]);
  }
}
