#include "ops/option.h"

#include <algorithm>

#include "core/text.h"

namespace pixwind::ops {

#define PIXWIND_OPTION_FILE(name) void declare_##name(Options& options);
#include "option_files.inc"
#undef PIXWIND_OPTION_FILE

const Options& all_options() {
  static const Options options = [] {
    Options list;
#define PIXWIND_OPTION_FILE(name) declare_##name(list);
#include "option_files.inc"
#undef PIXWIND_OPTION_FILE
    std::sort(list.begin(), list.end(), [](const Option& a, const Option& b) {
      return std::pair(a.name.substr(1), b.name[0]) < std::pair(b.name.substr(1), a.name[0]);
    });
    return list;
  }();
  return options;
}

const Option& find_option(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Option& option : all_options()) {
    if (equal_ignoring_case(option.name, name)) return option;
    names.push_back(option.name);
  }
  const std::optional<std::string_view> nearest = nearest_word(name, names);
  fail_usage("unknown option {}{}", quoted_text(name),
             nearest ? fmt::format("; did you mean {}?", *nearest) : "");
}

Action each_picture(Job::Change change) {
  return [change = std::move(change)](Job& job) { job.for_each(change); };
}

Action each_picture(std::function<void(Picture&, plan::Evaluator&)> change) {
  return [change = std::move(change)](Job& job) {
    job.for_each(
        [change, &job](Picture& picture, const Settings&) { change(picture, job.evaluator()); });
  };
}

Action set(std::function<void(Settings&)> change) {
  return [change = std::move(change)](Job& job) { change(job.settings); };
}

}  // namespace pixwind::ops
