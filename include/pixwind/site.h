#pragma once

#include <string>
#include <vector>

/// What a site has set up for ImageMagick. The library heeds none of it until obey_site() is
/// called.
namespace pixwind {

struct SiteFiles {
  std::vector<std::string> folders;   ///< Where a type.xml may give fonts their names.
  std::vector<std::string> policies;  ///< The policy.xml files; later rules win.
};

/// From now on, every run in the process obeys the MAGICK_*_LIMIT variables, and the resource,
/// coder, module and path rules of the policies. What they forbid fails with ErrorCode::Limit. No
/// run may be under way.
void obey_site(const SiteFiles& files);

/// Throws what a run would, if a policy forbids this input or this output, or if the output's
/// format is not one that pixwind writes. No file is opened.
void check_input_name(const std::string& name);
void check_output_name(const std::string& name);

/// The texts of ImageMagick's `-list resource`, `-list policy` and `-list font`.
std::string describe_limits();
std::string describe_policy();
std::string describe_fonts();

}  // namespace pixwind
