// plan::Rank on samples. A work-item computes four samples of a row.

#if IN_TYPE == 0
typedef uchar Sample;
typedef uint4 Values;
#define STORE(to, values) *(global uchar4*)(to) = convert_uchar4(values)
#elif IN_TYPE == 1
typedef ushort Sample;
typedef uint4 Values;
#define STORE(to, values) *(global ushort4*)(to) = convert_ushort4(values)
#else
typedef float Sample;
typedef float4 Values;
#define STORE(to, values) *(global float4*)(to) = (values)
#endif

Values tap_values(INPUT(in), int i, int y, int2 tap) {
  global const Sample* row = (global const Sample*)ROW(in, clamp(y + tap.y, 0, in.height - 1));
  const int first = i + tap.x * in.channels;
  if (first >= 0 && first + 4 <= SAMPLES(in)) {
#if IN_TYPE == 0
    // Two aligned words cost less than four bytes.
    global const uint* words = (global const uint*)row + first / 4;
    const int shift = first % 4 * 8;
    const uint four = shift == 0 ? words[0] : words[0] >> shift | words[1] << (32 - shift);
    return convert_uint4(as_uchar4(four));
#else
    return (Values)(row[first], row[first + 1], row[first + 2], row[first + 3]);
#endif
  }
  const int4 own = i + (int4)(0, 1, 2, 3);
  const int4 at = clamp(own / in.channels + tap.x, 0, in.width - 1) * in.channels + own % in.channels;
  return (Values)(row[at.s0], row[at.s1], row[at.s2], row[at.s3]);
}

kernel void run(OUTPUT(out), INPUT(in), global const int2* restrict taps, int count, int index) {
  const int i = 4 * get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (i >= SAMPLES(out) || y >= out.end_row) return;

#if MIDDLE
  // From the highest bit down: the greatest value that at most `index` taps lie below.
  Values result = 0;
  for (uint bit = 1 << (8 * sizeof(Sample) - 1); bit > 0; bit /= 2) {
    const Values trial = result | bit;
    int4 below = 0;
    for (int t = 0; t < count; ++t) below -= tap_values(in_data, in, i, y, taps[t]) < trial;
    result = select(result, trial, below <= index);
  }
#else
  Values result = tap_values(in_data, in, i, y, taps[0]);
  for (int t = 1; t < count; ++t) {
    const Values next = tap_values(in_data, in, i, y, taps[t]);
    result = select(next, result, index == 0 ? result < next : result > next);
  }
#endif
  STORE((global Sample*)ROW(out, y) + i, result);
}
