// Adds a band of 16-bit samples or floats to a plan::Tally. Work-groups take rows in turn. `totals`
// holds the counts, or for floats each channel's least and then greatest value, as ordered
// integers.

// Integers that compare as their floats do, so that atomics can keep the extremes.
int ordered(float value) {
  const int bits = as_int(value);
  return bits < 0 ? bits ^ 0x7fffffff : bits;
}

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void run(INPUT(in),
                                                                   volatile global int* totals) {
  const int item = get_local_id(0);
  float least[CHANNELS];
  float most[CHANNELS];
  UNROLL for (int c = 0; c < CHANNELS; ++c) {
    least[c] = INFINITY;
    most[c] = -INFINITY;
  }

  for (int y = in.first_row + get_group_id(0); y < in.end_row; y += get_num_groups(0)) {
    global const uchar* row = ROW(in, y);
    for (int x = item; x < in.width; x += ITEMS) {
      UNROLL for (int c = 0; c < CHANNELS; ++c) {
        const int i = x * CHANNELS + c;
        if (IN_TYPE == U16) atomic_inc(&totals[c * 65536 + ((global const ushort*)row)[i]]);
        if (IN_TYPE == F32) {
          const float value = load1(row, F32, i);
          if (value < least[c]) least[c] = value;
          if (value > most[c]) most[c] = value;
        }
      }
    }
  }

  if (IN_TYPE != F32) return;
  UNROLL for (int c = 0; c < CHANNELS; ++c) {
    atomic_min(&totals[2 * c], ordered(least[c]));
    atomic_max(&totals[2 * c + 1], ordered(most[c]));
  }
}
