#include "ops/fx/expression.h"

#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "core/watch.h"
#include "ops/fx/operands.h"

namespace pixwind::ops {
namespace fx {
namespace {

// About a second of evaluating, which ends a loop that never does.
constexpr int kMostSteps = 10'000'000;

// A point program has no loops, so they are unrolled. A GPU's compiler takes minutes for more.
constexpr int kLongestProgram = 50'000;

/// Evaluates a tree for one channel. What is known is computed at once, and the rest is written
/// into the operands' point program: there both branches of a condition run, and the pixel picks
/// one.
class Interpreter {
 public:
  Interpreter(const Tree& tree, const ExpressionScope& scope, Operands& operands, Component channel)
      : scope_(scope), operands_(operands), channel_(channel), variables_(tree.variables.size()) {}

  Term evaluate(const Node& node) {
    count_steps(1);
    const std::vector<Node>& children = node.children;
    switch (node.kind) {
      case Node::Kind::Number: return node.numbers[0];
      case Node::Kind::Colour: return node.numbers[static_cast<int>(channel_)];
      case Node::Kind::Column: return operands_.column();
      case Node::Kind::Row: return operands_.row();
      case Node::Kind::Random: return operands_.random();
      case Node::Kind::Current: return 1.0 * scope_.current;
      case Node::Kind::Escape: return escape(node.name);
      case Node::Kind::Variable: return variable(node);
      case Node::Kind::Assign: {
        const Term value = evaluate(children[0]);  // first, since a branch replaces the variables
        return variables_[node.variable].emplace(value);
      }
      case Node::Kind::Call: {
        const Term first = evaluate(children[0]);
        return (*node.function)(first, children.size() > 1 ? evaluate(children[1]) : first);
      }
      case Node::Kind::Sequence: {
        Term last;
        for (const Node& child : children) last = evaluate(child);
        return last;
      }
      case Node::Kind::If: return branch(node);
      case Node::Kind::While: return loop(node);
      case Node::Kind::Channel: {
        const int place =
            channel_ == Component::Alpha ? 4 : static_cast<int>(channel_);  // after black
        return place < std::ssize(children) ? evaluate(children[place]) : 0.0;
      }
      case Node::Kind::Attribute:
        return operands_.attribute(picture(children[0]), node.name, node.component);
      case Node::Kind::Own:
      case Node::Kind::Relative:
      case Node::Kind::Absolute: break;
    }
    return sample(node);
  }

 private:
  using Variables = std::vector<std::optional<Term>>;

  void count_steps(std::size_t count) {
    constexpr int kStepsBetweenChecks = 65'536;
    const int before = std::exchange(steps_, steps_ + static_cast<int>(count));
    if (before / kStepsBetweenChecks != steps_ / kStepsBetweenChecks) check_cancelled();
    if (steps_ > kMostSteps)
      fail(ErrorCode::Limit, "the expression takes more than {} steps", kMostSteps);
    if (operands_.program_length() > kLongestProgram) {
      fail(ErrorCode::Limit,
           "the expression takes more than {} instructions for each pixel; a loop needs a limit "
           "that is the same for all pixels, as in while(x<4 && count<100, ...)",
           kLongestProgram);
    }
  }

  int picture(const Node& index) {
    const std::optional<double> number = evaluate(index).known;
    if (!number) fail_usage("the number of a picture must be the same for all pixels");
    const double place = std::floor(*number + 0.5);
    if (!(place >= -scope_.count && place < scope_.count)) {
      fail_usage("there is no picture {:g} in a list of {}", place, scope_.count);
    }
    return modulo(static_cast<int>(place), scope_.count);
  }

  Term sample(const Node& node) {
    constexpr std::size_t kStepsOfASearch = 20;  // among the places that were read before
    count_steps(kStepsOfASearch);
    const int index = picture(node.children[0]);
    const bool is_own = node.kind == Node::Kind::Own;
    const Term x = is_own ? 0.0 : evaluate(node.children[1]);
    const Term y = is_own ? 0.0 : evaluate(node.children[2]);
    return operands_.sample(index, node.kind != Node::Kind::Absolute, x, y,
                            node.component.value_or(channel_));
  }

  double escape(const std::string& name) {
    if (const auto known = escapes_.find(name); known != escapes_.end()) return known->second;
    const std::string text = scope_.expand(name);
    std::string_view rest = trim(text);
    const std::optional<double> number = take_number(rest);
    if (!number) fail_usage("{} is {}, and not a number", quoted_text(name), quoted_text(text));
    return escapes_[name] = *number;
  }

  // Until it is assigned, a name is a -define or a colour.
  Term variable(const Node& node) {
    std::optional<Term>& value = variables_[node.variable];
    if (value) return *value;
    if (const auto defined = scope_.settings.defines().number(node.name, -1e300, 1e300)) {
      return value.emplace(*defined);
    }
    try {
      const Colour c = parse_colour(node.name);
      return value.emplace(std::array{c.red, c.green, c.blue, c.alpha}[static_cast<int>(channel_)] /
                           255);
    } catch (const Error&) {
      fail_usage("{} is no symbol, colour, -define or variable that has a value",
                 quoted_text(node.name));
    }
  }

  static Term chosen(const Term& condition, const Term& then, const Term& otherwise) {
    if (then.known == otherwise.known && then.value.same_as(otherwise.value)) return then;
    return if_less(abs(condition.value), kEpsilon, otherwise.value, then.value);
  }

  // Where the condition fails, the variables become `otherwise`.
  void merge(const Term& condition, const Variables& otherwise) {
    count_steps(variables_.size());
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      if (!variables_[i] && !otherwise[i]) continue;
      variables_[i] = chosen(condition, variables_[i].value_or(0.0), otherwise[i].value_or(0.0));
    }
  }

  static bool holds(double condition) { return !(std::fabs(condition) < kEpsilon); }

  Term branch(const Node& node) {
    const Term condition = evaluate(node.children[0]);
    if (condition.known) return evaluate(node.children[holds(*condition.known) ? 1 : 2]);
    Variables other = variables_;
    const Term otherwise = evaluate(node.children[2]);
    std::swap(other, variables_);
    const Term then = evaluate(node.children[1]);
    merge(condition, other);
    return chosen(condition, then, otherwise);
  }

  // The loop is followed as for a pixel that never leaves it, so that a counter stays known and can
  // end it. Each other pixel then takes the variables from where it left.
  Term loop(const Node& node) {
    std::vector<std::pair<Term, Variables>> exits;
    while (true) {
      const Term condition = evaluate(node.children[0]);
      if (condition.known && !holds(*condition.known)) break;
      if (!condition.known) {
        constexpr std::size_t kStepsOfACopy = 16;  // which so also bounds their memory
        count_steps(kStepsOfACopy * (1 + variables_.size()));
        exits.emplace_back(condition, variables_);
      }
      evaluate(node.children[1]);
    }
    for (; !exits.empty(); exits.pop_back()) merge(exits.back().first, exits.back().second);
    return 0.0;
  }

  const ExpressionScope& scope_;
  Operands& operands_;
  const Component channel_;
  Variables variables_;
  std::map<std::string, double> escapes_;
  int steps_ = 0;
};

}  // namespace
}  // namespace fx

Expression::Expression(std::string_view text)
    : tree_(std::make_shared<fx::Tree>(fx::parse(text))) {}

double Expression::value(const ExpressionScope& scope, int channel) const {
  fx::Operands operands(scope, fx::Operands::Purpose::OneValue);
  fx::Interpreter interpreter(*tree_, scope, operands, static_cast<fx::Component>(channel));
  return interpreter.evaluate(tree_->root).known.value_or(0);
}

plan::NodePtr Expression::pixels(const ExpressionScope& scope) const {
  // A file's rows come only once, so they are held before the program or a statistic reads them.
  for (int i = 0; tree_->uses_statistics && i < scope.count; ++i) {
    scope.picture(i).node = scope.evaluator().hold(scope.picture(i).node);
  }
  const Picture& picture = scope.picture(scope.current);
  const Selection selection = picture.selection();
  fx::Operands operands(scope, fx::Operands::Purpose::WholePicture);
  std::array<std::optional<fx::Term>, 4> channels;
  for (int c = 0; c < selection.count; ++c) {
    if (!selection[c]) continue;
    const auto channel = c < picture.layout().colour_channels() ? static_cast<fx::Component>(c)
                                                                : fx::Component::Alpha;
    channels[c] = fx::Interpreter(*tree_, scope, operands, channel).evaluate(tree_->root);
  }
  return operands.finish(channels);
}

}  // namespace pixwind::ops
