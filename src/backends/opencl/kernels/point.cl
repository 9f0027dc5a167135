// plan::Point. The host writes the program's instructions into POINT_BODY, as calls of the
// functions below. A work-item computes four pixels, one in each lane of a float4; a program in
// per-sample form sees every sample as a pixel of one channel.

float4 op_add(float4 a, float4 b) {
  return a + b;
}

float4 op_subtract(float4 a, float4 b) {
  return a - b;
}

float4 op_multiply(float4 a, float4 b) {
  return a * b;
}

float4 op_divide(float4 a, float4 b) {
  return a / b;
}

float4 op_if_less(float4 a, float4 b, float4 then, float4 otherwise) {
  return select(otherwise, then, a < b);
}

float4 op_min(float4 a, float4 b) {
  return op_if_less(a, b, a, b);
}

float4 op_max(float4 a, float4 b) {
  return op_if_less(b, a, a, b);
}

void load_pixels(float4 planes[4], global const uchar* row, int type, int channels, int x) {
  float s[16];
  UNROLL for (int k = 0; k < channels; ++k) {
    const float4 v = load4(row, type, x * channels + 4 * k);
    s[4 * k] = v.s0, s[4 * k + 1] = v.s1, s[4 * k + 2] = v.s2, s[4 * k + 3] = v.s3;
  }
  UNROLL for (int c = 0; c < channels; ++c) {
    planes[c] = (float4)(s[c], s[channels + c], s[2 * channels + c], s[3 * channels + c]);
  }
}

void store_pixels(const float4 planes[4], global uchar* row, int type, int channels, int x) {
  float s[16];
  UNROLL for (int c = 0; c < channels; ++c) {
    const float4 v = planes[c];
    s[c] = v.s0, s[channels + c] = v.s1, s[2 * channels + c] = v.s2, s[3 * channels + c] = v.s3;
  }
  UNROLL for (int k = 0; k < channels; ++k) {
    store4(row, type, x * channels + 4 * k,
           (float4)(s[4 * k], s[4 * k + 1], s[4 * k + 2], s[4 * k + 3]));
  }
}

#define LOAD_PIXELS(planes, name, type, channels) \
  float4 planes[4];                               \
  load_pixels(planes, ROW(name, y), type, channels, x)

kernel void run(OUTPUT(out), POINT_INPUTS global const float* restrict constants) {
  const int x = 4 * get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (x * OUT_CHANNELS >= SAMPLES(out) || y >= out.end_row) return;

  float4 result[4];
  POINT_BODY
  store_pixels(result, ROW(out, y), OUT_TYPE, OUT_CHANNELS, x);
}
