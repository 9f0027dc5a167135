#include "pixwind/options.h"

#include <algorithm>

#include "core/text.h"
#include "ops/command.h"

namespace pixwind {
namespace {

OptionInfo info_of(const ops::Option& option) {
  const std::vector<std::string_view> arguments = split(option.arguments, " ");
  return {std::string(option.name),
          {arguments.begin(), arguments.end()},
          std::string(option.summary),
          option.details,
          option.kind != ops::Kind::Operator};
}

}  // namespace

std::vector<OptionInfo> list_options() {
  const ops::Options& options = ops::all_options();
  std::vector<OptionInfo> list(options.size());
  std::transform(options.begin(), options.end(), list.begin(), info_of);
  return list;
}

OptionInfo describe_option(std::string_view name) {
  return info_of(ops::find_option(name));
}

bool looks_like_option(std::string_view word) {
  return ops::is_option(word);
}

}  // namespace pixwind
