#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/band.h"
#include "plan/point.h"

/// What back ends compute. A primitive says what its result is, to the bit, and nothing of how.
///
/// Samples are read and written by the rules of samples.h, so the types of a primitive's input and
/// output are U8, U16 or F32 at will, unless it says otherwise. Every Σ below starts at 0 and takes
/// its taps in the order listed, each by one fused multiply-add: sum = fma(weight, sample, sum).
namespace pixwind::plan {

enum class Axis { X, Y };

/// Which pixel a position outside the picture stands for.
enum class Edge {
  Clamp,    ///< … 0 0 | 0 1 2
  Mirror,   ///< … 1 0 | 0 1 2
  Reflect,  ///< … 2 1 | 0 1 2
};

inline int edge_index(int position, int size, Edge edge) {
  if (position >= 0 && position < size) return position;
  if (edge == Edge::Clamp || size == 1) return position < 0 ? 0 : size - 1;
  const int repeated = edge == Edge::Mirror ? 1 : 0;
  const int period = 2 * (size - 1 + repeated);
  const int phase = modulo(position, period);
  return phase < size ? phase : period - repeated - phase;
}

/// A picture from outside the segment.
struct Input {
  std::shared_ptr<Source> source;
};

/// Along `axis`: out[p] = Σ weights[i] · in[edge(p + offset + i · dilation)].
/// The output may differ from the input in length along that axis.
struct Filter {
  Axis axis = Axis::X;
  std::vector<float> weights;
  int offset = 0;
  int dilation = 1;
  Edge edge = Edge::Clamp;

  /// The positions that the outputs in `span` read, before the edge rule.
  Span reach(Span span) const {
    return {span.begin + offset,
            span.end + offset + (static_cast<int>(weights.size()) - 1) * dilation};
  }

  /// The hull of the pixels that those stand for, in an input of `length`.
  Span reads(Span span, int length) const;
};

/// A Σ *in fixed point* rounds each product to the nearest 1/64 level before adding it. Its weights
/// are 0 or odd multiples of 1/32768, between −1 and 1, whose magnitudes add up to less than 2; its
/// samples are multiples of 1/64, from 0 to below 256. So no product is a tie, every sum fits 16
/// bits, and a back end may take either of two ways to the same result: rounding multiplies of
/// 16-bit integers, or fused multiply-adds that start from kStart.
struct FixedPoint {
  static constexpr int kWeightOne = 32768;
  static constexpr int kLevelBits = 6;
  static constexpr int kLevelOne = 1 << kLevelBits;
  static constexpr float kStart = 0x1.8p17F;  ///< Around it, floats lie 1/64 apart.
};

/// From U8: one Filter along y and then one along x, both in fixed point. Each has no
/// dilation, and weights that are a mean: none is negative, and they add up to about 1.
struct Smooth {
  static constexpr int kMostTaps = 25;

  Filter down;
  Filter across;
};

/// Along `axis`: out[p] = Σ weights_of(p)[i] · in[first[p] + i]. Every output has a tap or more,
/// and all lie inside the input.
struct Resample {
  Axis axis = Axis::X;
  std::vector<int> first;
  std::vector<int> starts;  ///< Of each output's weights, and then the end of the last.
  std::vector<float> weights;
  bool in_fixed_point = false;  ///< Only along y, and from U8.

  /// The hull of the pixels that the outputs in `span` read.
  Span reads(Span span) const;

  int taps(int p) const { return starts[p + 1] - starts[p]; }
  std::span<const float> weights_of(int p) const {
    return std::span(weights).subspan(starts[p], taps(p));
  }
};

/// out[x, y] = Σ weight · in[edge(x + dx), edge(y + dy)], over one tap or more.
/// The output may differ from the input in size.
struct Convolve {
  struct Tap {
    int dx;
    int dy;
    float weight;
  };

  std::vector<Tap> taps;
  Edge edge = Edge::Clamp;

  /// The positions that the outputs in `rect` read, before the edge rule.
  Rect reach(const Rect& rect) const;
};

/// Copies pixels, so the output has the input's type: out[x, y] = in[columns[x], rows[y]], or
/// in[rows[y], columns[x]] if transposed. An index of kOutside gives `fill`, in levels.
struct Remap {
  static constexpr int kOutside = -1;

  std::vector<int> columns;
  std::vector<int> rows;
  std::array<float, 4> fill{};
  bool transposed = false;

  /// `fill` as one stored pixel.
  std::array<std::byte, 16> fill_bytes(const Layout& layout) const;
};

/// A quarter of Crimmins' speckle filter: its four hulls along the direction d = (dx, dy), where dx
/// and dy are −1, 0 or 1. Each of the eight kNudges in turn changes every sample v at once. With
/// s = sign · step, and `ahead` and `behind` the samples at ±way · d,
///
///     v becomes v + s  where  ahead reaches v + 2s,  and, if `checks_behind`, behind passes v
///
/// "Reaches" is ≥ and "passes" is > for a positive sign, and ≤ and < for a negative one. Everything
/// outside the picture is 0 throughout.
struct Despeckle {
  struct Nudge {
    int way;
    int sign;
    bool checks_behind;
  };
  static constexpr std::array<Nudge, 8> kNudges{{{1, 1, false},
                                                 {-1, 1, true},
                                                 {-1, 1, false},
                                                 {1, 1, true},
                                                 {-1, -1, false},
                                                 {1, -1, true},
                                                 {1, -1, false},
                                                 {-1, -1, true}}};

  /// How many steps along ±d a result depends on.
  static constexpr int kReach = 6;

  int dx = 0;
  int dy = 1;
  float step = 1;

  Rect reach(const Rect& rect) const;
};

/// The mean of the nearest pixels along an arc about the output's centre C = (size − 1) / 2.
/// With (u, v) = (x, y) − C and r = √fma(u, u, v · v), and n turns, it takes every k-th turn from
/// the first: k = 1 if r = 0, else clamp(trunc(radius / r), 1, n − 1). A turn reads the pixel
///
///     x′ = x + ⌊fma(u, cos_less_1, fma(−v, sin, ½))⌋,   y′ = y + ⌊fma(v, cos_less_1, fma(u, sin,
///     ½))⌋
///
/// Computing the small displacement, and not the position, keeps large pictures precise. A negative
/// x′ or y′ is raised by 1, as truncation does in ImageMagick. They are then moved by (left, top)
/// and clamped to the input. The samples are added in order, and divided by their number.
///
/// The input is F32, or U8 with four channels, so that a sample or a pixel is one 32-bit word.
/// The output has its first channels.
struct RotationalBlur {
  struct Turn {
    float cos_less_1;
    float sin;
  };

  std::vector<Turn> turns;  ///< 2 to 65536, so that sums of bytes are exact.
  float radius = 0;
  int left = 0;
  int top = 0;
};

/// Samples the input at (u, v) = (fma(map[0], x, fma(map[1], y, map[2])), likewise with map[3..5]),
/// each first clamped to [kLeast, most(side)]. With (i, j) = ⌊(u, v)⌋ and (f, g) the rest:
///
///   - Without a `falloff` it is bilinear. With mix(a, b, t) = fma(t, b − a, a), the result is
///     mix(mix(in[i, j], in[i + 1, j], f), mix(in[i, j + 1], in[i + 1, j + 1], f), g).
///   - With one, it is Σ w · in[i + m, j + n] divided by the sum of the w, for n and within it m
///   from
///     −1 to 2, where w = falloff[trunc(fma(m − f, m − f, (n − g) · (n − g)) · kFalloffSteps)].
///
/// The input is U8 or F32, with a margin of kMargin pixels that stands for all that lies beyond.
/// Neighbouring outputs lie at most a pixel apart in it.
struct Warp {
  static constexpr int kMargin = 6;
  static constexpr float kLeast = kMargin - 3;
  static constexpr float most(int side) { return static_cast<float>(side - kMargin + 1); }

  static constexpr int kFalloffSteps = 256;
  static constexpr int kFalloffSize = 8 * kFalloffSteps + 1;

  std::array<float, 6> map{1, 0, 0, 0, 1, 0};
  std::vector<float> falloff;
};

/// Samples its first input, the picture, at the positions (u, v) that its second input holds for
/// each output pixel. The centre of the pixel in[i, j] is at (i, j), and a pixel outside is the
/// nearest one. Every number of the later inputs is first clamped, NaN to the least: u and v to
/// ±kFarthest. With (i, j) = ⌊(u, v)⌋ and (f, g) the rest:
///
///   - Bilinear is as for Warp.
///   - Cubic is Σ w(n, g) · (Σ w(m, f) · in[i − 1 + m, j − 1 + n]), for n and m from 0 to 3, where
///     w(k, t) = fma(fma(fma(a, t, b), t, c), t, d), and a to d start at weights[4k].
///   - Elliptical is Heckbert's elliptical weighted average (EWA). A third input gives each pixel's
///     ellipse: half the width W of its middle row and half its height H, both from kLeastRadius to
///     kLargestRadius, and the shift S from one row's centre to the next, within ±kLargestRadius.
///     Its taps are in[x, y], for whole n and within it m from 0:
///
///         y = ⌊v − H⌋ + 1 + n,  n < 2H;    t = (y − v) · (1 / H);    c = fma(y − v, S, u)
///         x = ⌊c − W⌋ + 1 + m,  m < 2W;    s = (x − c) · (1 / W);    q = fma(s, s, t · t)
///
///     A tap counts only if q < 1, and has the weight weights[trunc(q · kFalloffSize)]. The result
///     is Σ weight · tap divided by the sum of the weights, or 0 if that is not positive.
///
/// The picture is U8 or F32, and its rows have four bytes or more. The other inputs are F32.
struct Gather {
  enum class Kernel { Bilinear, Cubic, Elliptical };

  static constexpr float kFarthest = 0x1p24F;  ///< Beyond it, floats skip pixels.
  static constexpr float kLeastRadius = 0.5F;
  static constexpr float kLargestRadius = 2048;
  static constexpr int kFalloffSize = 1024;  ///< ImageMagick's, whose steps show in results.

  Kernel kernel = Kernel::Bilinear;
  std::vector<float> weights;

  /// The Elliptical weights again, if they are kPieces cubics of equal length. A CPU evaluates
  /// those in registers, several times as fast as it looks a weight up. See set_pieces().
  static constexpr int kPieces = 16;
  static constexpr int kPieceLength = kFalloffSize / kPieces;
  using Pieces = std::array<std::array<float, kPieces>, 4>;
  std::shared_ptr<const Pieces> pieces;

  /// Sets both: weights[k · kPieceLength + t] is the cubic in t whose coefficients, from the
  /// highest, are given[0][k] to given[3][k], by fused multiply-adds as for Cubic.
  void set_pieces(const Pieces& given);

  /// For weighing work alone: about how many taps an Elliptical one visits for each pixel.
  float typical_taps = 16;
};

/// out[x, y] is the element `index`, from 0, of the sorted samples in[x + dx, y + dy] of each
/// channel. The output has the input's type, and may differ from it in size.
///
/// Bit and F32 pictures take only the least or the greatest element, which for floats is found by
/// Op::Min or Op::Max of the result so far and each tap in turn.
struct Rank {
  struct Tap {
    int dx;
    int dy;
  };

  std::vector<Tap> taps;  ///< One or more, sorted by dy; for a middle element, 65535 at most.
  int index = 0;

  /// For Bit, the pixel at every position outside. Other types take the nearest one.
  bool white_outside = true;

  bool takes_least() const { return index == 0; }
  bool takes_extreme() const { return index == 0 || index + 1 == std::ssize(taps); }
  Rect reach(const Rect& rect) const;
};

/// From U8 to Bit: white where every channel c lies in [least[c], most[c]].
struct Threshold {
  std::array<std::uint8_t, 4> least{};
  std::array<std::uint8_t, 4> most{255, 255, 255, 255};
};

/// From gray U8 to Bit, by the square window of 2 · radius + 1 around each pixel, under
/// Edge::Mirror. With n its pixels, S and Q the sums of their values and squares, and
/// m = trunc(float(S) · float(1 / n)), a pixel of value v is white where Q < limits[256 · m + v].
struct Sauvola {
  static constexpr int kLargestRadius = 511;

  int radius = 2;
  std::shared_ptr<const std::vector<std::uint64_t>> limits;

  int side() const { return 2 * radius + 1; }
  float inverse_area() const { return static_cast<float>(1.0 / (side() * side())); }

  /// Whether Q is below 2³² − 1, so that sums and clamped limits of 32 bits serve.
  bool is_narrow() const { return side() <= 257; }
  std::vector<std::uint32_t> narrow_limits() const;

  Rect reach(const Rect& rect) const;
};

/// From Bit to U8: 0 or 255.
struct Unpack {};

/// From one or two Bit pictures a and b to Bit: bit a + 2b of `truth`. With one input, b is a.
struct Logic {
  static constexpr int kCopy = 0b1010;

  int truth = kCopy;
};

using Primitive =
    std::variant<Input, Point, Filter, Smooth, Resample, Convolve, Remap, Despeckle, RotationalBlur,
                 Warp, Gather, Rank, Threshold, Sauvola, Unpack, Logic>;

/// The pixels of the input number `which` that the non-empty rectangle `output` reads; never empty.
Rect input_region(const Primitive& primitive, const Rect& output, const Layout& input,
                  int which = 0);

/// Whether later output rows go back to earlier rows of the first input, which must so be held
/// whole.
bool needs_random_access(const Primitive& primitive);

/// Whether a row of its output reads from all over its first input: a RotationalBlur, a Warp, a
/// Gather or a transposing Remap.
bool gathers(const Primitive& primitive);

/// For those, the pixels that a rectangle of an `output` picture reads. But for a Gather, it is
/// tighter than input_region(), and takes longer to find.
Rect gathered_region(const Primitive& primitive, const Rect& rect, const Layout& output,
                     const Layout& input);

/// A rough count of the operations for one output sample, for weighing work against work.
double cost_per_sample(const Primitive& primitive);

/// For --explain: "filter y, 13 taps".
std::string describe(const Primitive& primitive);

}  // namespace pixwind::plan
