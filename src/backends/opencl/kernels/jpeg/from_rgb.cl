// Converts to YCbCr and subsamples the chroma, or copies gray. A work-item takes 8 columns of the
// one or two rows that a row of chroma covers. The last column is repeated up to the end of its
// MCU.

typedef struct {
  int8 r, g, b;
} Colours;

// Gray has only `r`.
Colours colours_at(global const uchar* row, uint x, uint width, uint channels) {
  uchar bytes[24];
  if (channels == 3 && x + 8 <= width) {
    UNROLL for (int i = 0; i < 3; ++i)
        vstore8(as_uchar8(((global const uint2*)(row + 3 * x))[i]), i, bytes);
  } else {
    UNROLL for (uint i = 0; i < 24; ++i) {
      bytes[i] = row[min(x + i / 3, width - 1) * channels + min(i % 3, channels - 1)];
    }
  }
#define EVERY_THIRD(at) \
  (int8)((at)[0], (at)[3], (at)[6], (at)[9], (at)[12], (at)[15], (at)[18], (at)[21])
  const Colours colours = {EVERY_THIRD(bytes), EVERY_THIRD(bytes + 1), EVERY_THIRD(bytes + 2)};
  return colours;
}

// `sums` are of `down` rows. Where two columns are joined, the rounding alternates.
void store_chroma(global uchar* row, uint x, int8 sums, uint across, int down) {
  if (across == 1) {
    *(global uint2*)(row + x) = as_uint2(convert_uchar8((sums + down - 1) >> (down - 1)));
  } else {
    const int4 means = (sums.even + sums.odd + down - 1 + (int4)(0, 1, 0, 1)) >> down;
    *(global uint*)(row + x / 2) = as_uint(convert_uchar4(means));
  }
}

WHOLE_GROUP void from_rgb(global const struct EncodeRecord* restrict records,
                          global const uchar* restrict pixels, global uchar* restrict planes) {
  global const struct EncodeRecord* record = records + get_group_id(1);
  const uint runs = record->mcu_columns * record->across;
  const uint x = (uint)get_global_id(0) % runs * 8;
  const uint chroma_row = (uint)get_global_id(0) / runs;
  const uint top = chroma_row * record->down;
  if (top >= record->height) return;

  // JFIF's formula, in 16-bit fixed point. Its luma weights add up to one, so gray passes
  // unchanged.
  int8 cb = 0;
  int8 cr = 0;
  for (uint y = top; y < top + record->down; ++y) {
    const Colours c =
        colours_at(pixels + record->pixels_at + min(y, record->height - 1) * record->pitch, x,
                   record->width, record->components);
    const int8 luma = (19595 * c.r + 38470 * c.g + 7471 * c.b + 32768) >> 16;
    *(global uint2*)(planes + record->planes_at[0] + y * record->luma_pitch + x) =
        as_uint2(convert_uchar8(luma));
    cb += (-11059 * c.r - 21709 * c.g + 32768 * c.b + (128 << 16) + 32767) >> 16;
    cr += (32768 * c.r - 27439 * c.g - 5329 * c.b + (128 << 16) + 32767) >> 16;
  }
  if (record->components == 1) return;
  planes += chroma_row * record->chroma_pitch;
  store_chroma(planes + record->planes_at[1], x, cb, record->across, record->down);
  store_chroma(planes + record->planes_at[2], x, cr, record->across, record->down);
}
