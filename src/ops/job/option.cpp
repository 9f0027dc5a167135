#include "ops/job/option.h"

#include <algorithm>

#include "base/text.h"

namespace pixwind::ops {
namespace {

// Those that scripts use. They are not misspellings, so they are refused without a guess.
constexpr std::string_view kImageMagickOptions =
    "-adaptive-blur -adaptive-resize -adaptive-sharpen -affine -annotate -auto-gamma "
    "-bilateral-blur -black-threshold -blue-shift -canny -channel-fx -charcoal -chop -clahe -clip "
    "-clip-path -clut -color-matrix -colorize -colors -connected-components -deconstruct -distort "
    "-draw -edge -emboss -enhance -extract -fft -floodfill -frame -fx -hald-clut -implode "
    "-kuwahara -layers -level-colors -linear-stretch -liquid-rescale -magnify -monochrome -morph "
    "-opaque -ordered-dither -paint -polaroid -quantize -raise -random-threshold -region -remap "
    "-roll -selective-blur -sepia-tone -shade -shadow -shear -sketch -smush -solarize "
    "-sparse-color -splice -spread -subimage-search -swirl -tile -tint -transparent "
    "-vignette -wave -white-balance -white-threshold";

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
  for (const std::string_view missing : split(kImageMagickOptions, " ")) {
    if (name.size() > 1 && equal_ignoring_case(missing.substr(1), name.substr(1))) {
      fail_usage("{}: pixwind does not have this ImageMagick option", to_lower(name));
    }
  }
  const std::optional<std::string_view> nearest = nearest_word(name, names);
  fail_usage("unknown option {}{}", quoted_text(name),
             nearest ? fmt::format("; did you mean {}?", *nearest) : "");
}

std::vector<std::string> missing_options() {
  std::vector<std::string> names;
  for (const std::string_view name : split(kImageMagickOptions, " ")) {
    if (std::ranges::count(all_options(), name, &Option::name) == 0) names.emplace_back(name);
  }
  return names;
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
