#include "core/defines.h"

#include "base/fail.h"
#include "base/text.h"

namespace pixwind {

void Defines::set(std::string_view key, std::string_view value) {
  values_[to_lower(key)] = value;
}

void Defines::erase(std::string_view key) {
  values_.erase(to_lower(key));
}

std::optional<std::string_view> Defines::text(std::string_view key) const {
  const auto found = values_.find(to_lower(key));
  if (found == values_.end()) return std::nullopt;
  return found->second;
}

std::optional<double> Defines::number(std::string_view key, double least, double most) const {
  const std::optional<std::string_view> written = text(key);
  if (!written) return std::nullopt;
  const std::optional<double> value = to_number(*written);
  if (!value || *value < least || *value > most) {
    fail_usage("-define {}: expected a number from {} to {}, not {}", key, least, most,
               quoted_text(*written));
  }
  return value;
}

}  // namespace pixwind
