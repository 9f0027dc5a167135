// Adds a band of bytes to the counts of a plan::Tally. Work-groups take rows in turn, and a
// work-item sixteen samples at a time. ITEMS is a multiple of every number of channels, so an
// item's samples always start at the same one.

// Neighbouring pixels are alike, so neighbouring items count into different copies of a bin.
#define COPIES (ITEMS / 24)

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void run(INPUT(in),
                                                                   volatile global int* totals) {
  const int item = get_local_id(0);
  local int counts[CHANNELS * 256 * COPIES];
  for (int k = item; k < CHANNELS * 256 * COPIES; k += ITEMS) counts[k] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  local int* bins_of[CHANNELS];
  UNROLL for (int c = 0; c < CHANNELS; ++c) {
    bins_of[c] = counts + (16 * item + c) % CHANNELS * 256 * COPIES + item % COPIES;
  }
  const int samples = SAMPLES(in);
  for (int y = in.first_row + get_group_id(0); y < in.end_row; y += get_num_groups(0)) {
    global const uchar* row = ROW(in, y);
    int i = 16 * item;
    UNROLL_BY_4 for (; i + 16 <= samples; i += 16 * ITEMS) {
      const uint4 run = *(global const uint4*)(row + i);
      const uint words[4] = {run.s0, run.s1, run.s2, run.s3};
      UNROLL for (int k = 0; k < 16; ++k) {
        atomic_inc(bins_of[k % CHANNELS] + (words[k / 4] >> k % 4 * 8 & 255) * COPIES);
      }
    }
    for (; i < samples; ++i) atomic_inc(counts + (i % CHANNELS * 256 + row[i]) * COPIES);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int bin = item; bin < CHANNELS * 256; bin += ITEMS) {
    int sum = 0;
    UNROLL for (int k = 0; k < COPIES; ++k) sum += counts[bin * COPIES + (k + item) % COPIES];
    if (sum != 0) atomic_add(totals + bin, sum);
  }
}
