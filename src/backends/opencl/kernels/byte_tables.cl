// A plan::Point from bytes to bytes that is a table for each channel. A work-item maps sixteen
// samples of ROWS rows.

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void run(
    OUTPUT(out), INPUT(in), global const uint* restrict given) {
  const uint i = 16 * get_global_id(0);
  const int y = out.first_row + ROWS * get_group_id(1);
  const bool is_inside = i < SAMPLES(out);
  uint4 runs[ROWS];  // first, so that they arrive while the tables do
  UNROLL for (int r = 0; r < ROWS; ++r) {
    runs[r] = *(global const uint4*)(ROW(in, min(y + r, out.end_row - 1)) + (is_inside ? i : 0));
  }
  local uint tables[CHANNELS * 64];
  for (int k = get_local_id(0); k < CHANNELS * 64; k += ITEMS) tables[k] = given[k];
  barrier(CLK_LOCAL_MEM_FENCE);

  local const uchar* table_of[CHANNELS];
  UNROLL for (int c = 0; c < CHANNELS; ++c) {
    table_of[c] = (local const uchar*)tables + (i + c) % CHANNELS * 256;
  }
  UNROLL for (int r = 0; r < ROWS; ++r) {
    const uint words[4] = {runs[r].s0, runs[r].s1, runs[r].s2, runs[r].s3};
    uint mapped[4] = {0, 0, 0, 0};
    UNROLL for (int k = 0; k < 16; ++k) {
      mapped[k / 4] |= (uint)table_of[k % CHANNELS][words[k / 4] >> k % 4 * 8 & 255] << k % 4 * 8;
    }
    if (is_inside && y + r < out.end_row) {
      *(global uint4*)(ROW(out, y + r) + i) = (uint4)(mapped[0], mapped[1], mapped[2], mapped[3]);
    }
  }
}
