// plan::Unpack. A work-item computes 16 pixels.

kernel void run(OUTPUT(out), INPUT(in)) {
  const int x = 16 * get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (x >= out.width || y >= out.end_row) return;

  const uint4 pair = *(global const ushort*)(ROW(in, y) + x / 8);
  const uint4 nibbles = pair >> (uint4)(4, 0, 12, 8) & 15;
  // The product has a nibble's highest bit in its first byte, and so on.
  *(global uint4*)(ROW(out, y) + x) = (nibbles * 0x08040201 >> 3 & 0x01010101) * 255;
}
