// plan::Resample along x. A work-item computes one sample.

kernel void run(OUTPUT(out), INPUT(in), global const int* restrict first,
                global const int* restrict starts, global const float* restrict weights) {
  const int i = get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (i >= SAMPLES(out) || y >= out.end_row) return;

  const int x = i / in.channels;
  global const uchar* row = ROW(in, y);
  int at = first[x] * in.channels + i % in.channels;
  float sum = 0;
  for (int t = starts[x], end = starts[x + 1]; t < end; ++t, at += in.channels) {
    sum = fma(weights[t], load1(row, IN_TYPE, at), sum);
  }
  store1(ROW(out, y), OUT_TYPE, i, sum);
}
