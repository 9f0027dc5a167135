// A vertical plan::Filter and a horizontal one, or a plan::Smooth, with no picture in global memory
// between them. A work-group computes TILE_SAMPLES samples of TILE_ROWS rows.
//
// First each work-item filters a column of four samples downwards, into local memory. Then each
// filters sixteen neighbouring samples of one row across. In both, a value is loaded once for all
// the sums that need it.

// Passed by value, a weight is a constant operand of its multiply-add.
typedef struct {
  float x[TAPS_X];
  float y[TAPS_Y];
} Weights;

// Columns start SHIFT samples before the first tap, which puts them on a multiple of four.
#define TAP_SAMPLES (DILATION_X * CHANNELS)
#define HALO (SHIFT + (TAPS_X - 1) * TAP_SAMPLES)
#define INPUT_ROWS (TILE_ROWS + (TAPS_Y - 1) * DILATION_Y)

// Adds `value`, of the tile's input row j, to every sum that has it as a tap.
#define FEED_SUMS(j, value)                                                     \
  UNROLL for (int r = 0; r < TILE_ROWS; ++r) {                                  \
    if (j >= r && (j - r) % DILATION_Y == 0 && (j - r) / DILATION_Y < TAPS_Y) { \
      sums[r] = fma((float4)weights.y[(j - r) / DILATION_Y], value, sums[r]);   \
    }                                                                           \
  }

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void run(
    OUTPUT(out), INPUT(in), POINT_INPUTS const Weights weights, int offset_x, int edge_x,
    int offset_y, int edge_y POINT_CONSTANTS) {
  // The odd pitch puts the same column of eight rows into different banks.
  local float4 tile[TILE_ROWS][ITEMS + 1];

  const int item = get_local_id(0);
  const int left = get_group_id(0) * TILE_SAMPLES;
  const int top = out.first_row + get_group_id(1) * TILE_ROWS;
  const int i = left + offset_x * CHANNELS - SHIFT + 4 * item;
  const int first = top + offset_y;

  float4 sums[TILE_ROWS];
  UNROLL for (int r = 0; r < TILE_ROWS; ++r) sums[r] = SUM_START(FIXED);
  if (i >= 0 && i + 4 <= SAMPLES(in) && first >= in.first_row && first + INPUT_ROWS <= in.end_row) {
    global const uchar* column = ROW(in, first) + i * SAMPLE_BYTES(IN_TYPE);
    UNROLL for (int j = 0; j < INPUT_ROWS; ++j, column += in.pitch) {
      float4 value = load4(column, IN_TYPE, 0);
      BEFORE
      FEED_SUMS(j, value)
    }
  } else if (left + 4 * item < SAMPLES(out) + HALO) {
    const int4 at = edge_samples(i, in.width, CHANNELS, edge_x);
    UNROLL for (int j = 0; j < INPUT_ROWS; ++j) {
      float4 value = gather4(ROW(in, band_row(first + j, in, edge_y)), IN_TYPE, at);
      BEFORE
      FEED_SUMS(j, value)
    }
  }
  UNROLL for (int r = 0; r < TILE_ROWS; ++r) tile[r][item] = SUM_END(FIXED, sums[r]);
  barrier(CLK_LOCAL_MEM_FENCE);

  const int r = item % TILE_ROWS;
  const int y = top + r;
  for (int start = item / TILE_ROWS * 16; start < TILE_SAMPLES; start += ITEMS / TILE_ROWS * 16) {
    if (left + start >= SAMPLES(out) || y >= out.end_row) break;
    float s[16];
    UNROLL for (int o = 0; o < 16; ++o) s[o] = SUM_START(FIXED);
    // The window is filled just ahead of the taps, so that only its front needs registers.
    float window[16 + HALO + 3];
    int filled = 0;
    UNROLL for (int t = 0; t < TAPS_X; ++t) {
      UNROLL for (int k = 0; k < (t == 0 ? 5 : (TAP_SAMPLES + 3) / 4); ++k) {
        if (filled >= SHIFT + t * TAP_SAMPLES + 16) continue;
        spread4(window + filled, tile[r][start / 4 + filled / 4]);
        filled += 4;
      }
      UNROLL for (int o = 0; o < 16; ++o) {
        s[o] = fma(weights.x[t], window[SHIFT + t * TAP_SAMPLES + o], s[o]);
      }
    }
    float4 results[4];
    UNROLL for (int k = 0; k < 4; ++k) {
      const int x = left + start + 4 * k;
      float4 value = SUM_END(FIXED, join4(s + 4 * k));
      AFTER
      results[k] = value;
    }
    store16(ROW(out, y), OUT_TYPE, left + start, results);
  }
}
