// What every kernel starts with: the rules of plan/samples.h, and pictures as arguments.

// Identical pixels on every device: no multiply is fused with an add unless the code says fma.
#pragma OPENCL FP_CONTRACT OFF

// Unrolling keeps a GPU's arrays in registers. On a CPU runtime it only lengthens the build.
#if ON_GPU
#define UNROLL _Pragma("unroll")
#define UNROLL_BY_4 _Pragma("unroll 4")
#else
#define UNROLL
#define UNROLL_BY_4
#endif

// Floats are divided, and their roots taken, only through these. See rounding.cl.
#if DRIVER_ROUNDS
#define DIVIDE(a, b) ((a) / (b))
#define DIVIDE4 DIVIDE
#define SQRT sqrt
#define SQRT4 sqrt
#else
#define DIVIDE rounded_quotient
#define DIVIDE4 rounded_quotients
#define SQRT rounded_root
#define SQRT4 rounded_roots
#endif

// The values of SampleType and plan::Edge.
enum { U8, U16, F32, BIT };
enum { CLAMP, MIRROR, REFLECT };

// A band: the rows [first_row, end_row) of a picture. Rows start on 16-byte boundaries and are
// padded to a multiple of 16 pixels, so a group of up to 16 samples or 4 pixels that starts inside
// a row may be read or written whole. Rows of packed bits are padded to 128.
typedef struct {
  int width, height, channels, pitch, first_row, end_row;
  int origin_row;     // the row at the start of the buffer
  int origin_column;  // likewise; 0 but for the input of a kernel that gathers
} Shape;

#define INPUT(name) global const uchar *restrict name##_data, const Shape name
#define OUTPUT(name) global uchar *restrict name##_data, const Shape name
#define ROW(name, y) (name##_data + (long)((y)-name.origin_row) * name.pitch)
#define SAMPLES(name) (name.width * name.channels)

#define SAMPLE_BYTES(type) ((type) == U8 ? 1 : (type) == U16 ? 2 : 4)
#define LEVELS_PER_U16 0x1.fe01fep-9f

// Where a sum starts, and what is then taken from it: in fixed point, plan::FixedPoint::kStart.
#define SUM_START(fixed) ((fixed) ? 0x1.8p17f : 0.0f)
#define SUM_END(fixed, sum) ((fixed) ? (sum)-SUM_START(fixed) : (sum))

void spread4(float* to, float4 v) {
  to[0] = v.s0, to[1] = v.s1, to[2] = v.s2, to[3] = v.s3;
}

float4 join4(const float* from) {
  return (float4)(from[0], from[1], from[2], from[3]);
}

float load1(global const uchar* row, int type, int i) {
  if (type == U8) return row[i];
  if (type == F32) return ((global const float*)row)[i];
  return ((global const ushort*)row)[i] * LEVELS_PER_U16;
}

// `i` is a multiple of 4.
float4 load4(global const uchar* row, int type, int i) {
  if (type == F32) return *(global const float4*)(row + 4 * i);
  if (type == U8) return convert_float4(as_uchar4(*(global const uint*)(row + i)));
  return convert_float4(*(global const ushort4*)(row + 2 * i)) * LEVELS_PER_U16;
}

// fmax gives 0 for NaN, and converting truncates.
#define TO_U8(convert, v) convert(fmin(fmax((v) + 0.5f, 0.0f), 255.0f))
#define TO_U16(convert, v) convert(fmin(fmax((v)*257.0f + 0.5f, 0.0f), 65535.0f))

void store1(global uchar* row, int type, int i, float levels) {
  if (type == U8) row[i] = TO_U8(convert_uchar, levels);
  if (type == U16) ((global ushort*)row)[i] = TO_U16(convert_ushort, levels);
  if (type == F32) ((global float*)row)[i] = levels;
}

uint pack4(float4 levels) {
  return as_uint(TO_U8(convert_uchar4, levels));
}

// `i` is a multiple of 4.
void store4(global uchar* row, int type, int i, float4 levels) {
  if (type == U8) *(global uint*)(row + i) = pack4(levels);
  if (type == U16) *(global ushort4*)(row + 2 * i) = TO_U16(convert_ushort4, levels);
  if (type == F32) *(global float4*)(row + 4 * i) = levels;
}

// `i` is a multiple of 16.
void store16(global uchar* row, int type, int i, const float4 levels[4]) {
  if (type == U8) {
    *(global uint4*)(row + i) =
        (uint4)(pack4(levels[0]), pack4(levels[1]), pack4(levels[2]), pack4(levels[3]));
  } else {
    UNROLL for (int k = 0; k < 4; ++k) store4(row, type, i + 4 * k, levels[k]);
  }
}

int edge_index(int position, int size, int edge) {
  if (position >= 0 && position < size) return position;
  if (edge == CLAMP || size == 1) return position < 0 ? 0 : size - 1;
  const int repeated = edge == MIRROR;
  const int period = 2 * (size - 1 + repeated);
  int phase = position % period;
  if (phase < 0) phase += period;
  return phase < size ? phase : period - repeated - phase;
}

// The samples that the four from `i` on stand for, in a row of `width` pixels.
int4 edge_samples(int i, int width, int channels, int edge) {
  int at[4];
  UNROLL for (int k = 0; k < 4; ++k) {
    const int channel = ((i + k) % channels + channels) % channels;
    at[k] = edge_index((i + k - channel) / channels, width, edge) * channels + channel;
  }
  return (int4)(at[0], at[1], at[2], at[3]);
}

float4 gather4(global const uchar* row, int type, int4 at) {
  return (float4)(load1(row, type, at.s0), load1(row, type, at.s1), load1(row, type, at.s2),
                  load1(row, type, at.s3));
}

// For a kernel that computes several rows at once. Rows that the band lacks feed only outputs past
// the end of the result's band, so any row may stand in for them.
int band_row(int position, const Shape band, int edge) {
  return clamp(edge_index(position, band.height, edge), band.first_row, band.end_row - 1);
}

// 32 packed pixels in memory, to and from a word with the leftmost in its highest bit.
uint swap_bytes(uint word) {
  return as_uint(as_uchar4(word).s3210);
}

// Of such a word that starts at `x`, the bits that lie inside a row of `width`; x < width.
uint used_bits(int x, int width) {
  return ~0u << max(x + 32 - width, 0);
}
