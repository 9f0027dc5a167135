// plan::Logic. A work-item computes 32 pixels.

kernel void run(OUTPUT(out), INPUT(a), INPUT(b), int truth) {
  const int word = get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (32 * word >= out.width || y >= out.end_row) return;

  const uint first = ((global const uint*)ROW(a, y))[word];
  const uint second = ((global const uint*)ROW(b, y))[word];
  const uint4 given = as_uint4(((int4)truth & (int4)(1, 2, 4, 8)) != 0);
  const uint result =
      bitselect(bitselect(given.s0, given.s1, first), bitselect(given.s2, given.s3, first), second);
  ((global uint*)ROW(out, y))[word] = result & swap_bytes(used_bits(32 * word, out.width));
}
