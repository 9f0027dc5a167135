#pragma once

#include <string>

namespace pixwind {

/// How far two pictures are apart, by the measure that `-metric` chose.
struct Comparison {
  /// Pixels for AE, decibels for PSNR, and otherwise out of 65535.
  double value = 0;

  /// The same, from 0 to 1: of all pixels, of 120 dB, or of white.
  double normalised = 0;

  /// Whether any sample differs; for AE, by more than `-fuzz`.
  bool differ = false;

  /// As `compare` prints it: "1212.75 (0.0185054)".
  std::string text;
};

}  // namespace pixwind
