#include <algorithm>
#include <numeric>
#include <set>

#include "base/text.h"
#include "ops/compose/shelves.h"
#include "ops/geometry/framing.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

NodePtr joined(std::span<const NodePtr> nodes, Value (*join)(Value, Value)) {
  return plan::point({nodes.begin(), nodes.end()}, [&](std::span<const Pixel> in) {
    Pixel result = in[0];
    for (const Pixel& next : in.subspan(1)) {
      std::transform(result.begin(), result.end(), next.begin(), result.begin(), join);
    }
    return result;
  });
}

/// Joins pictures of one size and kind, sample by sample, from left to right.
NodePtr folded(std::vector<NodePtr> nodes, Value (*join)(Value, Value), const Job& job) {
  NodePtr result = nodes[0];
  std::size_t open = 1;
  for (std::size_t i = 1; i < nodes.size();) {
    std::vector group{result};
    while (i < nodes.size() && group.size() < plan::Point::kMostInputs) group.push_back(nodes[i++]);
    result = joined(group, join);
    if ((open += group.size()) >= kMostOpenPictures) {
      result = job.evaluator().hold(result);
      open = 1;
    }
  }
  return result;
}

Value sum_of(Value a, Value b) {
  return a + b;
}

int channels_of_all(std::span<const Picture> pictures, int channels = 1) {
  for (const Picture& picture : pictures) {
    channels = common_channels(channels, picture.layout().channels);
  }
  return channels;
}

// Each picture is padded to the whole size with zeros, so that their sum is the row or column.
NodePtr strung(std::span<const NodePtr> nodes, bool down) {
  if (nodes.size() == 1) return nodes[0];
  std::vector<NodePtr> parts;
  const std::size_t each = ceil_div(nodes.size(), plan::Point::kMostInputs);
  for (std::size_t i = 0; i < nodes.size(); i += each) {
    parts.push_back(strung(nodes.subspan(i, std::min(each, nodes.size() - i)), down));
  }
  Box box{parts[0]->layout.width, parts[0]->layout.height};
  const auto length = [&](const NodePtr& part) {
    return down ? part->layout.height : part->layout.width;
  };
  for (const NodePtr& part : std::span(parts).subspan(1))
    (down ? box.height : box.width) += length(part);
  for (NodePtr& part : parts) {
    const int taken = length(part);
    part = window(part, box);
    (down ? box.y : box.x) -= taken;
  }
  return joined(parts, sum_of);
}

// One sum streams them all side by side, but each picture then costs as much as the whole result,
// and a file that two of them come from is held twice over. Pixels in memory keep to primitives
// while they can, so that windows of the result can be computed.
NodePtr appended(const std::vector<NodePtr>& slots, bool down, const Job& job,
                 const Settings& settings) {
  std::multiset<const Source*> streams;
  for (const NodePtr& slot : slots) {
    for (const Source* stream : streams_of(slot)) streams.insert(stream);
  }
  const bool is_long =
      slots.size() > (streams.empty() ? kMostOpenPictures : plan::Point::kMostInputs);
  const bool shares = down && std::ranges::adjacent_find(streams) != streams.end();
  if (!is_long && !shares) return strung(slots, down);
  std::vector<Shelf> shelves;
  for (const NodePtr& slot : slots) {
    if (down || shelves.empty()) shelves.emplace_back();
    shelves.back().push_back(slot);
  }
  return stacked(std::move(shelves), job, settings);
}

Picture append_list(bool down, const Job& job, std::vector<Picture>& pictures,
                    const Settings& settings) {
  Picture result = pictures[0];
  Box whole;
  for (const Picture& picture : pictures) {
    const Size size = size_of(picture);
    whole.width = down ? std::max<std::int64_t>(whole.width, size.width) : whole.width + size.width;
    whole.height =
        down ? whole.height + size.height : std::max<std::int64_t>(whole.height, size.height);
    result.depth = std::max(result.depth, picture.depth);
  }
  const Size size = checked_size(whole, settings.limits());
  const int channels =
      channels_of_all(pictures, channels_for(result.layout(), settings.background));
  std::vector<NodePtr> slots;
  for (const Picture& picture : pictures) {
    const Size own = size_of(picture);
    const Size slot{down ? size.width : own.width, down ? own.height : size.height};
    const Box place = settings.gravity.place({own.width, own.height}, slot);
    slots.push_back(window(with_channels(picture.node, channels),
                           {slot.width, slot.height, -place.x, -place.y}, settings.background));
  }
  const int depth = result.depth;
  result.set_computed(appended(slots, down, job, settings));
  const auto is_bilevel = [](const NodePtr& slot) { return slot->layout.type == SampleType::Bit; };
  if (std::ranges::all_of(slots, is_bilevel)) {
    result.node = plan::levels_as(result.node, SampleType::Bit);
    result.depth = depth;
  }
  return result;
}

// Whole pixels are ranked, by the sum of their channels, through Batcher's sorting network. The
// planner drops the comparisons that the middle one does not need.
NodePtr median_of(std::vector<NodePtr> nodes) {
  const auto order = [&](std::size_t first, std::size_t second) {
    const std::vector pair{nodes[first], nodes[second]};
    for (const int lower : {0, 1}) {
      nodes[lower == 0 ? first : second] = plan::point(pair, [&](std::span<const Pixel> in) {
        const auto total = [](const Pixel& p) {
          return std::accumulate(p.begin(), p.end(), Value(0));
        };
        Pixel chosen;
        for (std::size_t c = 0; c < in[0].size(); ++c) {
          chosen.push_back(if_less(total(in[1]), total(in[0]), in[1 - lower][c], in[lower][c]));
        }
        return chosen;
      });
    }
  };
  const std::size_t count = nodes.size();
  for (std::size_t run = 1; run < count; run *= 2) {
    for (std::size_t gap = run; gap >= 1; gap /= 2) {
      for (std::size_t start = gap % run; start + gap < count; start += 2 * gap) {
        for (std::size_t i = start; i < start + gap && i + gap < count; ++i) {
          if (i / (2 * run) == (i + gap) / (2 * run)) order(i, i + gap);
        }
      }
    }
  }
  return nodes[count / 2];
}

enum class Reduction { Mean, Median, Min, Max, Add, Sum, Subtract, Multiply, Rms, RootMeanSquare };

constexpr std::array<std::string_view, 10> kReductionNames{
    "Mean", "Median", "Min", "Max", "Add", "Sum", "Subtract", "Multiply", "RMS", "RootMeanSquare"};

NodePtr reduced(Reduction how, std::vector<NodePtr> nodes, const Job& job) {
  const auto count = static_cast<double>(nodes.size());
  switch (how) {
    case Reduction::Mean:
      return map_samples(folded(nodes, sum_of, job), [&](Value sum) { return sum / count; });
    case Reduction::Median:
      if (nodes.size() > kMostOpenPictures) {
        fail(ErrorCode::Limit, "a median takes at most {} pictures", kMostOpenPictures);
      }
      return median_of(nodes);
    case Reduction::Min: return folded(nodes, plan::min, job);
    case Reduction::Max: return folded(nodes, plan::max, job);
    case Reduction::Add:
    case Reduction::Sum: return folded(nodes, sum_of, job);
    case Reduction::Subtract:
      return folded(
          nodes, [](Value a, Value b) { return a - b; }, job);
    case Reduction::Multiply:
      return folded(
          nodes, [](Value a, Value b) { return a * to_unit(b); }, job);
    default:
      for (NodePtr& node : nodes) node = map_samples(node, [](Value v) { return v * v; });
      return map_samples(folded(nodes, sum_of, job), [&](Value sum) { return sqrt(sum / count); });
  }
}

Picture reduce_list(Reduction how, const Job& job, std::vector<Picture>& pictures,
                    const Settings& settings) {
  Box whole;
  for (const Picture& picture : pictures) {
    whole.width = std::max<std::int64_t>(whole.width, picture.layout().width);
    whole.height = std::max<std::int64_t>(whole.height, picture.layout().height);
  }
  const Size size = checked_size(whole, settings.limits());
  const int channels = channels_of_all(pictures);
  std::vector<NodePtr> nodes;
  nodes.reserve(pictures.size());
  for (const Picture& picture : pictures) {
    nodes.push_back(with_channels(edge_padded(picture.node, size), channels));
  }
  Picture& result = pictures[0];
  result.page = rescaled_page(result.page, size_of(result), size);
  result.node = nodes[0];
  result.set_computed(mix_channels(result.selection(), reduced(how, nodes, job), nodes[0]));
  return std::move(result);
}

Action parse_poly(Words words) {
  const std::vector<double> terms = parse_list(words[0]);
  if (terms.empty() || terms.size() % 2 != 0)
    fail_usage("expected a weight and a power for each picture, such as '0.7,1 0.3,2'");
  return merge_all(
      [terms](const Job& job, std::vector<Picture>& pictures, const Settings& settings) {
        // Pictures without a term count only by their size.
        for (std::size_t i = 0; i < pictures.size(); ++i) {
          pictures[i].set_computed(map_samples(pictures[i].node, [&](Value level) {
            if (2 * i >= terms.size()) return Value(0);
            return signed_power(to_unit(level), terms[2 * i + 1]) * (terms[2 * i] * plan::kWhite);
          }));
        }
        pictures[0].mask = {};
        return reduce_list(Reduction::Sum, job, pictures, settings);
      });
}

Action reduce_by(Reduction how) {
  return merge_all(std::bind_front(reduce_list, how));
}

Option appending(std::string_view name, std::string_view summary, bool down) {
  return {.name = name,
          .summary = summary,
          .details = "-gravity aligns smaller ones, and -background fills the gaps.",
          .differences =
              "A later -rotate, or -crop in percent, counts from the joined picture, where "
              "ImageMagick counts from the first one's page.",
          .parse = [down](Words) { return merge_all(std::bind_front(append_list, down)); }};
}

}  // namespace

void declare_sequence(Options& options) {
  options.push_back(called("append_vertically",
                           appending("-append", "Join the pictures from top to bottom", true)));
  options.push_back(called("append_horizontally",
                           appending("+append", "Join the pictures from left to right", false)));
  options.push_back({
      .name = "-evaluate-sequence",
      .arguments = "METHOD",
      .summary = "Make one picture of all, pixel by pixel",
      .details = fmt::format("METHOD is one of {}.\nA smaller picture's edges are repeated.",
                             join(kReductionNames, ", ")),
      .differences = "A picture without alpha counts as opaque beside one that has it.\n"
                     "RMS takes every picture in, where ImageMagick loses the first.\n"
                     "Subtract takes the others from the first, where ImageMagick alternates.",
      .choices = {kReductionNames.begin(), kReductionNames.end()},
      .parse =
          [](Words words) {
            return reduce_by(
                static_cast<Reduction>(parse_keyword(words[0], kReductionNames, "method")));
          },
  });
  options.push_back({
      .name = "-poly",
      .arguments = "TERMS",
      .summary = "Add up the pictures, each raised to a power and weighted",
      .details = "TERMS has a weight and a power for each picture, such as '0.7,1 0.3,2'.",
      .differences = "It takes every channel, whatever -channel says. Gray beside colour counts as "
                     "three equal channels, and no alpha as opaque.",
      .parse = parse_poly,
  });
  options.push_back({
      .name = "-average",
      .summary = "The same as -evaluate-sequence Mean",
      .parse = [](Words) { return reduce_by(Reduction::Mean); },
  });
}

}  // namespace pixwind::ops
