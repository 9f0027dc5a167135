#include "plan/graph.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/fail.h"
#include "plan/point_chain.h"
#include "plan/samples.h"

namespace pixwind::plan {
namespace {

NodePtr make_node(Node node) {
  for (const NodePtr& input : node.inputs) {
    node.chain_length = std::max(node.chain_length, input->chain_length + 1);
  }
  // Walking and freeing a graph recurse along its chains.
  if (node.chain_length > kLongestChain) {
    fail(ErrorCode::Limit, "the operations need more than {} passes", kLongestChain);
  }
  return std::make_shared<const Node>(std::move(node));
}

Node per_sample_node(const NodePtr& input, SampleType type, Value (*formula)(Value)) {
  PointBuilder builder;
  Pixel pixel = builder.pixel(0, input->layout.channels);
  std::transform(pixel.begin(), pixel.end(), pixel.begin(), formula);
  Layout layout = input->layout;
  layout.type = type;
  return {builder.finish(pixel), layout, {input}};
}

// NaN, whose bits differ between devices, becomes 0. Infinities become large numbers that leave
// sums room to stay finite.
Value made_finite(Value v) {
  constexpr double kLarge = 1e30;
  return if_less(v, kLarge, max(v, -kLarge), if_less(0, v, kLarge, 0));
}

NodePtr retyped(Primitive primitive, const NodePtr& input, int channels, SampleType type) {
  return make_node(
      {std::move(primitive), {input->layout.width, input->layout.height, channels, type}, {input}});
}

bool is_packed(const NodePtr& picture) {
  return picture->layout.type == SampleType::Bit;
}

NodePtr in_levels(const NodePtr& input) {
  if (is_packed(input)) return retyped(Unpack{}, input, 1, SampleType::U8);
  if (!input->unit_floats) return input;
  return make_node(
      per_sample_node(input, SampleType::F32, [](Value v) { return made_finite(v * kWhite); }));
}

NodePtr converted(const NodePtr& input, SampleType type) {
  if (input->layout.type == type) return input;
  return make_node(per_sample_node(input, type, [](Value v) { return v; }));
}

NodePtr arithmetic(Primitive primitive, const NodePtr& input, int width, int height) {
  return make_node({std::move(primitive),
                    {width, height, input->layout.channels, SampleType::F32},
                    {in_levels(input)}});
}

NodePtr along(Axis axis, int length, Primitive primitive, const NodePtr& input) {
  return arithmetic(std::move(primitive), input, axis == Axis::X ? length : input->layout.width,
                    axis == Axis::Y ? length : input->layout.height);
}

// The Logic that does a program's work on packed inputs, if it gives only black and white.
std::optional<Logic> as_logic(const Point& point) {
  if (reads_position(point)) return std::nullopt;
  Logic logic{0};
  std::vector<float> values;
  for (int bits = 0; bits < 4; ++bits) {
    evaluate_all(point, values, [&](const Instruction& sample) {
      return static_cast<float>(bits >> sample.input & 1) * kWhite;
    });
    const float result = values[point.results[0]];
    if (result != 0 && result != kWhite) return std::nullopt;
    logic.truth |= (result == kWhite ? 1 : 0) << bits;
  }
  return logic;
}

bool uses_fill(const Remap& remap) {
  const auto has_outside = [](const std::vector<int>& indices) {
    return std::find(indices.begin(), indices.end(), Remap::kOutside) != indices.end();
  };
  return has_outside(remap.columns) || has_outside(remap.rows);
}

bool holds_fill(const Layout& layout, const Remap& remap) {
  alignas(float) const std::array<std::byte, 16> stored = remap.fill_bytes(layout);
  for (int c = 0; c < layout.channels; ++c) {
    if (load_sample(stored.data(), layout.type, c) != remap.fill[c]) return false;
  }
  return true;
}

}  // namespace

NodePtr input(std::shared_ptr<Source> source, const Layout& layout) {
  return make_node({Input{std::move(source)}, layout, {}, layout.type == SampleType::F32});
}

NodePtr input(const Band& whole) {
  return input(std::make_shared<Source>(Source{.whole = whole}), whole.view.layout);
}

NodePtr point(std::vector<NodePtr> inputs,
              const std::function<Pixel(std::span<const Pixel>)>& formula) {
  PointBuilder builder;
  std::vector<Pixel> pixels;
  pixels.reserve(inputs.size());
  for (const NodePtr& input : inputs) {
    pixels.push_back(builder.pixel(static_cast<int>(pixels.size()), input->layout.channels));
  }
  const Pixel result = formula(pixels);
  Point program = builder.finish(result);
  if (inputs.size() > Point::kMostInputs) return point_chain(program, inputs);
  if (result.size() == 1 && inputs.size() <= 2 && std::ranges::all_of(inputs, is_packed)) {
    if (const auto logic = as_logic(program)) return make_node({*logic, inputs[0]->layout, inputs});
  }
  const Layout layout{inputs[0]->layout.width, inputs[0]->layout.height,
                      static_cast<int>(result.size()), SampleType::F32};
  std::ranges::transform(inputs, inputs.begin(), in_levels);
  return make_node({std::move(program), layout, std::move(inputs)});
}

NodePtr point(const NodePtr& input, const std::function<Pixel(const Pixel&)>& formula) {
  return point(std::vector{input}, [&](std::span<const Pixel> in) { return formula(in[0]); });
}

NodePtr generate(int width, int height, const std::function<Pixel(const Position&)>& formula) {
  // Every step has an input, and every plan a source. Here they give only the size.
  static constexpr std::uint8_t kUnread = 0;
  const NodePtr blank = remap(input(Band::borrow({&kUnread, {1, 1, 1}})),
                              {window_indices(1, width, 1), window_indices(1, height, 1)});
  return point(blank, [&](const Pixel& pixel) { return formula(position_of(pixel[0])); });
}

NodePtr filter(const NodePtr& input, Filter filter, int output_length) {
  const Axis axis = filter.axis;
  return along(axis, output_length, std::move(filter), input);
}

NodePtr resample(const NodePtr& input, Resample resample) {
  const Axis axis = resample.axis;
  const int length = static_cast<int>(resample.first.size());
  return along(axis, length, std::move(resample), input);
}

NodePtr convolve(const NodePtr& input, Convolve convolve, int width, int height) {
  return arithmetic(std::move(convolve), input, width, height);
}

NodePtr despeckle(const NodePtr& input, Despeckle despeckle) {
  if (has_whole_levels(input->layout.type) && despeckle.step == 1) {
    return retyped(despeckle, in_levels(input), input->layout.channels, SampleType::U8);
  }
  return arithmetic(despeckle, input, input->layout.width, input->layout.height);
}

NodePtr rotational_blur(const NodePtr& input, RotationalBlur blur, int width, int height) {
  const Layout& from = input->layout;
  NodePtr words;
  if (from.type == SampleType::U8 && from.channels > 1) {
    PointBuilder builder;
    Pixel padded = builder.pixel(0, from.channels);
    padded.resize(4);
    words =
        make_node({builder.finish(padded), {from.width, from.height, 4, SampleType::U8}, {input}});
  } else {
    words = levels_as(input, SampleType::F32);
  }
  if (padded_stride_bytes(words->layout) * from.height / 4 > std::numeric_limits<int>::max()) {
    fail(ErrorCode::Limit,
         "the picture takes more than the 8 GiB that a rotational blur can address");
  }
  return make_node({std::move(blur), {width, height, from.channels, SampleType::F32}, {words}});
}

NodePtr with_warp_margin(const NodePtr& input, const std::array<float, 4>& fill) {
  const auto padded = [](int size) {
    return window_indices(-Warp::kMargin, size + 2 * Warp::kMargin, size);
  };
  const Layout& from = input->layout;
  const SampleType type = has_whole_levels(from.type) ? SampleType::U8 : SampleType::F32;
  return remap(levels_as(input, type), {padded(from.width), padded(from.height), fill});
}

NodePtr warp(const NodePtr& padded, Warp warp, int width, int height) {
  warp.map[2] += Warp::kMargin;
  warp.map[5] += Warp::kMargin;
  return arithmetic(std::move(warp), padded, width, height);
}

NodePtr gather(const NodePtr& picture, Gather gather, const NodePtr& positions,
               const NodePtr& ellipses) {
  constexpr int kWordBytes = 4;
  NodePtr from =
      levels_as(picture, has_whole_levels(picture->layout.type) ? SampleType::U8 : SampleType::F32);
  if (from->layout.row_bytes() < kWordBytes) {
    Remap wider = identity_remap(from->layout);
    wider.columns.resize(kWordBytes, wider.columns.back());
    from = remap(from, std::move(wider));
  }
  std::vector inputs{from, levels_as(positions, SampleType::F32)};
  if (ellipses) inputs.push_back(levels_as(ellipses, SampleType::F32));
  const Layout layout{positions->layout.width, positions->layout.height, from->layout.channels,
                      SampleType::F32};
  return make_node({std::move(gather), layout, std::move(inputs)});
}

Gather cubic_gather(double b, double c) {
  // For each of the four taps, the coefficients of t³, t², t and 1.
  const double cubics[4][4] = {{-b / 6 - c, b / 2 + 2 * c, -b / 2 - c, b / 6},
                               {2 - 1.5 * b - c, -3 + 2 * b + c, 0, 1 - b / 3},
                               {-2 + 1.5 * b + c, 3 - 2.5 * b - 2 * c, b / 2 + c, b / 6},
                               {b / 6 + c, -c, 0, 0}};
  Gather gather{Gather::Kernel::Cubic};
  for (const auto& cubic : cubics) gather.weights.insert(gather.weights.end(), cubic, cubic + 4);
  return gather;
}

NodePtr rank(const NodePtr& input, Rank rank, int width, int height) {
  std::ranges::stable_sort(rank.taps, {}, &Rank::Tap::dy);
  const SampleType own = input->layout.type;
  SampleType type = own;
  if (!rank.takes_extreme()) {  // a lane must be able to count the taps
    type = has_whole_levels(own) && rank.taps.size() < 256 ? SampleType::U8 : SampleType::U16;
  }
  const NodePtr ranked = make_node(
      {std::move(rank), {width, height, input->layout.channels, type}, {levels_as(input, type)}});
  return own == SampleType::F32 ? ranked : levels_as(ranked, own);
}

NodePtr threshold(const NodePtr& input, const Threshold& threshold) {
  return retyped(threshold, levels_as(input, SampleType::U8), 1, SampleType::Bit);
}

NodePtr sauvola(const NodePtr& gray, Sauvola sauvola) {
  return retyped(std::move(sauvola), levels_as(gray, SampleType::U8), 1, SampleType::Bit);
}

NodePtr remap(const NodePtr& input, Remap remap) {
  if (is_packed(input)) {
    const bool stays_bilevel = !uses_fill(remap) || remap.fill[0] == 0 || remap.fill[0] == kWhite;
    const NodePtr bytes = plan::remap(in_levels(input), std::move(remap));
    return stays_bilevel ? levels_as(bytes, SampleType::Bit) : bytes;
  }
  NodePtr from = input;
  if (uses_fill(remap) && (input->unit_floats || !holds_fill(input->layout, remap))) {
    from = levels_as(input, SampleType::F32);
  }
  Layout layout = from->layout;
  layout.width = static_cast<int>(remap.columns.size());
  layout.height = static_cast<int>(remap.rows.size());
  return make_node({std::move(remap), layout, {from}, from->unit_floats});
}

std::vector<int> identity_indices(int count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<int> window_indices(std::int64_t first, std::int64_t count, int size) {
  std::vector<int> indices(count, Remap::kOutside);
  for (std::int64_t i = std::max<std::int64_t>(0, -first); i < count && first + i < size; ++i) {
    indices[i] = static_cast<int>(first + i);
  }
  return indices;
}

Remap identity_remap(const Layout& picture) {
  return {identity_indices(picture.width), identity_indices(picture.height)};
}

NodePtr levels_as(const NodePtr& input, SampleType type) {
  if (type != SampleType::Bit) return converted(in_levels(input), type);
  return is_packed(input) ? input : threshold(input, {.least = {128}});
}

NodePtr stored_as(const NodePtr& input, SampleType type) {
  if (type != SampleType::F32) return levels_as(input, type);
  if (input->unit_floats) return input;
  Node node =
      per_sample_node(in_levels(input), type, [](Value v) { return made_finite(v) / kWhite; });
  node.unit_floats = true;
  return make_node(std::move(node));
}

}  // namespace pixwind::plan
