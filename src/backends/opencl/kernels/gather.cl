// plan::Gather. A work-item computes one pixel. Without CUBIC or ELLIPTICAL it is bilinear.

typedef struct {
  float farthest, least_radius, largest_radius;
} Bounds;

// fmax gives `least` for NaN.
float bounded(global const uchar* row, int i, float least, float most) {
  return fmin(fmax(load1(row, F32, i), least), most);
}

float mixed(float a, float b, float t) {
  return fma(t, b - a, a);
}

float cubic_weight(global const float* w, float t) {
  return fma(fma(fma(w[0], t, w[1]), t, w[2]), t, w[3]);
}

#define EACH_CHANNEL UNROLL for (int c = 0; c < CHANNELS; ++c)
#define AT(column, row)                                        \
  load1(ROW(in, clamp((int)(row), 0, in.height - 1)), IN_TYPE, \
        clamp((int)(column), 0, in.width - 1) * CHANNELS + c)

kernel void run(OUTPUT(out), INPUT(in), INPUT(positions),
#if ELLIPTICAL
                INPUT(ellipses),
#endif
                global const float* restrict weights, const Bounds bounds) {
  const int x = get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (x >= out.width || y >= out.end_row) return;

  const float u = bounded(ROW(positions, y), 2 * x, -bounds.farthest, bounds.farthest);
  const float v = bounded(ROW(positions, y), 2 * x + 1, -bounds.farthest, bounds.farthest);
  float sums[CHANNELS];
  EACH_CHANNEL sums[c] = 0;

#if ELLIPTICAL
  const float largest = bounds.largest_radius;
  const float width = bounded(ROW(ellipses, y), 3 * x, bounds.least_radius, largest);
  const float height = bounded(ROW(ellipses, y), 3 * x + 1, bounds.least_radius, largest);
  const float shift = bounded(ROW(ellipses, y), 3 * x + 2, -largest, largest);
  const float per_width = DIVIDE(1, width);
  const float per_height = DIVIDE(1, height);
  float total = 0;
  for (float n = 0; n < 2 * height; ++n) {
    const float row = floor(v - height) + 1 + n;
    const float centre = fma(row - v, shift, u);
    const float t = (row - v) * per_height;
    for (float m = 0; m < 2 * width; ++m) {
      const float column = floor(centre - width) + 1 + m;
      const float s = (column - centre) * per_width;
      const float q = fma(s, s, t * t);
      if (q >= 1) continue;
      const float weight = weights[(int)(q * FALLOFF_SIZE)];
      EACH_CHANNEL sums[c] = fma(weight, AT(column, row), sums[c]);
      total += weight;
    }
  }
  EACH_CHANNEL sums[c] = total > 0 ? DIVIDE(sums[c], total) : 0;
#else
  const float i = floor(u);
  const float j = floor(v);
#if CUBIC
  UNROLL for (int n = 0; n < 4; ++n) {
    EACH_CHANNEL {
      float row = 0;
      UNROLL for (int m = 0; m < 4; ++m) {
        row = fma(cubic_weight(weights + 4 * m, u - i), AT(i + (m - 1), j + (n - 1)), row);
      }
      sums[c] = fma(cubic_weight(weights + 4 * n, v - j), row, sums[c]);
    }
  }
#else
  EACH_CHANNEL {
    sums[c] = mixed(mixed(AT(i, j), AT(i + 1, j), u - i),
                    mixed(AT(i, j + 1), AT(i + 1, j + 1), u - i), v - j);
  }
#endif
#endif
  EACH_CHANNEL store1(ROW(out, y), OUT_TYPE, x * CHANNELS + c, sums[c]);
}
