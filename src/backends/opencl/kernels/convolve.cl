// plan::Convolve. A work-item computes four samples of a row, a work-group's width apart, so that
// they share the reading of each tap while neighbouring items read neighbouring samples.

typedef struct {
  long distance_bytes;
  float weight;
  int dx, dy, unused;
} Tap;

#define APART 64

// `reach` is the least and greatest dx, and then dy.
kernel void run(OUTPUT(out), INPUT(in), global const Tap* restrict taps, int count, int edge,
                int4 reach) {
  const int first = 4 * APART * get_group_id(0) + get_local_id(0);
  const int last = first + 3 * APART;
  const int y = out.first_row + get_global_id(1);
  if (y >= out.end_row) return;

  if (last < SAMPLES(out) && first + reach.s0 * in.channels >= 0 &&
      last + reach.s1 * in.channels < SAMPLES(in) && y + reach.s2 >= 0 &&
      y + reach.s3 < in.height) {
    const long centre = (long)(y - in.origin_row) * in.pitch + first * SAMPLE_BYTES(IN_TYPE);
    float sums[4] = {0, 0, 0, 0};
    for (int t = 0; t < count; ++t) {
      global const uchar* from = in_data + (centre + taps[t].distance_bytes);
      const float weight = taps[t].weight;
      UNROLL for (int k = 0; k < 4; ++k) {
        sums[k] = fma(weight, load1(from, IN_TYPE, k * APART), sums[k]);
      }
    }
    UNROLL for (int k = 0; k < 4; ++k) store1(ROW(out, y), OUT_TYPE, first + k * APART, sums[k]);
    return;
  }

  for (int i = first; i <= last && i < SAMPLES(out); i += APART) {
    const int x = i / in.channels;
    const int channel = i % in.channels;
    float sum = 0;
    for (int t = 0; t < count; ++t) {
      global const uchar* row = ROW(in, edge_index(y + taps[t].dy, in.height, edge));
      const int column = edge_index(x + taps[t].dx, in.width, edge);
      sum = fma(taps[t].weight, load1(row, IN_TYPE, column * in.channels + channel), sum);
    }
    store1(ROW(out, y), OUT_TYPE, i, sum);
  }
}
