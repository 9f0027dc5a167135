// plan::Filter along y, of any length. A work-item computes four samples.

kernel void run(OUTPUT(out), INPUT(in), global const float* restrict weights, int taps, int offset,
                int dilation, int edge) {
  const int i = 4 * get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (i >= SAMPLES(out) || y >= out.end_row) return;

  const int first = y + offset;
  float4 sum = 0;
  if (first >= 0 && first + (taps - 1) * dilation < in.height) {
    global const uchar* row = ROW(in, first);
    for (int t = 0; t < taps; ++t, row += (long)dilation * in.pitch) {
      sum = fma((float4)weights[t], load4(row, IN_TYPE, i), sum);
    }
  } else {
    for (int t = 0; t < taps; ++t) {
      const int from = edge_index(first + t * dilation, in.height, edge);
      sum = fma((float4)weights[t], load4(ROW(in, from), IN_TYPE, i), sum);
    }
  }
  store4(ROW(out, y), OUT_TYPE, i, sum);
}
