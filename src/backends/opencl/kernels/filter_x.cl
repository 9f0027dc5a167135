// plan::Filter along x, of any length. A work-item computes one sample.

kernel void run(OUTPUT(out), INPUT(in), global const float* restrict weights, int taps, int offset,
                int dilation, int edge) {
  const int i = get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (i >= SAMPLES(out) || y >= out.end_row) return;

  global const uchar* row = ROW(in, y);
  const int first = i / in.channels + offset;
  const int channel = i % in.channels;
  float sum = 0;
  if (first >= 0 && first + (taps - 1) * dilation < in.width) {
    const int step = dilation * in.channels;
    for (int t = 0, at = first * in.channels + channel; t < taps; ++t, at += step) {
      sum = fma(weights[t], load1(row, IN_TYPE, at), sum);
    }
  } else {
    for (int t = 0; t < taps; ++t) {
      const int x = edge_index(first + t * dilation, in.width, edge);
      sum = fma(weights[t], load1(row, IN_TYPE, x * in.channels + channel), sum);
    }
  }
  store1(ROW(out, y), OUT_TYPE, i, sum);
}
