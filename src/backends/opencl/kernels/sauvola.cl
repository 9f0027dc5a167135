// plan::Sauvola. A work-group takes ROWS rows of `group_columns` columns. Each item slides the sums
// of eight columns down the rows; the group then turns them into running totals along the row.

#if NARROW
typedef uint Total;
#else
typedef ulong Total;
#endif

#define BLOCK 16  // items whose totals are added up together

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void run(
    OUTPUT(out), INPUT(in), global const Total* restrict limits, int radius, float inverse_area,
    int group_columns) {
  // Column 8 * item + k lies at [k][item], so that neighbouring items use different banks.
  local uint value_totals[8][ITEMS + 1], item_values[ITEMS], block_values[ITEMS / BLOCK];
  local Total square_totals[8][ITEMS + 1], item_squares[ITEMS], block_squares[ITEMS / BLOCK];
  const int item = get_local_id(0);
  const int x = get_group_id(0) * group_columns + 8 * item;
  const int top = out.first_row + get_group_id(1) * ROWS;

  int columns[8];
  uint values[8], squares[8];
  UNROLL for (int k = 0; k < 8; ++k) {
    columns[k] = edge_index(x + k - radius, in.width, MIRROR);
    values[k] = squares[k] = 0;
  }
#define ADD_ROW(y, sign)                                                   \
  if (x < in.width + 2 * radius) {                                         \
    global const uchar* row = ROW(in, edge_index((y), in.height, MIRROR)); \
    UNROLL for (int k = 0; k < 8; ++k) {                                   \
      const uint value = row[columns[k]];                                  \
      values[k] += (sign)*value;                                           \
      squares[k] += (sign)*value * value;                                  \
    }                                                                      \
  }
  for (int y = top - radius; y < top + radius; ++y) ADD_ROW(y, 1u)

  for (int y = top; y < min(top + ROWS, out.end_row); ++y) {
    ADD_ROW(y + radius, 1u)
    uint value = 0;
    Total square = 0;
    UNROLL for (int k = 0; k < 8; ++k) value += values[k], square += squares[k];
    item_values[item] = value;
    item_squares[item] = square;
    barrier(CLK_LOCAL_MEM_FENCE);

    value = square = 0;
    for (int i = item / BLOCK * BLOCK; i < item; ++i) {
      value += item_values[i], square += item_squares[i];
    }
    if (item % BLOCK == BLOCK - 1) {
      block_values[item / BLOCK] = value + item_values[item];
      block_squares[item / BLOCK] = square + item_squares[item];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = 0; i < item / BLOCK; ++i) value += block_values[i], square += block_squares[i];
    UNROLL for (int k = 0; k < 8; ++k) {
      value_totals[k][item] = value;
      square_totals[k][item] = square;
      value += values[k], square += squares[k];
    }
    if (item == ITEMS - 1) value_totals[0][ITEMS] = value, square_totals[0][ITEMS] = square;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (8 * item < group_columns && x < out.width) {
      uint white = 0;
      UNROLL for (int k = 0; k < 8; ++k) {
        const int end = 8 * item + k + 2 * radius + 1;
        const uint sum = value_totals[end % 8][end / 8] - value_totals[k][item];
        const Total sum_of_squares = square_totals[end % 8][end / 8] - square_totals[k][item];
        const int mean = convert_int(convert_float(sum) * inverse_area);
        if (x + k < out.width && sum_of_squares < limits[256 * mean + ROW(in, y)[x + k]]) {
          white |= 0x80 >> k;
        }
      }
      ROW(out, y)[x / 8] = white;
    }
    ADD_ROW(y - radius, ~0u)
  }
}
