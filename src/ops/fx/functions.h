#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plan/formula.h"

namespace pixwind::ops::fx {

/// In ImageMagick, numbers that lie closer than this are equal.
constexpr double kEpsilon = 1e-12;

/// A number in an expression. One that is the same for all pixels is known, in double precision;
/// any other is left to a point program.
struct Term {
  Term(double number = 0) : known(number), value(number) {}
  Term(plan::Value formula) : known(formula.constant()), value(formula) {}

  std::optional<double> known;
  plan::Value value;
};

/// A function or an operator of the language. Both forms ignore `b` if there is one argument.
struct Function {
  std::string_view name;
  int arguments;
  double (*of_numbers)(double a, double b);
  plan::Value (*of_pixels)(plan::Value a, plan::Value b);  ///< Null if no point program has it.

  Term operator()(const Term& a, const Term& b) const;
};

/// Null if there is none.
const Function* find_function(std::string_view name);

/// Without the operators.
std::vector<std::string_view> function_names();

}  // namespace pixwind::ops::fx
