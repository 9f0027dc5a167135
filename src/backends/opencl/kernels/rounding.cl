// Correctly rounded division and square roots, for a driver that does not offer them. The driver's
// own result, which OpenCL allows to be three units in the last place off, serves as an estimate.
// The remainder is then worked out in integers, and settles the last bits.
//
// Both work with roots and quotients of 25 bits: a float's 24, and one to round by. An estimate is
// first lowered by ESTIMATE_MARGIN, so that it is too small by less than twice that.

#define ESTIMATE_MARGIN 16u

// The magnitude digits * 2^(exponent - 23), with `digits` from 2^23 to 2^24 - 1.
typedef struct {
  uint digits;
  int exponent;
} Magnitude;

bool is_finite_and_not_zero(float x) {
  return (as_uint(x) & 0x7fffffff) - 1 < 0x7f7fffff;
}

Magnitude magnitude_of(float x) {
  const uint bits = as_uint(x) & 0x7fffffff;
  const int biased = max((int)(bits >> 23), 1);
  const uint digits = bits - ((uint)(biased - 1) << 23);
  const int shift = (int)clz(digits) - 8;  // more than 0 only for a denormal
  const Magnitude magnitude = {digits << shift, biased - 127 - shift};
  return magnitude;
}

// The bits of the float nearest to digits * 2^(exponent - 24), or to a little more than that if
// `is_inexact`. A carry out of the digits raises the exponent, at the last to that of infinity.
uint nearest_float_bits(uint digits, int exponent, bool is_inexact) {
  const int dropped = clamp(-125 - exponent, 1, 26);
  const uint kept = digits >> dropped;
  const uint rest = 2 * (digits - (kept << dropped)) + is_inexact;
  const uint rounded = kept + (rest + (kept & 1) > 1u << dropped);
  return exponent > 127 ? 0x7f800000 : ((uint)max(exponent + 126, 0) << 23) + rounded;
}

float rounded_quotient(float a, float b) {
  // Every driver is exact with zeros, infinities and NaN, once the other operand is as plain as 1.
  const bool is_plain_a = is_finite_and_not_zero(a);
  const bool is_plain_b = is_finite_and_not_zero(b);
  if (!is_plain_a || !is_plain_b) {
    return (is_plain_a ? copysign(1.0f, a) : a) / (is_plain_b ? copysign(1.0f, b) : b);
  }
  const Magnitude above = magnitude_of(a);
  const Magnitude below = magnitude_of(b);
  const int doubled = above.digits < below.digits;
  const uint dividend = above.digits << doubled;
  uint quotient = (uint)((float)dividend / (float)below.digits * 0x1p24f) - ESTIMATE_MARGIN;
  // Both terms overflow, but their difference is below 2^29.
  uint remainder = (dividend << 24) - quotient * below.digits;
  UNROLL for (uint step = ESTIMATE_MARGIN; step > 0; step /= 2) {
    const uint taken = remainder >= step * below.digits ? step : 0;
    quotient += taken;
    remainder -= taken * below.digits;
  }
  const uint sign = (as_uint(a) ^ as_uint(b)) & 0x80000000;
  const int exponent = above.exponent - below.exponent - doubled;
  return as_float(sign | nearest_float_bits(quotient, exponent, remainder != 0));
}

float rounded_root(float a) {
  if (!is_finite_and_not_zero(a) || as_int(a) < 0) return sqrt(a);
  const Magnitude square = magnitude_of(a);
  const uint digits = square.digits << (square.exponent & 1);  // which makes the exponent even
  uint root = (uint)sqrt((float)digits * 0x1p25f) - ESTIMATE_MARGIN;
  // Both terms overflow, but their difference is below 2^31.
  uint remainder = (digits << 25) - root * root;
  UNROLL for (uint step = ESTIMATE_MARGIN; step > 0; step /= 2) {
    const uint taken = remainder >= (2 * root + step) * step ? step : 0;
    remainder -= (2 * root + taken) * taken;
    root += taken;
  }
  return as_float(nearest_float_bits(root, square.exponent >> 1, remainder != 0));
}

float4 rounded_quotients(float4 a, float4 b) {
  return (float4)(rounded_quotient(a.s0, b.s0), rounded_quotient(a.s1, b.s1),
                  rounded_quotient(a.s2, b.s2), rounded_quotient(a.s3, b.s3));
}

float4 rounded_roots(float4 a) {
  return (float4)(rounded_root(a.s0), rounded_root(a.s1), rounded_root(a.s2), rounded_root(a.s3));
}
