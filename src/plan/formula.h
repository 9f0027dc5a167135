#pragma once

#include <initializer_list>
#include <map>
#include <span>
#include <vector>

#include "plan/point.h"

/// Writing point programs as ordinary expressions: `fma(gain, v - blurred, v)`.
namespace pixwind::plan {

class PointBuilder;
struct Position;

/// A number that a point program will compute, or a constant. Arithmetic on constants alone is
/// done at once, with the same float32 rules.
class Value {
 public:
  Value(double constant = 0) : constant_(static_cast<float>(constant)) {}

  bool is(float constant) const { return builder_ == nullptr && constant_ == constant; }
  /// Its value, if that is known before the program runs.
  std::optional<float> constant() const {
    return builder_ == nullptr ? std::optional(constant_) : std::nullopt;
  }
  bool same_as(const Value& other) const;

  /// `instruction` applied to `operands`; its own operand numbers are ignored.
  static Value apply(Instruction instruction, std::span<const Value> operands);

 private:
  friend class PointBuilder;
  friend Value random(std::uint32_t key, Value sample);
  friend Position position_of(Value sample);
  Value(PointBuilder* builder, int number) : builder_(builder), number_(number) {}

  PointBuilder* builder_ = nullptr;
  int number_ = kNoOperand;
  float constant_ = 0;
};

/// One value for each channel.
using Pixel = std::vector<Value>;

/// A place in a picture, in pixels from the centre of its top left pixel.
struct Position {
  Value x;
  Value y;
};

Value operator+(Value a, Value b);
Value operator-(Value a, Value b);
Value operator*(Value a, Value b);
Value operator/(Value a, Value b);
Value fma(Value a, Value b, Value c);
Value min(Value a, Value b);
Value max(Value a, Value b);
Value abs(Value a);
Value floor(Value a);
Value sqrt(Value a);
Value exponent(Value a);
Value power2(Value a);
Value lookup(std::shared_ptr<const std::vector<float>> table, Value index);

/// A number in [0, 1) for each pixel, independent between keys. `sample` is any input sample of
/// the program; its value plays no part.
Value random(std::uint32_t key, Value sample);

/// Where the pixel of `sample` is. As for random(), any input sample serves.
Position position_of(Value sample);

/// a < b ? then : otherwise
Value if_less(Value a, Value b, Value then, Value otherwise);

/// NaN gives `least`.
Value clamp(Value a, Value least, Value most);

/// Collects the instructions behind Values, computing each distinct one once. Values are valid
/// while their builder lives.
class PointBuilder {
 public:
  PointBuilder() = default;
  PointBuilder(const PointBuilder&) = delete;
  PointBuilder& operator=(const PointBuilder&) = delete;

  Value sample(int input, int channel);
  Pixel pixel(int input, int channels);
  Value random(std::uint32_t key);
  Position position();

  /// How many instructions it holds, whether or not the results will need them.
  int size() const { return static_cast<int>(code_.size()); }

  /// One instruction of another program, whose earlier instructions gave `values`.
  Value replay(const Instruction& instruction, std::span<const Value> values,
               std::span<const Pixel> inputs);

  /// The results of another program, run on `inputs`.
  Pixel call(const Point& point, std::span<const Pixel> inputs);

  /// The program for `results`, without the instructions that they do not need.
  Point finish(const Pixel& results);

 private:
  friend class Value;
  int add(const Instruction& instruction);
  int number_of(const Value& value);

  std::vector<Instruction> code_;
  std::map<std::array<std::intptr_t, 10>, int> numbers_;
};

}  // namespace pixwind::plan
