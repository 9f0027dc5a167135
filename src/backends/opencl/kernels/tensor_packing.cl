// TensorPacking. A work-item takes one pixel, and the second dimension picks the item.

kernel void run(global uchar* restrict tensor, INPUT(in), global const int2* restrict items,
                global const uint* restrict tables, int height, int is_planar, int element_bytes) {
  const int pixels = in.width * height;
  const int pixel = get_global_id(0);
  if (pixel >= pixels) return;
  const int2 item = items[get_global_id(1)];
  const int x = pixel % in.width;
  global const uchar* from =
      ROW(in, item.s0 * height + pixel / in.width) + 3 * (item.s1 ? in.width - 1 - x : x);

  UNROLL for (int c = 0; c < 3; ++c) {
    const size_t at = get_global_id(1) * 3 * pixels +
                      (is_planar ? c * (size_t)pixels + pixel : 3 * (size_t)pixel + c);
    const uint entry = tables[256 * c + from[c]];
    if (element_bytes == 1) tensor[at] = entry;
    if (element_bytes == 2) ((global ushort*)tensor)[at] = entry;
    if (element_bytes == 4) ((global uint*)tensor)[at] = entry;
  }
}
