// plan::Remap. A work-item copies one pixel.

#if IN_TYPE == 0
typedef uchar Sample;
#elif IN_TYPE == 1
typedef ushort Sample;
#else
typedef uint Sample;
#endif

typedef struct {
  float levels[4];
} Fill;

kernel void run(OUTPUT(out), INPUT(in), global const int* restrict columns,
                global const int* restrict rows, const Fill fill, int transposed) {
  const int x = get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (x >= out.width || y >= out.end_row) return;

  const int column = transposed ? rows[y] : columns[x];
  const int row = transposed ? columns[x] : rows[y];
  UNROLL for (int c = 0; c < 4; ++c) {
    if (c >= out.channels) break;
    if (column < 0 || row < 0) {
      store1(ROW(out, y), OUT_TYPE, x * out.channels + c, fill.levels[c]);
    } else {
      // A transposed copy is given only the rows behind the columns that later steps read. For the
      // other columns, any row may stand in.
      const int held_row = clamp(row, in.first_row, in.end_row - 1);
      ((global Sample*)ROW(out, y))[x * out.channels + c] =
          ((global const Sample*)ROW(in, held_row))[(column - in.origin_column) * in.channels + c];
    }
  }
}
