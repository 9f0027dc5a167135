// The table of cases on which every back end must give the reference's bytes.

#include <algorithm>

#include "backends/harness.h"

namespace pixwind::testing {
namespace {

using plan::Axis;
using plan::Edge;
using plan::NodePtr;
using plan::Pixel;

constexpr const char* kOptionCases[] = {
    "",
    "-depth 3",
    "-resize 50%x60%",
    "-resize 9x7!",
    "-resize 230%",
    "-filter Sinc -resize 61x17!",
    "-filter Box -resize 23x50!",
    "-filter Point -resize 19x33!",
    "-channel RB -resize 40x12!",
    "-thumbnail 5x4",
    "-sample 31x9!",
    "-scale 29x23!",
    "-extent 152x24 -scale 50%",
    "-extent 304x32 -scale 25%x12.5% -flop",
    "-extent 333x9 -flop -sample 41%x100%",
    "-blur 0x2",
    "-blur 0x3",
    "-blur 0x8",
    "-blur 0x14",
    "-channel G -blur 0x2",
    "-bias 10% -blur 0x2",
    "-virtual-pixel Mirror -blur 0x2",
    "-virtual-pixel Mirror -blur 0x14",
    "-virtual-pixel Tile -blur 0x2",
    "-virtual-pixel Gray -blur 0x2",
    "-virtual-pixel Transparent -blur 0x2",
    "-sharpen 0x1",
    "-unsharp 0x1",
    "-unsharp 0x1+0.8+0",
    "-filter Lanczos -resize '330x21>'",
    "-virtual-pixel Tile -unsharp 0x1",
    "-resize 60x50! -unsharp 0x1 -resize 17x19!",
    "-convolve 1,2,1,2,4,2,1,2,1",
    "-morphology Correlate '4x2+3+0: 1,2,3,-1 2,4,6,-2'",
    "-morphology Convolve '3x2+0+1: 0.1,0.2,0.1 0.3,0.2,0.1'",
    "-virtual-pixel Mirror -convolve Disk:3",
    "-virtual-pixel White -morphology Convolve:2 '3: 0,-1,0 -1,5,-1 0,-1,0'",
    "-convolve Ring:4,5",
    "-virtual-pixel HorizontalTileEdge -convolve Plus",
    "-virtual-pixel Mirror -morphology Convolve Blur:150x90",
    "-function Arcsin 0.8,0.4 -sigmoidal-contrast 5 -gamma 1.8",
    "-channel R -negate -channel G -gamma 2",
    "-channel B -function Sinusoid 3,-90",
    "-colorspace RGB -modulate 110,140,90 -contrast",
    "-seed 1 +noise Gaussian",
    "-equalize",
    "-channel RGBA -normalize",
    "-blur 0x2 -auto-level",
    "-despeckle",
    "-wavelet-denoise 10%",
    "-local-contrast 90x40",
    "-motion-blur 0x3+35",
    "-rotational-blur 15",
    "-virtual-pixel Gray -rotational-blur 5",
    "-rotate 33",
    "-rotate 90 -crop 50%x50%+1+1",
    "-background none -rotate -100",
    "-morphology Close Rectangle:31x7",
    "-virtual-pixel Mirror -morphology Edge Diamond:2",
    "-median 3x3",
    "-median 5",
    "-median 4x2",
    "-extent 270x5 -median 3x3 -morphology Dilate Square:2",
    "-extent 210x11 -statistic Median 9x7",
    "-statistic Median 20x13",
    "-lat 9x5-3%",
    "-otsu",
    "-sauvola 15x0.2",
    "-sauvola 301x0.2",
    "-otsu -brick Dilate 3x2 -brick Erode 29x1",
    "-otsu -brick Erode 2x2 -brick CloseSafe 45x12 -negate -blur 0x1",
    "-otsu -morphology Open Plus:1 -crop +3+1 -flop",
    "-otsu -density 70 -find-lines hollow",
    "-fx '(p[-1,0] + p{w-i*0.9,j}.g) * (i > j ? 0.5 : 0.3)'",
};

Case primitive_case(const char* name, const std::function<NodePtr(const NodePtr&)>& lower) {
  return {name, [lower](ops::Job& job) { job.picture(0).node = lower(job.picture(0).node); }};
}

std::vector<int> reversed_indices(int count) {
  std::vector<int> indices = plan::identity_indices(count);
  std::reverse(indices.begin(), indices.end());
  return indices;
}

NodePtr dilated(const NodePtr& in) {
  const std::vector<float> weights{0.25F, 0.5F, 0.3F};
  const NodePtr down = filter(in, {Axis::Y, weights, -4, 4, Edge::Reflect}, in->layout.height + 2);
  return filter(down, {Axis::X, weights, -3, 3, Edge::Reflect}, in->layout.width + 5);
}

NodePtr far_taps(const NodePtr& in) {
  return convolve(in, {{{-40, 3, 0.5F}, {0, 0, 0.25F}, {7, -19, 0.25F}}, Edge::Reflect},
                  in->layout.width, in->layout.height);
}

NodePtr flipped_after_work(const NodePtr& in) {
  const NodePtr wider = filter(in, {Axis::X, {0.5F, 0.5F}}, in->layout.width + 1);
  return remap(wider, {reversed_indices(wider->layout.width), reversed_indices(in->layout.height)});
}

NodePtr transposed_with_fill(const NodePtr& in) {
  plan::Remap turn{reversed_indices(in->layout.height),
                   plan::identity_indices(in->layout.width),
                   {10, 20, 30, 40},
                   true};
  turn.columns.insert(turn.columns.begin(), 2, plan::Remap::kOutside);
  turn.rows.insert(turn.rows.end(), 11, plan::Remap::kOutside);
  return remap(in, turn);
}

NodePtr bilinear_warp(const NodePtr& in) {
  return warp(with_warp_margin(in, {9, 99, 199, 255}), {{0.96F, 0.28F, -7.3F, -0.28F, 0.96F, 2.6F}},
              in->layout.width + 9, in->layout.height + 3);
}

// The positions go past every edge, and in a few places are infinite or NaN.
NodePtr gathered(const NodePtr& in, const plan::Gather& how) {
  const int width = in->layout.width + 9;
  const int height = in->layout.height + 3;
  const NodePtr positions = plan::generate(width, height, [](const plan::Position& at) {
    const plan::Value wild = (at.y - 1) / (at.x - 3) * 0.1;
    return Pixel{fma(at.x, 0.97, at.y * 0.11 - 4.3), fma(at.y, 1.04, at.x * 0.004 - 2.2) + wild};
  });
  if (how.kernel != plan::Gather::Kernel::Elliptical) return gather(in, how, positions);
  return gather(in, how, positions, plan::generate(width, height, [](const plan::Position& at) {
                  const plan::Value noise = random(1, at.x);
                  return Pixel{noise * 3, random(2, at.x) * 2.5, (at.y - 2) / (at.x - 5)};
                }));
}

// Pictures of an odd width get their weights as cubic pieces.
NodePtr elliptical_gather(const NodePtr& in) {
  plan::Gather how{plan::Gather::Kernel::Elliptical};
  for (int i = 0; i < plan::Gather::kFalloffSize; ++i) {
    how.weights.push_back(1 - static_cast<float>(i) / 900);
  }
  if (in->layout.width % 2 == 0) return gathered(in, how);
  plan::Gather::Pieces pieces{};
  for (int k = 0; k < plan::Gather::kPieces; ++k) {
    const auto place = static_cast<float>(k);
    pieces[0][k] = 1e-8F * place;
    pieces[1][k] = 1e-6F * (8 - place);
    pieces[2][k] = -1e-3F + 1e-5F * place;
    pieces[3][k] = 1 - place / 14;
  }
  how.set_pieces(pieces);
  return gathered(in, how);
}

// Taps that lie wholly beside the picture for some outputs, with black outside.
NodePtr far_bits(const NodePtr& in) {
  const NodePtr bits = threshold(in, {{30, 0, 10}, {250, 240, 255, 255}});
  const NodePtr moved = rank(bits, {{{-37, 2}, {-16, 2}, {70, -5}}, 2, false},
                             in->layout.width + 50, in->layout.height + 1);
  return rank(moved, {{{43, 0}}}, in->layout.width, in->layout.height);
}

// Every instruction, with infinities and NaN passing through the comparisons.
NodePtr every_instruction(const NodePtr& in) {
  const auto table = std::make_shared<const std::vector<float>>(std::vector{3.0F, 9.5F, 40.0F});
  return point(in, [&](const Pixel& p) {
    const plan::Value a = p.front();
    const plan::Value b = p.back();
    const plan::Value ratio = (a - b) / floor(b * 0.01);
    return Pixel{
        min(ratio, 200) + max(3, a), if_less(ratio, a, fma(a, 0.3, b), abs(0.5 - b)), 77,
        lookup(table, ratio) + power2(ratio) * 1e-36 + exponent(b) + sqrt(a) * random(5, a)};
  });
}

// More values wait for their second use than any processor has registers.
NodePtr crowded_registers(const NodePtr& in) {
  return point(in, [](const Pixel& p) {
    std::vector<plan::Value> waiting{p.front()};
    for (int i = 0; i < 40; ++i)
      waiting.push_back(fma(waiting.back(), 0.9 - i * 0.01, p[i % p.size()]));
    plan::Value mixed = p.back();
    for (int i = 0; i < 40; ++i) {
      const plan::Value early = waiting[i * 7 % 41];
      mixed = if_less(early, waiting[40 - i], fma(early, 0.03, mixed), mixed - waiting[i] * 0.02);
    }
    return Pixel{mixed, waiting[17] * 0.2, p.front()};
  });
}

// An infinite sample must reach only the outputs that have it as a tap.
NodePtr resampled_infinities(const NodePtr& in) {
  const NodePtr spiky = point(in, [](Pixel p) {
    for (plan::Value& level : p) level = level / floor(level * 0.05);
    return p;
  });
  plan::Resample pairs{.axis = Axis::Y, .starts = {0}};
  for (int y = 0; y < in->layout.height; y += 2) {
    pairs.first.push_back(y);
    pairs.weights.insert(pairs.weights.end(), std::min(2, in->layout.height - y), 0.5F);
    pairs.starts.push_back(static_cast<int>(pairs.weights.size()));
  }
  return resample(spiky, pairs);
}

}  // namespace

const std::vector<Case>& all_cases() {
  static const std::vector<Case> cases = [] {
    std::vector<Case> list{
        primitive_case("dilated filters", dilated),
        primitive_case("far taps", far_taps),
        primitive_case("flipped after work", flipped_after_work),
        primitive_case("transposed with fill", transposed_with_fill),
        primitive_case("every instruction", every_instruction),
        primitive_case("crowded registers", crowded_registers),
        primitive_case("resampled infinities", resampled_infinities),
        primitive_case("bilinear warp", bilinear_warp),
        primitive_case("far bits", far_bits),
        primitive_case("bilinear gather", [](const NodePtr& in) { return gathered(in, {}); }),
        primitive_case("cubic gather",
                       [](const NodePtr& in) { return gathered(in, plan::cubic_gather()); }),
        primitive_case("elliptical gather", elliptical_gather),
    };
    for (const char* options : kOptionCases) list.push_back(options_case(options));
    return list;
  }();
  return cases;
}

}  // namespace pixwind::testing
