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

/// Those that a header gives, with a few that look at some pixels; and those that take them all.
std::span<const Property> all_properties();
std::span<const Property> measured_properties();

/// The text with a question mark for each control character that could steer a terminal.
std::string inert_text(std::string_view text);

/// By its letter, or by its name in any letter case. Null if there is none.
const Property* find_property(std::string_view key);

}  // namespace pixwind::ops
