// plan::Resample along y. A work-item computes four samples.

kernel void run(OUTPUT(out), INPUT(in), global const int* restrict first,
                global const int* restrict starts, global const float* restrict weights) {
  const int i = 4 * get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (i >= SAMPLES(out) || y >= out.end_row) return;

  global const uchar* row = ROW(in, first[y]);
  float4 sum = 0;
  for (int t = starts[y], end = starts[y + 1]; t < end; ++t, row += in.pitch) {
    sum = fma((float4)weights[t], load4(row, IN_TYPE, i), sum);
  }
  store4(ROW(out, y), OUT_TYPE, i, sum);
}
