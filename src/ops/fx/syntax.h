#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The language of `-fx` and `%[fx:]`, as a tree.
namespace pixwind::ops::fx {

struct Function;

/// What an expression can ask of a pixel. The first four number the channels of an evaluation too.
enum class Component { Red, Green, Blue, Alpha, Hue, Saturation, Lightness, Intensity };

struct Node {
  enum class Kind {
    Number,     ///< `numbers[0]`
    Colour,     ///< `numbers` holds red, green, blue and alpha.
    Column,     ///< i
    Row,        ///< j
    Random,     ///< rand()
    Escape,     ///< %[name]
    Variable,   ///< The one numbered `variable`. Until it is assigned, it is the -define `name`.
    Assign,     ///< Gives `variable` the value of its child.
    Call,       ///< `function` of the children. Operators are functions too.
    Sequence,   ///< The children in turn; the value is the last one's.
    If,         ///< The children are the condition and the two branches.
    While,      ///< The children are the condition and the body.
    Channel,    ///< The child for the channel that is being computed.
    Own,        ///< A `component` of the pixel (i, j), in the picture that child 0 numbers.
    Relative,   ///< The same, of the pixel that lies children 1 and 2 away.
    Absolute,   ///< The same, of the pixel at children 1 and 2.
    Attribute,  ///< `name`, such as w or mean, of the picture that child 0 numbers.
    Current,    ///< The number of the picture that is being described.
  };

  Kind kind = Kind::Number;
  std::vector<Node> children;
  std::vector<double> numbers;
  std::string name;
  const Function* function = nullptr;
  int variable = 0;
  std::optional<Component> component;  ///< If not given, the channel that is being computed.
  int height = 1;                      ///< Of the tree below it.
};

struct Tree {
  /// These keep parsing and evaluating quick, and their recursion within a thread's stack.
  static constexpr std::size_t kMostBytes = 65'536;
  static constexpr int kDeepestNesting = 100;
  static constexpr int kGreatestHeight = 600;
  static constexpr std::size_t kMostVariables = 256;

  Node root;
  std::vector<std::string> variables;
  bool uses_statistics = false;
};

/// Throws ErrorCode::Usage with the place of the fault, or ErrorCode::Limit.
Tree parse(std::string_view text);

}  // namespace pixwind::ops::fx
