// plan::Warp. A work-item computes one pixel. FALLOFF_STEPS is 0 for the bilinear form.

typedef struct {
  float m[6];
} Map;

typedef struct {
  float least, most_u, most_v;
} Bounds;

float mixed(float a, float b, float t) {
  return fma(t, b - a, a);
}

kernel void run(OUTPUT(out), INPUT(in), global const float* restrict falloff, const Map map,
                const Bounds bounds) {
  const int x = get_global_id(0);
  const int y = out.first_row + get_global_id(1);
  if (x >= out.width || y >= out.end_row) return;

  const float u = clamp(fma(map.m[0], (float)x, fma(map.m[1], (float)y, map.m[2])), bounds.least,
                        bounds.most_u);
  const float v = clamp(fma(map.m[3], (float)x, fma(map.m[4], (float)y, map.m[5])), bounds.least,
                        bounds.most_v);
  const float f = u - floor(u);
  const float g = v - floor(v);
#define AT(m, n) \
  load1(ROW(in, (int)v + (n)), IN_TYPE, ((int)u + (m)-in.origin_column) * CHANNELS + c)

  float results[CHANNELS];
#if FALLOFF_STEPS == 0
  UNROLL for (int c = 0; c < CHANNELS; ++c) {
    results[c] = mixed(mixed(AT(0, 0), AT(1, 0), f), mixed(AT(0, 1), AT(1, 1), f), g);
  }
#else
  float total = 0;
  UNROLL for (int c = 0; c < CHANNELS; ++c) results[c] = 0;
  UNROLL for (int n = -1; n <= 2; ++n) {
    UNROLL for (int m = -1; m <= 2; ++m) {
      const float across = (float)m - f;
      const float down = (float)n - g;
      const float weight = falloff[(int)(fma(across, across, down * down) * FALLOFF_STEPS)];
      UNROLL for (int c = 0; c < CHANNELS; ++c) results[c] = fma(weight, AT(m, n), results[c]);
      total += weight;
    }
  }
  UNROLL for (int c = 0; c < CHANNELS; ++c) results[c] = DIVIDE(results[c], total);
#endif
  UNROLL for (int c = 0; c < CHANNELS; ++c)
      store1(ROW(out, y), OUT_TYPE, x * CHANNELS + c, results[c]);
}
