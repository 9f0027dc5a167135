// plan::Resample along y. A work-item computes four samples of ROWS rows, and reads a value once
// for them all. `groups` has, for each ROWS rows, the input rows that they read and where their
// weights start: ROWS for each input row. Where a row is no tap, that is 0, or with SKIPS all ones.
//
// If BLOCK is defined, ROWS is 4, and the rows go through local memory into a Resample along x,
// whose tables are as in resample_x.cl. A work-group then computes `tile_samples` samples, from the
// input that starts at its entry of `lefts`.

#ifdef BLOCK
#define ACROSS                                                                \
  , global const int4 *restrict outputs, global const float *restrict across, \
      global const int *restrict lefts, int tile_samples
#else
#define ACROSS
#endif

// Leaving out every ninth cell spreads neighbouring work-items over the banks of local memory.
#define CELL(sample) ((sample) + ((sample) >> 3))

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void run(
    OUTPUT(out), INPUT(in), POINT_INPUTS global const int4* restrict groups,
    global const float4* restrict weights ACROSS POINT_CONSTANTS) {
  const int top = (out.first_row / ROWS + get_group_id(1)) * ROWS;
#ifdef BLOCK
  const int left = lefts[get_group_id(0)];
#else
  const int left = 4 * ITEMS * get_group_id(0);
#endif
  const int x = left + 4 * get_local_id(0);

  // Rows that the band lacks feed only outputs beyond the result's band.
  const int4 group = groups[top / ROWS];
  const int first = max(group.s0, in.first_row);
  const int count = x < SAMPLES(in) ? min(group.s1, in.end_row) - first : 0;
  global const uchar* column = ROW(in, first) + x * SAMPLE_BYTES(IN_TYPE);
  weights += group.s2 + (first - group.s0) * (ROWS / 4);

  float4 sums[ROWS];
  UNROLL for (int r = 0; r < ROWS; ++r) sums[r] = SUM_START(FIXED);
  UNROLL_BY_4 for (int j = 0; j < count; ++j, column += in.pitch) {
    float4 value = load4(column, IN_TYPE, 0);
    BEFORE
    float own[ROWS];
    UNROLL for (int k = 0; k < ROWS / 4; ++k) spread4(own + 4 * k, *weights++);
    UNROLL for (int r = 0; r < ROWS; ++r) {
      if (!SKIPS || as_int(own[r]) != -1) sums[r] = fma((float4)own[r], value, sums[r]);
    }
  }
  UNROLL for (int r = 0; r < ROWS; ++r) sums[r] = SUM_END(FIXED, sums[r]);

#ifndef BLOCK
  UNROLL for (int r = 0; r < ROWS; ++r) {
    const int y = top + r;
    if (x >= SAMPLES(out) || y < out.first_row || y >= out.end_row) continue;
    float4 value = sums[r];
    AFTER
    store4(ROW(out, y), OUT_TYPE, x, value);
  }
#else
  local float4 tile[CELL(4 * ITEMS)];  // a sample of all four rows in each
  local float4* own = tile + CELL(4 * get_local_id(0));
  own[0] = (float4)(sums[0].s0, sums[1].s0, sums[2].s0, sums[3].s0);
  own[1] = (float4)(sums[0].s1, sums[1].s1, sums[2].s1, sums[3].s1);
  own[2] = (float4)(sums[0].s2, sums[1].s2, sums[2].s2, sums[3].s2);
  own[3] = (float4)(sums[0].s3, sums[1].s3, sums[2].s3, sums[3].s3);
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint begin = get_group_id(0) * tile_samples;
  const uint end = min((int)begin + tile_samples, SAMPLES(out));
  for (uint o = begin + get_local_id(0); o < end; o += ITEMS) {
    const int4 output = outputs[o / CHANNELS];
    global const float* weight = across + output.s2;
    uint at = output.s0 * CHANNELS + o % CHANNELS - left;
    float4 sum = 0;
    UNROLL_BY_4 for (int t = 0; t < output.s1; ++t, at += CHANNELS) {
      sum = fma((float4)weight[t * BLOCK], tile[CELL(at)], sum);
    }
    float results[4];
    spread4(results, sum);
    UNROLL for (int r = 0; r < 4; ++r) {
      if (top + r >= out.first_row && top + r < out.end_row) {
        store1(ROW(out, top + r), OUT_TYPE, o, results[r]);
      }
    }
  }
#endif
}
