// plan::Rank on samples. A work-item computes RUN samples of a row: 16 bytes, or four of another
// type.

#if IN_TYPE == 0
typedef uchar Sample;
typedef uint Value;
#elif IN_TYPE == 1
typedef ushort Sample;
typedef uint Value;
#else
typedef float Sample;
typedef float Value;
#endif

void load_tap(Value values[RUN], INPUT(in), int i, int y, int2 tap) {
  global const Sample* row = (global const Sample*)ROW(in, clamp(y + tap.y, 0, in.height - 1));
  const int first = i + tap.x * in.channels;
  if (first < 0 || first + RUN > SAMPLES(in)) {
    int x = i / in.channels + tap.x;
    int channel = i % in.channels;
    UNROLL for (int k = 0; k < RUN; ++k) {
      values[k] = row[clamp(x, 0, in.width - 1) * in.channels + channel];
      if (++channel == in.channels) channel = 0, ++x;
    }
    return;
  }
#if IN_TYPE == 0
  // Aligned words cost far less than bytes.
  global const uint* from = (global const uint*)row + first / 4;
  const int shift = first % 4 * 8;
  uint4 words = first % 16 == 0 ? *(global const uint4*)from : vload4(0, from);
  if (shift != 0) words = words >> shift | (uint4)(words.s123, from[4]) << (32 - shift);
  const uint parts[4] = {words.s0, words.s1, words.s2, words.s3};
  UNROLL for (int k = 0; k < RUN; ++k) values[k] = parts[k / 4] >> k % 4 * 8 & 255;
#else
  UNROLL for (int k = 0; k < RUN; ++k) values[k] = row[first + k];
#endif
}

kernel void run(OUTPUT(out), INPUT(in), global const int2* restrict taps, int count, int index) {
  const int i = RUN * get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (i >= SAMPLES(out) || y >= out.end_row) return;

  Value result[RUN], next[RUN];
#if MIDDLE
  // From the highest bit down: the greatest value that at most `index` taps lie below.
  UNROLL for (int k = 0; k < RUN; ++k) result[k] = 0;
  for (uint bit = 1 << (8 * sizeof(Sample) - 1); bit > 0; bit /= 2) {
    int below[RUN];
    UNROLL for (int k = 0; k < RUN; ++k) below[k] = 0, result[k] += bit;
    for (int t = 0; t < count; ++t) {
      load_tap(next, in_data, in, i, y, taps[t]);
      UNROLL for (int k = 0; k < RUN; ++k) below[k] += next[k] < result[k];
    }
    UNROLL for (int k = 0; k < RUN; ++k) result[k] -= below[k] > index ? bit : 0;
  }
#else
  load_tap(result, in_data, in, i, y, taps[0]);
  for (int t = 1; t < count; ++t) {
    load_tap(next, in_data, in, i, y, taps[t]);
    UNROLL for (int k = 0; k < RUN; ++k) {
      result[k] = (LEAST ? result[k] < next[k] : result[k] > next[k]) ? result[k] : next[k];
    }
  }
#endif

#if IN_TYPE == 0
#define WORD(k) (result[k] | result[k + 1] << 8 | result[k + 2] << 16 | result[k + 3] << 24)
  *(global uint4*)(ROW(out, y) + i) = (uint4)(WORD(0), WORD(4), WORD(8), WORD(12));
#else
  UNROLL for (int k = 0; k < RUN; ++k)((global Sample*)ROW(out, y))[i + k] = result[k];
#endif
}
