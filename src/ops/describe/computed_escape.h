#pragma once

#include "ops/describe/description.h"
#include "ops/fx/expression.h"

namespace pixwind::ops {

/// An escape whose text is computed by an expression: `%[fx:…]`, `%[pixel:…]` or `%[hex:…]`.
class ComputedEscape {
 public:
  /// Null if `key` has none of those prefixes. Throws for a bad expression.
  static std::shared_ptr<const ComputedEscape> parse(std::string_view key);

  enum class Form { Number, Colour, Hexadecimal };
  ComputedEscape(Form form, std::string_view text);

  /// Whether it may name a picture by its place in the list, as `u` and `v` do.
  bool names_pictures() const { return names_pictures_; }

  std::string expand(const Subject& subject) const;

 private:
  Form form_;
  Expression expression_;
  bool names_pictures_ = false;
  bool interpolates_ = false;
};

}  // namespace pixwind::ops
