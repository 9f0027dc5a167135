#pragma once

#include "core/site.h"

/// The XML files in which a site configures ImageMagick.
namespace pixwind::ops {

/// The rules of a policy.xml, with those of the files that it includes. Throws ErrorCode::Format if
/// it is damaged, since a guard that cannot be read must not be passed over.
std::vector<PolicyRule> read_policy(const std::string& path);

/// The file of the font that a type.xml in the site's folders lists under `name`.
std::optional<std::string> site_font(std::string_view name);

/// The answers to `-list policy` and `-list resource`, in ImageMagick's form.
std::string policy_list();
std::string resource_list(int threads);

}  // namespace pixwind::ops
