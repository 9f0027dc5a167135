// From a block's Huffman codes to SIDE by SIDE samples, with a work-item for each block. The second
// dimension picks a picture's component; those of another size are another launch's.
//
// Decoding the AC codes once more here costs less than keeping every coefficient in memory would.
// HALF_MATRIX, EXTRA_BITS and the two bounds are those of jpeg/dct.h.

constant int kHalfMatrix[(SIDE + 1) / 2][8] = HALF_MATRIX;
constant uchar kZigzag[64] = ZIGZAG;

// One pass over eight values, which lie `from_step` apart.
__attribute__((always_inline)) void inverse_dct(const int* from, int from_step, int* to,
                                                int to_step, int shift) {
  UNROLL for (int x = 0; x < (SIDE + 1) / 2; ++x) {
    int even = 1 << (shift - 1);
    int odd = 0;
    UNROLL for (int u = 0; u < 8; u += 2) {
      even += kHalfMatrix[x][u] * from[u * from_step];
      odd += kHalfMatrix[x][u + 1] * from[(u + 1) * from_step];
    }
    to[(SIDE - 1 - x) * to_step] = (even - odd) >> shift;
    to[x * to_step] = (even + odd) >> shift;
  }
}

// Clamping keeps the square from overflowing, and a value that it changes is past the bound anyway.
int dequantised(int value, int quantiser, uint* energy) {
  value = clamp(value * quantiser, -4096, 4096);
  *energy += value * value;
  return value;
}

__attribute__((reqd_work_group_size(kTransformItems, 1, 1))) kernel void idct(
    global const struct DecodeRecord* restrict records, global const ushort* restrict tables,
    global const uint* restrict streams, global const uint2* restrict blocks,
    global uchar* restrict planes, global uint* restrict flaws) {
  local short coefficients[64][kTransformItems];  // a column for each work-item, in zigzag order

  const uint picture = get_group_id(1) / 3;
  const uint component = get_group_id(1) % 3;
  global const struct DecodeRecord* record = records + picture;
  global const struct PlaneRecord* plane = record->planes + component;
  if (plane->block_side != SIDE || is_flagged_before(flaws, picture, kBadRange)) return;
  const uint columns = record->mcu_columns * plane->across;
  const uint column = get_global_id(0) % columns;
  const uint row = get_global_id(0) / columns;
  if (row >= record->mcu_rows * plane->down) return;

  // The sums of DC differences run through the whole scan, but start anew at a restart marker.
  blocks += record->blocks_at + plane->first_block;
  const uint mcu = row / plane->down * record->mcu_columns + column / plane->across;
  const uint2 block =
      blocks[mcu * record->mcu_blocks + row % plane->down * plane->across + column % plane->across];
  const uint restart = mcu - mcu % record->interval_mcus;
  const uint dc_before =
      restart == 0 ? 0
                   : blocks[(restart - 1) * record->mcu_blocks + plane->across * plane->down - 1].y;

  const uint item = get_local_id(0);
  UNROLL for (int position = 1; position < 64; ++position) coefficients[position][item] = 0;
  uint energy = 0;
  coefficients[0][item] = dequantised((short)(block.y - dc_before), plane->quantiser[0], &energy);

  const uint table = 2 * component + 1;
  global const ushort* lookup = tables + record->lookup_at + (table << kLookupBits);
  BitReader reader = reader_at(streams + record->scan_at / 4, block.x);
  for (uint position = 0; position < 63;) {
    const uint bits = peek(&reader);
    uint entry = lookup[bits >> (32 - kLookupBits)];
    if (entry == 0) entry = tables[record->long_lookup[table] + (bits >> 16)];
    position += entry >> kStepShift;
    if (position > 63) break;
    coefficients[position][item] =
        dequantised(value_of(entry, bits), plane->quantiser[position], &energy);
    skip(&reader, entry & kLengthMask);
  }

  int values[64];
  UNROLL for (int position = 0; position < 64; ++position) {
    values[kZigzag[position]] = coefficients[position][item];
  }
  int halfway[SIDE * 8];
  UNROLL for (int u = 0; u < 8; ++u) inverse_dct(values + u, 8, halfway + u, 8, 11 + EXTRA_BITS);

  global uchar* to = planes + plane->samples_at + row * SIDE * plane->pitch + column * SIDE;
  uint reach = 0;  // has a high bit if any sample is out of range
  UNROLL for (int y = 0; y < SIDE; ++y, to += plane->pitch) {
    int samples[SIDE];
    inverse_dct(halfway + 8 * y, 1, samples, 1, 18 + EXTRA_BITS);
    UNROLL for (int x = 0; x < SIDE; ++x) reach |= samples[x] + IDCT_RANGE;
#if SIDE == 8
    *(global uint2*)to = as_uint2(convert_uchar8_sat(vload8(0, samples) + 128));
#else
    UNROLL for (int x = 0; x < SIDE; ++x) to[x] = convert_uchar_sat(samples[x] + 128);
#endif
  }
  if (reach >= 2 * IDCT_RANGE || energy > LARGEST_NORM * LARGEST_NORM) {
    atomic_or(flaws + kFlaws * picture + kBadRange, 1);
  }
}
