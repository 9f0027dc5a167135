#pragma once

#include <type_traits>

namespace pixwind {

/// For a value of 0 or more and a positive step.
template <class T>
constexpr T ceil_div(T value, std::type_identity_t<T> step) {
  return (value + step - 1) / step;
}

template <class T>
constexpr T round_up(T value, std::type_identity_t<T> step) {
  return ceil_div(value, step) * step;
}

/// The remainder in [0, period), for negative values too.
constexpr int modulo(int value, int period) {
  const int rest = value % period;
  return rest < 0 ? rest + period : rest;
}

}  // namespace pixwind
