// plan::Threshold. A work-item computes 16 pixels.

kernel void run(OUTPUT(out), INPUT(in), uint least, uint most) {
  const int x = 16 * get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (x >= out.width || y >= out.end_row) return;

  uint words[4 * CHANNELS];
  UNROLL for (int k = 0; k < CHANNELS; ++k) {
    const uint4 four = ((global const uint4*)(ROW(in, y) + x * CHANNELS))[k];
    words[4 * k] = four.s0, words[4 * k + 1] = four.s1;
    words[4 * k + 2] = four.s2, words[4 * k + 3] = four.s3;
  }
  uint white = used_bits(x, out.width);
  UNROLL for (int i = 0; i < 16 * CHANNELS; ++i) {
    const uint value = words[i / 4] >> i % 4 * 8 & 255;
    const int shift = i % CHANNELS * 8;
    if (value < (least >> shift & 255) || value > (most >> shift & 255)) {
      white &= ~(0x80000000u >> i / CHANNELS);
    }
  }
  *(global ushort*)(ROW(out, y) + x / 8) = swap_bytes(white);
}
