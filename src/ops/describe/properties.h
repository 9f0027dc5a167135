#pragma once

#include <span>

#include "ops/describe/description.h"

namespace pixwind::ops {

/// What an escape stands for.
struct Property {
  char letter;            ///< As in `%w`, or 0.
  std::string_view name;  ///< As in `%[width]`, or empty.
  std::string_view summary;

  /// Nothing, if the picture lacks it.
  std::optional<std::string> (*value)(const Subject&);
};

std::span<const Property> all_properties();

/// By its letter, or by its name in any letter case. Null if there is none.
const Property* find_property(std::string_view key);

}  // namespace pixwind::ops
