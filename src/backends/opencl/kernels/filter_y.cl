// plan::Filter along y, of any length. A work-item computes four samples of ROWS rows, which must
// be 1 if the filter is dilated. The rows that a tap needs stay in a ring of registers, so each
// tap loads only one.

kernel void run(OUTPUT(out), INPUT(in), global const float* restrict weights, int taps, int offset,
                int dilation, int edge) {
  const int i = 4 * get_global_id(0);
  const int y = out.first_row + ROWS * get_global_id(1);
  if (i >= SAMPLES(out) || y >= out.end_row) return;

  const int first = y + offset;
  const bool inside = first >= in.first_row && first + (taps - 1) * dilation + ROWS <= in.end_row;
#define LOAD_ROW(n) \
  load4(ROW(in, inside ? first + (n) : band_row(first + (n), in, edge)), IN_TYPE, i)

  float4 ring[ROWS];
  float4 sums[ROWS];
  UNROLL for (int r = 0; r < ROWS; ++r) sums[r] = 0;
  UNROLL for (int r = 0; r < ROWS - 1; ++r) ring[r] = LOAD_ROW(r);
  for (int t = 0; t < taps; t += ROWS) {
    UNROLL for (int k = 0; k < ROWS; ++k) {
      if (t + k >= taps) break;
      ring[(k + ROWS - 1) % ROWS] = LOAD_ROW((t + k) * dilation + ROWS - 1);
      const float4 weight = weights[t + k];
      UNROLL for (int r = 0; r < ROWS; ++r) sums[r] = fma(weight, ring[(k + r) % ROWS], sums[r]);
    }
  }
  UNROLL for (int r = 0; r < ROWS; ++r) {
    if (y + r < out.end_row) store4(ROW(out, y + r), OUT_TYPE, i, sums[r]);
  }
}
