// plan::RotationalBlur. A work-item computes one pixel.

int rotational_blur_position(int own, float displacement, int shift, int size) {
  const int moved = own + convert_int(floor(displacement));
  return clamp(moved + (moved < 0) + shift, 0, size - 1);
}

kernel void run(OUTPUT(out), INPUT(in), global const float2* restrict turns, int count,
                float radius, int left, int top) {
  const int x = get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (x >= out.width || y >= out.end_row) return;

  const float u = (float)x - 0.5f * (float)(out.width - 1);
  const float v = (float)y - 0.5f * (float)(out.height - 1);
  const float r = SQRT(fma(u, u, v * v));
  const int k = r == 0 ? 1 : clamp(convert_int(DIVIDE(radius, r)), 1, count - 1);

  uint4 byte_sums = 0;  // equal to float sums, while those are exact
  float sums[4] = {0, 0, 0, 0};
  int taps = 0;
  for (int t = 0; t < count; t += k, ++taps) {
    const float2 turn = turns[t];
    const int column =
        rotational_blur_position(x, fma(u, turn.s0, fma(-v, turn.s1, 0.5f)), left, in.width);
    const int row =
        rotational_blur_position(y, fma(v, turn.s0, fma(u, turn.s1, 0.5f)), top, in.height);
    // The input has fewer than 2^31 words.
    const int words = (row - in.origin_row) * (in.pitch / 4) +
                      (column - in.origin_column) * (IN_TYPE == U8 ? 1 : IN_CHANNELS);
    if (IN_TYPE == U8) {
      byte_sums += convert_uint4(as_uchar4(((global const uint*)in_data)[words]));
    } else {
      UNROLL for (int c = 0; c < CHANNELS; ++c) sums[c] +=
          ((global const float*)in_data)[words + c];
    }
  }
  if (IN_TYPE == U8) vstore4(convert_float4(byte_sums), 0, sums);
  UNROLL for (int c = 0; c < CHANNELS; ++c) {
    store1(ROW(out, y), OUT_TYPE, x * CHANNELS + c, DIVIDE(sums[c], (float)taps));
  }
}
