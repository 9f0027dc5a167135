// A long, undilated plan::Filter along x. A work-group computes one channel of a run of pixels,
// and a work-item eight neighbouring ones, from a ring of registers that each tap adds one to.
// The input goes through local memory, for CHUNK taps at a time.

#define CHUNK 256
#define STAGED (8 * ITEMS + CHUNK)

// A gap after every eight puts the work-items' reads into different banks.
#define SLOT(n) ((n) + (n) / 8)

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void run(
    OUTPUT(out), INPUT(in), global const float* restrict weights, int taps, int offset,
    int dilation, int edge) {
  local float staged[SLOT(STAGED)];
  local float staged_weights[CHUNK];
  const int item = get_local_id(0);
  const int channel = get_group_id(0) % out.channels;
  const int left = get_group_id(0) / out.channels * 8 * ITEMS;
  const int y = out.first_row + get_group_id(1);
  global const uchar* row = ROW(in, y);

  float sums[8];
  UNROLL for (int o = 0; o < 8; ++o) sums[o] = 0;
  for (int done = 0; done < taps; done += CHUNK) {
    const int count = min(CHUNK, taps - done);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int n = item; n < 8 * ITEMS + count; n += ITEMS) {
      const int x = edge_index(left + offset + done + n, in.width, edge);
      staged[SLOT(n)] = load1(row, IN_TYPE, x * in.channels + channel);
    }
    for (int n = item; n < count; n += ITEMS) staged_weights[n] = weights[done + n];
    barrier(CLK_LOCAL_MEM_FENCE);

    local const float* own = staged + SLOT(8 * item);
    float ring[8];
    UNROLL for (int o = 0; o < 7; ++o) ring[o] = own[o];
#define TAKE_TAP(k)                            \
  ring[((k) + 7) % 8] = own[SLOT((k) + 7)];    \
  UNROLL for (int o = 0; o < 8; ++o) sums[o] = \
      fma(staged_weights[t + (k)], ring[((k) + o) % 8], sums[o]);
    int t = 0;
    for (; t + 8 <= count; t += 8, own += SLOT(8)) {
      UNROLL for (int k = 0; k < 8; ++k) {
        TAKE_TAP(k)
      }
    }
    UNROLL for (int k = 0; k < 7; ++k) {
      if (t + k < count) {
        TAKE_TAP(k)
      }
    }
  }

  UNROLL for (int o = 0; o < 8; ++o) {
    const int x = left + 8 * item + o;
    if (x < out.width) store1(ROW(out, y), OUT_TYPE, x * out.channels + channel, sums[o]);
  }
}
