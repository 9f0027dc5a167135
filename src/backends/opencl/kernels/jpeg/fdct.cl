// The forward DCT and quantisation, with a work-item for each block, in the order of the scan.
// HALF_MATRIX and FAST_DCT_RANGE are those of jpeg/dct.h.
//
// A block becomes 64 coefficients in zigzag order, and a mask of those that are not 0. Of each
// eight after the first, none is stored if all are 0.

constant int kHalfMatrix[4][8] = HALF_MATRIX;
constant uchar kZigzag[64] = ZIGZAG;

// Both transforms work in place, on eight values that lie `step` apart.
__attribute__((always_inline)) void accurate_dct(int* line, int step, int shift) {
  int folded[2][4];  // for the even and the odd frequencies
  UNROLL for (int x = 0; x < 4; ++x) {
    folded[0][x] = line[x * step] + line[(7 - x) * step];
    folded[1][x] = line[x * step] - line[(7 - x) * step];
  }
  UNROLL for (int u = 0; u < 8; ++u) {
    int sum = 1 << (shift - 1);
    UNROLL for (int x = 0; x < 4; ++x) sum += kHalfMatrix[x][u] * folded[u % 2][x];
    line[u * step] = sum >> shift;
  }
}

// `reach` gets a high bit if the value is out of range.
int fast_product(int value, int factor, uint* reach) {
  *reach |= value + FAST_DCT_RANGE;
  return value * factor >> 8;
}

// The flow graph of Arai, Agui and Nakajima, as the reference back end states it.
__attribute__((always_inline)) void fast_dct(int* line, int step, uint* reach) {
  const int4 front = (int4)(line[0], line[step], line[2 * step], line[3 * step]);
  const int4 back = (int4)(line[7 * step], line[6 * step], line[5 * step], line[4 * step]);
  const int4 sum = front + back;
  const int4 difference = front - back;

  const int outer = sum.s0 - sum.s3;
  const int even = fast_product(outer + sum.s1 - sum.s2, 181, reach);
  line[0] = sum.s0 + sum.s3 + sum.s1 + sum.s2;
  line[4 * step] = sum.s0 + sum.s3 - sum.s1 - sum.s2;
  line[2 * step] = outer + even;
  line[6 * step] = outer - even;

  const int low = difference.s3 + difference.s2;
  const int high = difference.s1 + difference.s0;
  const int both = fast_product(low - high, 98, reach);
  const int low_turned = fast_product(low, 139, reach) + both;
  const int high_turned = fast_product(high, 334, reach) + both;
  const int middle = fast_product(difference.s2 + difference.s1, 181, reach);
  line[step] = difference.s0 + middle + high_turned;
  line[7 * step] = difference.s0 + middle - high_turned;
  line[5 * step] = difference.s0 - middle + low_turned;
  line[3 * step] = difference.s0 - middle - low_turned;
}

__attribute__((reqd_work_group_size(kTransformItems, 1, 1))) kernel void fdct(
    global const struct EncodeRecord* restrict records, global const uchar* restrict planes,
    global uint4* restrict coefficients, global ulong* restrict masks,
    global uint* restrict overflows) {
  global const struct EncodeRecord* record = records + get_group_id(1);
  const uint block = get_global_id(0);
  if (block >= record->blocks) return;

  const uint mcu = block / record->mcu_blocks;
  const uint inside = block % record->mcu_blocks;
  const uint component = sub_sat(inside + 1, record->across * record->down);
  uint column = mcu % record->mcu_columns;
  uint row = mcu / record->mcu_columns;
  uint last_line = (record->height - 1) / record->down;
  bool is_outside = false;
  if (component == 0) {
    const uint last_of_mcu = (column + 1) * record->across - 1;
    const uint last_column = (record->width - 1) / 8;
    column = column * record->across + inside % record->across;
    row = row * record->down + inside / record->across;
    last_line = record->height - 1;
    // A block wholly outside the picture has only the DC of the last real block before it.
    is_outside = column > last_column || 8 * row > last_line;
    if (8 * row > last_line) --row, column = last_of_mcu;
    column = min(column, last_column);
  }

  int values[64];
  const uint pitch = component == 0 ? record->luma_pitch : record->chroma_pitch;
  planes += record->planes_at[component] + 8 * column;
  UNROLL for (uint y = 0; y < 8; ++y) {
    const uint2 line = *(global const uint2*)(planes + min(8 * row + y, last_line) * pitch);
    vstore8(convert_int8(as_uchar8(line)) - 128, y, values);
  }
  if (record->is_fast_dct) {
    uint reach = 0;
    UNROLL for (int y = 0; y < 8; ++y) fast_dct(values + 8 * y, 1, &reach);
    UNROLL for (int u = 0; u < 8; ++u) fast_dct(values + u, 8, &reach);
    if (reach >= 2 * FAST_DCT_RANGE) atomic_or(overflows + get_group_id(1), 1);
  } else {
    UNROLL for (int y = 0; y < 8; ++y) accurate_dct(values + 8 * y, 1, 11);
    UNROLL for (int u = 0; u < 8; ++u) accurate_dct(values + u, 8, 15);
  }

  global const uint* half_divisors = record->half_divisors[component != 0];
  global const uint* reciprocals = record->reciprocals[component != 0];
  coefficients += 8 * (size_t)(record->blocks_at + block);
  ulong mask = 0;
  UNROLL for (int first = 0; first < 64; first += 8) {
    short eight[8];
    uint used = 0;
    UNROLL for (int i = 0; i < 8; ++i) {
      const int index = kZigzag[first + i];
      const int magnitude =
          mul_hi(2 * (abs(values[index]) + half_divisors[index]), reciprocals[index]);
      eight[i] = values[index] < 0 ? -magnitude : magnitude;
      used |= (uint)(magnitude != 0) << i;
    }
    if (first == 0 || used != 0) coefficients[first / 8] = as_uint4(vload8(0, eight));
    mask |= (ulong)used << first;
  }
  masks[record->blocks_at + block] = is_outside ? 0 : mask;
}
