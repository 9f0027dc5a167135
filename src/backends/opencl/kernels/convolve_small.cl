// plan::Convolve with a few taps in reading order. A work-group converts its tile of the input to
// floats in local memory; then each work-item computes four samples of ROWS rows, and reads a value
// once for all the sums that need it.

// Passed by value, a weight is a constant operand of its multiply-add.
typedef struct {
  float of[TAPS_Y][TAPS_X];
} Weights;

// The tile starts SHIFT samples before the first tap, which puts it on a multiple of four.
#define WINDOW ((4 + SHIFT + (TAPS_X - 1) * CHANNELS + 3) / 4)
#define TILE_WIDTH (ITEMS_X - 1 + WINDOW)
#define TILE_HEIGHT (ITEMS_Y * ROWS + TAPS_Y - 1)
#define ITEMS (ITEMS_X * ITEMS_Y)

__attribute__((reqd_work_group_size(ITEMS_X, ITEMS_Y, 1))) kernel void run(
    OUTPUT(out), INPUT(in), POINT_INPUTS const Weights weights, int offset_x, int offset_y,
    int edge POINT_CONSTANTS) {
  local float4 tile[TILE_HEIGHT * TILE_WIDTH];
  const int left = 4 * ITEMS_X * get_group_id(0);
  const int top = out.first_row + ITEMS_Y * ROWS * get_group_id(1);
  const int from_x = left + offset_x * CHANNELS - SHIFT;
  const int from_y = top + offset_y;
  const int item = get_local_id(1) * ITEMS_X + get_local_id(0);

  if (from_x >= 0 && from_x + 4 * TILE_WIDTH <= SAMPLES(in) && from_y >= in.first_row &&
      from_y + TILE_HEIGHT <= in.end_row) {
    global const uchar* corner = ROW(in, from_y) + from_x * SAMPLE_BYTES(IN_TYPE);
    UNROLL for (int k = 0; k < TILE_HEIGHT * TILE_WIDTH; k += ITEMS) {
      // The last items repeat a cell, so that no branch keeps the loads from overlapping.
      const uint cell = min(k + item, TILE_HEIGHT * TILE_WIDTH - 1);
      float4 value =
          load4(corner + (long)(cell / TILE_WIDTH) * in.pitch, IN_TYPE, 4 * (cell % TILE_WIDTH));
      BEFORE
      if (cell == k + item) tile[cell] = value;
    }
  } else {
    for (int cell = item; cell < TILE_HEIGHT * TILE_WIDTH; cell += ITEMS) {
      global const uchar* row = ROW(in, band_row(from_y + cell / TILE_WIDTH, in, edge));
      const int4 at = edge_samples(from_x + 4 * (cell % TILE_WIDTH), in.width, CHANNELS, edge);
      float4 value = gather4(row, IN_TYPE, at);
      BEFORE
      tile[cell] = value;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int x = left + 4 * get_local_id(0);
  const int first_y = top + ROWS * get_local_id(1);
  if (x >= SAMPLES(out) || first_y >= out.end_row) return;
  local const float4* own = tile + ROWS * get_local_id(1) * TILE_WIDTH + get_local_id(0);
  const int masks[TAPS_Y] = {TAP_MASKS};  // a bit for each cell that is a tap
  float4 sums[ROWS];
  UNROLL for (int r = 0; r < ROWS; ++r) sums[r] = 0;
  UNROLL for (int j = 0; j < ROWS + TAPS_Y - 1; ++j) {
    float window[4 * WINDOW];
    UNROLL for (int k = 0; k < WINDOW; ++k) spread4(window + 4 * k, own[j * TILE_WIDTH + k]);
    UNROLL for (int t = 0; t < TAPS_X; ++t) {
      const float4 value = join4(window + SHIFT + t * CHANNELS);
      UNROLL for (int r = 0; r < ROWS; ++r) {
        if (j < r || j - r >= TAPS_Y || (masks[j - r] >> t & 1) == 0) continue;
        sums[r] = fma((float4)weights.of[j - r][t], value, sums[r]);
      }
    }
  }
  UNROLL for (int r = 0; r < ROWS; ++r) {
    const int y = first_y + r;
    if (y >= out.end_row) break;
    float4 value = sums[r];
    AFTER
    store4(ROW(out, y), OUT_TYPE, x, value);
  }
}
