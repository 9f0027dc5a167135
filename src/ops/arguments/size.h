#pragma once

#include <string_view>

#include "core/limits.h"
#include "ops/arguments/arguments.h"

namespace pixwind::ops {

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// The size argument of `-resize` and its kin, which means something only beside a picture.
class SizeRequest {
 public:
  explicit SizeRequest(std::string_view text);

  /// Throws ErrorCode::Limit for a result that is too large, or has a side of 0.
  Size resolve(Size from, const Limits& limits) const;

  /// The grammar, for --help.
  static const std::string_view kHelp;

 private:
  Numbers numbers_;
};

}  // namespace pixwind::ops
