// Upsamples the chroma and converts to RGB, or copies gray. A work-item makes 8 pixels of a row.

// The chroma of the pixels from `x` on, less 128. Where a plane does not interpolate, a sample is
// its own neighbour, and the same sums give it back.
int8 chroma_at(global const uchar* planes, global const struct PlaneRecord* plane, int x, int y) {
  const int reach = plane->interpolates;
  const int row = y >> plane->doubles_down;
  const int next_row = plane->doubles_down ? row + (y % 2 == 0 ? -reach : reach) : row;
  global const uchar* near = planes + plane->samples_at + row * plane->pitch;
  global const uchar* far =
      planes + plane->samples_at + clamp(next_row, 0, (int)plane->height - 1) * plane->pitch;

  if (!plane->doubles_across) {
    const int8 sums = 3 * convert_int8(as_uchar8(*(global const uint2*)(near + x))) +
                      convert_int8(as_uchar8(*(global const uint2*)(far + x)));
    return ((sums + 1 + y % 2) >> 2) - 128;
  }
  int sums[6];
  UNROLL for (int i = 0; i < 6; ++i) {
    const int column = clamp(x / 2 - 1 + i, 0, (int)plane->width - 1);
    sums[i] = 3 * near[column] + far[column];
  }
  const int4 own = vload4(0, sums + 1);
  int8 doubled;
  doubled.even = 3 * own + (reach ? vload4(0, sums) : own) + (plane->doubles_down ? 8 : 4);
  doubled.odd = 3 * own + (reach ? vload4(0, sums + 2) : own) + (plane->doubles_down ? 7 : 8);
  return (doubled >> 4) - 128;
}

WHOLE_GROUP void to_rgb(global const struct DecodeRecord* restrict records,
                        global const uchar* restrict planes, global uchar* restrict pixels) {
  global const struct DecodeRecord* record = records + get_group_id(1);
  const uint runs = (record->width + 7) / 8;
  const uint x = (uint)get_global_id(0) % runs * 8;
  const uint y = (uint)get_global_id(0) / runs;
  if (y >= record->height) return;

  global const struct PlaneRecord* plane = record->planes;
  const uint2 gray = *(global const uint2*)(planes + plane->samples_at + y * plane->pitch + x);
  global uint2* to =
      (global uint2*)(pixels + record->pixels_at + y * record->pitch + x * record->components);
  if (record->components == 1) {
    *to = gray;
    return;
  }
  // JFIF's formula, in 16-bit fixed point.
  const int8 luma = convert_int8(as_uchar8(gray));
  const int8 cb = chroma_at(planes, plane + 1, x, y);
  const int8 cr = chroma_at(planes, plane + 2, x, y);
  const uchar8 r = convert_uchar8_sat(luma + ((91881 * cr + 32768) >> 16));
  const uchar8 g = convert_uchar8_sat(luma + ((-22554 * cb - 46802 * cr + 32768) >> 16));
  const uchar8 b = convert_uchar8_sat(luma + ((116130 * cb + 32768) >> 16));
  to[0] = as_uint2((uchar8)(r.s0, g.s0, b.s0, r.s1, g.s1, b.s1, r.s2, g.s2));
  to[1] = as_uint2((uchar8)(b.s2, r.s3, g.s3, b.s3, r.s4, g.s4, b.s4, r.s5));
  to[2] = as_uint2((uchar8)(g.s5, b.s5, r.s6, g.s6, b.s6, r.s7, g.s7, b.s7));
}
