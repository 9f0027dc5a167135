// plan::Point. A work-item computes four pixels; a program in per-sample form sees every sample as
// a pixel of one channel.

void store_pixels(const float4 planes[4], global uchar* row, int type, int channels, int x) {
  float s[16];
  UNROLL for (int c = 0; c < channels; ++c) {
    const float4 v = planes[c];
    s[c] = v.s0, s[channels + c] = v.s1, s[2 * channels + c] = v.s2, s[3 * channels + c] = v.s3;
  }
  UNROLL for (int k = 0; k < channels; ++k) {
    store4(row, type, x * channels + 4 * k, join4(s + 4 * k));
  }
}

kernel void run(OUTPUT(out), POINT_INPUTS global const float* restrict constants) {
  const int x = 4 * get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (x * OUT_CHANNELS >= SAMPLES(out) || y >= out.end_row) return;

  float4 result[4];
  POINT_BODY
  store_pixels(result, ROW(out, y), OUT_TYPE, OUT_CHANNELS, x);
}
