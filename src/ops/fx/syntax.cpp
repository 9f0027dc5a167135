#include "ops/fx/syntax.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/fail.h"
#include "base/text.h"
#include "ops/arguments/colour_spec.h"
#include "ops/fx/functions.h"
#include "ops/fx/operands.h"

namespace pixwind::ops::fx {
namespace {

using NodeKind = Node::Kind;

// From the loosest to the tightest. Where one begins another, the longer comes first.
constexpr std::pair<std::string_view, int> kOperators[] = {
    {"||", 1}, {"&&", 2}, {"|", 3},  {"&", 4},  {"==", 5}, {"!=", 5},
    {"<<", 7}, {">>", 7}, {"<=", 6}, {">=", 6}, {"<", 6},  {">", 6},
    {"+", 8},  {"-", 8},  {"*", 9},  {"/", 9},  {"%", 9},  {"^", 11}};
constexpr int kSignPrecedence = 10;
constexpr int kNotPrecedence = 12;

constexpr std::pair<std::string_view, double> kConstants[] = {
    {"e", std::numbers::e},  {"epsilon", kEpsilon},         {"maxrgb", 65535},
    {"opaque", 1},           {"phi", std::numbers::phi},    {"pi", std::numbers::pi},
    {"quantumrange", 65535}, {"quantumscale", 1.0 / 65535}, {"transparent", 0}};

constexpr std::pair<std::string_view, Component> kComponents[] = {
    {"r", Component::Red},
    {"c", Component::Red},
    {"g", Component::Green},
    {"m", Component::Green},
    {"b", Component::Blue},
    {"y", Component::Blue},
    {"a", Component::Alpha},
    {"o", Component::Alpha},
    {"hue", Component::Hue},
    {"saturation", Component::Saturation},
    {"lightness", Component::Lightness},
    {"intensity", Component::Intensity},
    {"luma", Component::Intensity},
    {"luminance", Component::Intensity}};

template <class Table>
auto value_named(const Table& table, std::string_view name) {
  std::optional<decltype(table[0].second)> value;
  for (const auto& entry : table) {
    if (entry.first == name) value = entry.second;
  }
  return value;
}

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

Node number_node(double value) {
  return {.numbers = {value}};
}

Node colour_node(std::string_view text) {
  const Colour c = parse_colour(text);
  return {.kind = NodeKind::Colour,
          .numbers = {c.red / 255, c.green / 255, c.blue / 255, c.alpha / 255}};
}

void adopt(Node& parent, Node child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > Tree::kGreatestHeight) {
    fail(ErrorCode::Limit, "the expression chains more than {} operations", Tree::kGreatestHeight);
  }
  parent.children.push_back(std::move(child));
}

template <class... Children>
Node node_of(NodeKind kind, Children... children) {
  Node node{kind};
  (adopt(node, std::move(children)), ...);
  return node;
}

template <class... Arguments>
Node call_node(std::string_view name, Arguments... arguments) {
  Node node = node_of(NodeKind::Call, std::move(arguments)...);
  node.function = find_function(name);
  return node;
}

/// A recursive descent through the text. Each function takes what it names off the front.
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  Tree run() {
    tree_.root = statements();
    if (next() != 0 || !rest_.empty()) reject("an operator");
    return std::move(tree_);
  }

 private:
  [[noreturn]] void reject(std::string_view expected) const {
    fail_usage("expected {} at {}", expected, rest_.empty() ? "the end" : quoted_text(rest_));
  }

  // The next character that is not blank, or 0 at the end.
  char next() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.empty() ? '\0' : rest_[0];
  }

  bool take(std::string_view symbol) {
    if (next() == 0 || !rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) reject(quoted_text(symbol));
  }

  std::string_view take_front(std::size_t length) {
    const std::string_view front = rest_.substr(0, length);
    rest_.remove_prefix(front.size());
    return front;
  }

  // In lower case, and empty if none comes next.
  std::string word() {
    if (!is_letter(next())) return {};
    const auto belongs = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    return to_lower(take_front(std::ranges::find_if_not(rest_, belongs) - rest_.begin()));
  }

  // What `parse` gives, one level of nesting further in.
  template <class Parse>
  Node nested(const Parse& parse) {
    if (++depth_ > Tree::kDeepestNesting) {
      fail(ErrorCode::Limit, "the expression nests more than {} deep", Tree::kDeepestNesting);
    }
    Node node = parse();
    --depth_;
    return node;
  }

  Node statements() {
    Node list{NodeKind::Sequence};
    do {
      const bool ends = next() == 0 || next() == ')' || next() == ',';
      if (ends && !list.children.empty()) break;
      adopt(list, expression());
    } while (take(";"));
    return list.children.size() == 1 ? std::move(list.children[0]) : std::move(list);
  }

  Node expression() {
    Node condition = operations(0);
    if (!take("?")) return condition;
    Node then = nested([&] { return expression(); });
    expect(":");
    return node_of(NodeKind::If, std::move(condition), std::move(then),
                   nested([&] { return expression(); }));
  }

  // An operand, with the operators after it that bind tighter than `looser`.
  Node operations(int looser) {
    Node left = nested([&] { return operand(); });
    while (next() != 0) {
      const auto* found = std::ranges::find_if(
          kOperators, [&](const auto& entry) { return rest_.starts_with(entry.first); });
      if (found == std::end(kOperators) || found->second <= looser) break;
      take(found->first);
      left = call_node(found->first, std::move(left), operations(found->second));
    }
    return left;
  }

  Node operand() {
    if (take("-")) return call_node("*", number_node(-1), operations(kSignPrecedence));
    if (take("+")) return operations(kSignPrecedence);
    if (take("!")) return call_node("!", operations(kNotPrecedence));
    if (take("~")) return call_node("~", operations(kNotPrecedence));
    if (take("(")) {
      Node inner = statements();
      expect(")");
      return inner;
    }
    if (next() == '#')
      return colour_node(take_front(rest_.find_first_not_of("0123456789abcdefABCDEF", 1)));
    if (next() == '%') return escape();
    if (is_digit(next()) || next() == '.') return number();
    const std::string name = word();
    if (name.empty()) reject("a number, a name or a parenthesis");
    return named(name);
  }

  Node escape() {
    tree_.uses_statistics = true;  // as %[mean] does
    if (!rest_.starts_with("%["))
      return {.kind = NodeKind::Escape, .name = std::string(take_front(2))};
    const std::size_t end = rest_.find(']');
    if (end == std::string_view::npos || rest_.find("%[", 1) < end) reject("a plain %[property]");
    return {.kind = NodeKind::Escape, .name = std::string(take_front(end + 1))};
  }

  // It may have a prefix of the SI: 2k is 2000, and 2Ki is 2048.
  Node number() {
    constexpr std::pair<std::string_view, int> kPrefixes[] = {
        {"p", -12}, {"n", -9}, {"u", -6}, {"m", -3}, {"c", -2}, {"h", 2},
        {"k", 3},   {"K", 3},  {"M", 6},  {"G", 9},  {"T", 12}, {"P", 15}};
    const std::optional<double> value = take_number(rest_);
    if (!value) reject("a number");
    const std::optional<int> power = value_named(kPrefixes, rest_.substr(0, 1));
    if (!power) return number_node(*value);
    const bool is_binary = *power >= 3 && rest_.substr(1).starts_with('i');
    take_front(is_binary ? 2 : 1);
    return number_node(*value * (is_binary ? std::pow(1024, *power / 3) : std::pow(10, *power)));
  }

  Node named(const std::string& name) {
    if (const auto constant = value_named(kConstants, name)) return number_node(*constant);
    if (name == "i" || name == "j") return {name == "i" ? NodeKind::Column : NodeKind::Row};
    if (name == "t") return {NodeKind::Current};
    if (name == "u" || name == "v" || name == "s") return picture(name);
    if (name == "p" || value_named(kComponents, name) || is_attribute(name)) {
      return member({NodeKind::Current}, name);
    }
    if (next() == '(') return call(name);
    if (name == "rand") return {NodeKind::Random};
    return variable(name);
  }

  Node picture(const std::string& name) {
    Node index = name == "s" ? Node{NodeKind::Current} : number_node(name == "v" ? 1 : 0);
    if (name == "u" && take("[")) {
      index = statements();
      expect("]");
    }
    if (take(".")) return member(std::move(index), word());
    return node_of(NodeKind::Own, std::move(index));
  }

  // What follows a picture and its dot, from `name` on.
  Node member(Node index, const std::string& name) {
    Node node = node_of(NodeKind::Own, std::move(index));
    node.component = value_named(kComponents, name);
    if (node.component) return node;
    if (name != "p") {
      node.kind = NodeKind::Attribute;
      node.name = name;
      if (!is_statistic(name) && take(".")) node.name += "." + word();
      if (!is_attribute(node.name) || is_attribute_group(node.name)) {
        fail_usage("a picture has no {}", quoted_text(node.name));
      }
      tree_.uses_statistics = tree_.uses_statistics || is_statistic(name);
    } else if (const bool is_relative = take("["); is_relative || take("{")) {
      node.kind = is_relative ? NodeKind::Relative : NodeKind::Absolute;
      adopt(node, statements());
      expect(",");
      adopt(node, statements());
      expect(is_relative ? "]" : "}");
    }
    if (take(".")) {
      node.component = value_named(kComponents, word());
      if (!node.component) reject("a channel such as r, a or intensity before what is");
    }
    return node;
  }

  Node call(const std::string& name) {
    const Function* function = find_function(name);
    constexpr std::pair<std::string_view, int> kForms[] = {
        {"if", 3}, {"while", 2}, {"do", 2}, {"for", 3}, {"rand", 0}, {"channel", 5}};
    const std::optional<int> wanted =
        function != nullptr ? function->arguments : value_named(kForms, name);
    if (!wanted) return colour_function(name);

    Node node{.kind = NodeKind::Call, .function = function};
    expect("(");
    if (next() != ')') {
      do adopt(node, statements());
      while (take(","));
    }
    expect(")");
    std::vector<Node>& given = node.children;
    if (name == "channel" ? std::ssize(given) > *wanted : std::ssize(given) != *wanted) {
      fail_usage("{}() takes {} argument{}, not {}", name, *wanted, *wanted == 1 ? "" : "s",
                 given.size());
    }
    if (name == "for") {
      return node_of(NodeKind::Sequence, std::move(given[0]),
                     node_of(NodeKind::While, std::move(given[1]), std::move(given[2])));
    }
    if (name == "do") {  // the body becomes the start of the condition
      Node condition = node_of(NodeKind::Sequence, std::move(given[0]), std::move(given[1]));
      return node_of(NodeKind::While, std::move(condition), number_node(0));
    }
    if (function == nullptr) {
      node.kind = name == "if"      ? NodeKind::If
                  : name == "while" ? NodeKind::While
                  : name == "rand"  ? NodeKind::Random
                                    : NodeKind::Channel;
    }
    return node;
  }

  Node colour_function(const std::string& name) {
    constexpr std::string_view kModels =
        " rgb rgba srgb srgba gray graya hsl hsla hsb hsba hsv cmyk ";
    if (kModels.find(" " + name + " ") == std::string_view::npos) {
      const std::vector<std::string_view> names = function_names();
      const std::optional<std::string_view> nearest = nearest_word(name, names);
      fail_usage("unknown function {}{}", quoted_text(name),
                 nearest ? fmt::format("; did you mean {}?", *nearest) : "");
    }
    const std::size_t end = rest_.find(')');
    if (end == std::string_view::npos) reject("a colour");
    return colour_node(name + std::string(take_front(end + 1)));
  }

  Node variable(const std::string& name) {
    std::vector<std::string>& names = tree_.variables;
    const auto place = std::ranges::find(names, name) - names.begin();
    if (place == std::ssize(names)) names.push_back(name);
    if (names.size() > Tree::kMostVariables) {
      fail(ErrorCode::Limit, "the expression has more than {} names", Tree::kMostVariables);
    }
    Node read{.kind = NodeKind::Variable, .name = name, .variable = static_cast<int>(place)};
    const auto assigning = [&](Node value) {
      Node assign = node_of(NodeKind::Assign, std::move(value));
      assign.variable = read.variable;
      return assign;
    };
    for (const std::string sign : {"+", "-", "*", "/"}) {
      if (take(sign + "=")) return assigning(call_node(sign, read, expression()));
    }
    if (take("++"))
      return call_node("-", assigning(call_node("+", read, number_node(1))), number_node(1));
    if (take("--"))
      return call_node("+", assigning(call_node("-", read, number_node(1))), number_node(1));
    if (!rest_.starts_with("==") && take("=")) return assigning(expression());
    return read;
  }

  std::string_view rest_;
  int depth_ = 0;
  Tree tree_;
};

}  // namespace

Tree parse(std::string_view text) {
  if (text.size() > Tree::kMostBytes) {
    fail(ErrorCode::Limit, "the expression is longer than {} bytes", Tree::kMostBytes);
  }
  return Parser(text).run();
}

}  // namespace pixwind::ops::fx
