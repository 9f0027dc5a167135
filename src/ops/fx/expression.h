#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "ops/job/picture.h"
#include "plan/evaluator.h"

namespace pixwind::ops {

namespace fx {
struct Tree;
}

/// The list of pictures that an expression sees. Each function is called only if it needs it.
struct ExpressionScope {
  const Settings& settings;
  int count = 1;
  int current = 0;  ///< The picture that `s`, `p`, `w` and the like mean.
  std::function<Picture&(int index)> picture;
  std::function<plan::Evaluator&()> evaluator;

  /// The text for an escape such as `%[EXIF:FNumber]`.
  std::function<std::string(std::string_view escape)> expand;
};

/// An expression in the language of ImageMagick's `-fx`. Threads may share one.
class Expression {
 public:
  /// Throws ErrorCode::Usage for a malformed text, and ErrorCode::Limit for a huge one.
  explicit Expression(std::string_view text);

  /// Its value at the top left pixel, computed on the host in double precision, as `%[fx:]` has it.
  /// `channel` is 0 to 3 for red, green, blue and alpha. It may leave pictures held.
  double value(const ExpressionScope& scope, int channel = 0) const;

  /// The current picture, with the expression's value in each channel that its mask selects.
  plan::NodePtr pixels(const ExpressionScope& scope) const;

 private:
  std::shared_ptr<const fx::Tree> tree_;
};

}  // namespace pixwind::ops
