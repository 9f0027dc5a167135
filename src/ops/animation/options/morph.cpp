#include <cmath>
#include <utility>

#include "ops/arguments/arguments.h"
#include "ops/geometry/framing.h"
#include "ops/geometry/resizing.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

// The picture that lies `share` of the way from the first to the second, in size and in colour.
Picture between(double share, std::vector<Picture>& pair, const Settings& settings) {
  const auto mixed = [&](int from, int to) {
    return static_cast<int>(std::lround((1 - share) * from + share * to));
  };
  const Size size{mixed(pair[0].layout().width, pair[1].layout().width),
                  mixed(pair[0].layout().height, pair[1].layout().height)};
  const int channels = common_channels(pair[0].layout().channels, pair[1].layout().channels);
  std::vector<plan::NodePtr> nodes;
  for (Picture& picture : pair) {
    resize(picture, size, settings);
    nodes.push_back(with_channels(picture.node, channels));
  }
  pair[0].set_computed(plan::point(nodes, [&](std::span<const plan::Pixel> in) {
    plan::Pixel result;
    for (int c = 0; c < channels; ++c) result.push_back(fma(in[1][c] - in[0][c], share, in[0][c]));
    return result;
  }));
  return std::move(pair[0]);
}

void morph(int steps, Job& job) {
  const int count = job.size();
  const std::int64_t results = count == 1 ? steps : std::int64_t{steps + 1} * (count - 1) + 1;
  job.settings.limits().check_pages(results, "the list");
  if (count == 1) {
    while (job.size() < steps) {
      auto clone = Job::clone(job.list()[0]);
      job.list().push_back(std::move(clone));
    }
    return;
  }
  Job::List originals = std::exchange(job.list(), {});
  for (int i = 0; i < count; ++i) {
    job.list().push_back(Job::clone(originals[i]));
    for (int step = 1; i + 1 < count && step <= steps; ++step) {
      for (const int end : {i, i + 1}) job.list().push_back(Job::clone(originals[end]));
      job.merge_last(2, std::bind_front(between, step / (steps + 1.0)));
    }
  }
}

}  // namespace

void declare_morph(Options& options) {
  options.push_back({
      .name = "-morph",
      .arguments = "COUNT",
      .summary = "Put pictures between each two, which fade from one to the next",
      .details = "Their sizes change by even steps too. A single picture is repeated.",
      .differences = "It fades every channel that either picture has, whatever -channel says.",
      .calls =
          [] {
            return Calls{{"{count}", {integer("count", "Pictures between each two")}}};
          },
      .parse =
          [](Words words) { return std::bind_front(morph, parse_integer(words[0], 0, 100'000)); },
  });
}

}  // namespace pixwind::ops
