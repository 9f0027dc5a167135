#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace pixwind {

/// Of a typed call's parameter. A Choice is a name, in any letter case.
enum class ParameterType { Integer, Real, Text, Choice, Reals };

/// A value for a parameter. std::monostate stands for one that is left out.
using Argument =
    std::variant<std::monostate, std::int64_t, double, std::string, std::vector<double>>;

}  // namespace pixwind
