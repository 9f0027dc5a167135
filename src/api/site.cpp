#include "pixwind/site.h"

#include "choice/devices.h"
#include "codecs/codecs.h"
#include "ops/describe/text_outputs.h"
#include "ops/draw/fonts.h"
#include "ops/job/site_files.h"
#include "ops/job/site_names.h"

namespace pixwind {

void obey_site(const SiteFiles& files) {
  std::vector<PolicyRule> rules;
  for (const std::string& path : files.policies) {
    for (PolicyRule& rule : ops::read_policy(path)) rules.push_back(std::move(rule));
  }
  set_site(files.folders, std::move(rules));
}

void check_input_name(const std::string& name) {
  ops::check_name_by_policy(name, Access::Read);
}

void check_output_name(const std::string& name) {
  ops::check_name_by_policy(name, Access::Write);
  if (!ops::takes_no_encoder(name)) codecs::open_output(name, 1, {});
}

std::string describe_limits() {
  return ops::resource_list(choice::choose_threads(0));
}

std::string describe_policy() {
  return ops::policy_list();
}

std::string describe_fonts() {
  return ops::draw::font_list();
}

}  // namespace pixwind
