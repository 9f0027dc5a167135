// The operations of plan::Point, for any kernel that runs a point program. The host writes a
// program as calls of these functions, which compute `result` from `pixels0`, `pixels1` and so on,
// and read `constants`. Each has a float4 for each channel, with the pixels from (x, y) in its
// lanes.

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
  return DIVIDE4(a, b);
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

float4 op_exponent(float4 a) {
  return convert_float4((as_int4(a) >> 23 & 255) - 127);
}

int4 clamped_integer(float4 a, float least, float most) {
  return convert_int4(fmin(fmax(a, least), most));
}

float4 op_power2(float4 a) {
  return as_float4((clamped_integer(a, -126.0f, 127.0f) + 127) << 23);
}

float4 op_lookup(global const float* table, int size, float4 a) {
  const int4 i = clamped_integer(a, 0.0f, (float)(size - 1));
  return (float4)(table[i.s0], table[i.s1], table[i.s2], table[i.s3]);
}

// As in plan/random.h.
uint scramble(uint n) {
  n = (n ^ n >> 16) * 0x7feb352du;
  n = (n ^ n >> 15) * 0x846ca68bu;
  return n ^ n >> 16;
}

float4 op_random(global const float* stored_key, uint x, uint y) {
  const uint key = *(global const uint*)stored_key;
  const uint added = scramble(key + scramble(y));
  const uint flipped = scramble(added ^ key);
  uint bits[4];
  UNROLL for (uint k = 0; k < 4; ++k) bits[k] = scramble(scramble(x + k + added) ^ flipped) >> 8;
  return convert_float4((uint4)(bits[0], bits[1], bits[2], bits[3])) * 0x1p-24f;
}

void load_pixels(float4 planes[4], global const uchar* row, int type, int channels, int x) {
  float s[16];
  UNROLL for (int k = 0; k < channels; ++k)
      spread4(s + 4 * k, load4(row, type, x * channels + 4 * k));
  UNROLL for (int c = 0; c < channels; ++c) {
    planes[c] = (float4)(s[c], s[channels + c], s[2 * channels + c], s[3 * channels + c]);
  }
}

#define LOAD_PIXELS(planes, name, type, channels) \
  float4 planes[4];                               \
  load_pixels(planes, ROW(name, y), type, channels, x)

// Inside another kernel, a program gets four samples: as four pixels of one channel, or as one
// pixel in every lane, of which the compiler keeps the first.
#define FROM_SAMPLES(planes, samples) const float4 planes[1] = {samples}
#define TO_SAMPLES(planes) planes[0]
#define FROM_PIXEL(planes, pixel)                                                             \
  const float4 planes##_pixel = pixel;                                                        \
  const float4 planes[4] = {planes##_pixel.s0000, planes##_pixel.s1111, planes##_pixel.s2222, \
                            planes##_pixel.s3333}
#define TO_PIXEL(planes) (float4)(planes[0].s0, planes[1].s0, planes[2].s0, planes[3].s0)
