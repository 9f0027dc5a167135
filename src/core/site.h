#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/limits.h"

/// The guards that a site has set up for ImageMagick, in its environment and in policy.xml files.
/// They hold for the whole process, and are set before its first run. By default there are none.
namespace pixwind {

/// One `<policy>` element. Its domain and name are in lower case.
struct PolicyRule {
  std::string file;
  std::string domain;
  std::string name;
  std::string value;
  std::string rights;
  std::string pattern;
  bool is_hidden = false;  ///< From `-list policy`.
};

struct Site {
  std::vector<std::string> folders;  ///< Of ImageMagick's configuration.
  std::vector<PolicyRule> rules;

  Limits limits;  ///< That each run starts with.
  std::optional<double> seconds;

  Limits ceiling = highest_limits();  ///< The policy's, past which no option raises a limit.
  std::optional<double> most_seconds;

  /// These lower what is asked for to the policy's ceiling.
  Limits capped(Limits asked) const;
  std::optional<double> capped(std::optional<double> asked_seconds) const;

  static Limits highest_limits();
};

const Site& site();

/// Takes the limits from the rules, and then from the MAGICK_*_LIMIT variables. Throws
/// ErrorCode::Usage for an amount that it cannot read.
void set_site(std::vector<std::string> folders, std::vector<PolicyRule> rules);

/// Seconds, or a number with a unit such as "2 minutes". Nothing for "unlimited".
std::optional<double> parse_time_limit(std::string_view amount);

enum class Access { Read, Write };

/// These throw ErrorCode::Limit if a rule forbids it. The last rule that matches counts. `format`
/// is a name such as "JPEG", and `word` the prefix or extension that chose it, if any.
void check_coder_policy(std::string_view format, std::string_view word, Access access,
                        std::string_view subject);
void check_path_policy(const std::string& path, Access access);

}  // namespace pixwind
