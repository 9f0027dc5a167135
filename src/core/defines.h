#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace pixwind {

/// The `-define key=value` settings. Keys match in any letter case.
class Defines {
 public:
  void set(std::string_view key, std::string_view value);
  void erase(std::string_view key);

  std::optional<std::string_view> text(std::string_view key) const;

  /// Throws ErrorCode::Usage if the key is set to anything but a number in [least, most].
  std::optional<double> number(std::string_view key, double least, double most) const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace pixwind
