#include "ops/job/option.h"

#include <algorithm>

#include "base/text.h"

namespace pixwind::ops {
namespace {

// Those that scripts use. They are not misspellings, so they are refused without a guess.
constexpr std::string_view kMissingOptions =
    "-caption -cdl -channel-fx -clip -clip-mask -clip-path -complex -copy -cycle -decipher "
    "-encipher "
    "-extract -features -fft -ift -integral -intensity -kmeans -kuwahara -liquid-rescale -magnify "
    "-mask "
    "-moments -polaroid -read-mask -script -segment -sketch -sort-pixels -stegano -stereo "
    "-subimage-search -texture -white-point -word-break -write-mask";

// ImageMagick's convert takes these with a plus too, to the same effect.
constexpr std::string_view kEitherSign =
    "-auto-gamma -auto-level -auto-orient -clamp -coalesce -deconstruct -despeckle -enhance "
    "-equalize -flatten -flip -flop -monochrome -mosaic -normalize -reverse -separate -strip "
    "-transpose -transverse -trim -unique-colors";

bool is_listed(std::string_view list, std::string_view name) {
  return std::ranges::count(split(list, " "), name) > 0;
}

}  // namespace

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
      return std::pair(a.name.substr(1), a.name[0] == '+' || a.name == ")") <
             std::pair(b.name.substr(1), b.name[0] == '+' || b.name == ")");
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
  const std::string with_minus = name.size() > 1 ? "-" + to_lower(name.substr(1)) : "";
  if (name.starts_with('+') && is_listed(kEitherSign, with_minus)) return find_option(with_minus);
  if (is_listed(kMissingOptions, with_minus))
    fail_usage("{}: pixwind does not have this ImageMagick option", to_lower(name));
  const std::optional<std::string_view> nearest = nearest_word(name, names);
  fail_usage("unknown option {}{}", quoted_text(name),
             nearest ? fmt::format("; did you mean {}?", *nearest) : "");
}

std::vector<std::string> missing_options() {
  const std::vector<std::string_view> names = split(kMissingOptions, " ");
  return {names.begin(), names.end()};
}

Option called(std::string_view call_name, Option option) {
  option.call_name = call_name;
  return option;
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

Action each_picture(std::function<void(Picture&, const Settings&, plan::Evaluator&)> change) {
  return [change = std::move(change)](Job& job) {
    job.for_each([change, &job](Picture& picture, const Settings& settings) {
      change(picture, settings, job.evaluator());
    });
  };
}

Action merge_all(std::function<Picture(const Job&, std::vector<Picture>&, const Settings&)> merge) {
  return [merge = std::move(merge)](Job& job) {
    job.merge_last(job.size(), std::bind_front(merge, std::cref(job)));
  };
}

Action set(std::function<void(Settings&)> change) {
  return [change = std::move(change)](Job& job) { change(job.settings); };
}

}  // namespace pixwind::ops
