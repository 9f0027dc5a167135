#include "ops/animation/icon_sizes.h"

#include "base/fail.h"
#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/geometry/resizing.h"

namespace pixwind::ops {
namespace {

constexpr std::string_view kUsualIconSides = "256,192,128,96,64,48,40,32,24,16";
constexpr int kLargestIconSide = 512;

}  // namespace

void make_icon_sizes(Job& job) try {
  const std::optional<std::string_view> given = job.settings.defines().text("icon:auto-resize");
  if (!given || job.size() == 0) return;
  std::vector<Job::Change> sizes;
  for (const std::string_view side : split(trim(*given).empty() ? kUsualIconSides : *given, ", ")) {
    sizes.emplace_back([side = parse_integer(side, 1, kLargestIconSide)](Picture& picture,
                                                                         const Settings& settings) {
      resize(picture, {side, side}, settings);
    });
  }
  if (sizes.empty()) fail_usage("expected sides, such as 48,32,16");
  if (job.size() > 1) job.hint("-define icon:auto-resize: only the first picture is used");
  job.list().resize(1);
  job.split_each([&](const Picture&, const Settings&) { return sizes; });
} catch (const Error& error) {
  blame("-define icon:auto-resize", error);
}

}  // namespace pixwind::ops
