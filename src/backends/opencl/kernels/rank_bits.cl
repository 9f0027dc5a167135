// plan::Rank on packed bits. A work-item computes 32 pixels.

uint word_at(global const uchar* row, int word, int width, uint outside) {
  if (word < 0 || 32 * word >= width) return outside;
  return bitselect(outside, swap_bytes(((global const uint*)row)[word]),
                   used_bits(32 * word, width));
}

kernel void run(OUTPUT(out), INPUT(in), global const int2* restrict taps, int count, int index,
                uint outside) {
  const int word = get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (32 * word >= out.width || y >= out.end_row) return;

  const uint flip =
      index == 0 ? ~0u : 0;  // the least is the complement of the complements' greatest
  uint result = 0;
  for (int t = 0; t < count; ++t) {
    const int2 tap = taps[t];
    uint bits = outside;
    if (y + tap.y >= 0 && y + tap.y < in.height) {
      global const uchar* row = ROW(in, y + tap.y);
      const int first = word + (tap.x >> 5);
      const int shift = tap.x & 31;
      bits = word_at(row, first, in.width, outside) << shift;
      if (shift != 0) bits |= word_at(row, first + 1, in.width, outside) >> (32 - shift);
    }
    result |= bits ^ flip;
  }
  ((global uint*)ROW(out, y))[word] = swap_bytes((result ^ flip) & used_bits(32 * word, out.width));
}
