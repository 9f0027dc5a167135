#include <algorithm>
#include <numbers>

#include "base/text.h"
#include "ops/describe/colour_text.h"
#include "ops/describe/pixels.h"
#include "ops/distort/sampling.h"
#include "ops/effects/blobs.h"
#include "ops/files/outputs.h"
#include "ops/tone/adjustments.h"
#include "ops/tone/tone.h"

namespace pixwind::ops {
namespace {

using plan::NodePtr;
using plan::Pixel;
using plan::Value;

/// The `connected-components:` defines.
struct BlobDefines {
  std::optional<std::string_view> text(std::string_view key) const {
    return defines.text(fmt::format("connected-components:{}", key));
  }

  bool is_on(std::string_view key) const {
    return std::ranges::count(split("true on yes 1", " "), to_lower(text(key).value_or(""))) > 0;
  }

  const Defines& defines;
};

// A byte for each pixel, as Blobs takes them.
NodePtr likeness_links(const NodePtr& picture, int offsets, double fuzz) {
  std::vector inputs{picture};
  for (const auto& [dx, dy] : std::span(Blobs::kOffsets).first(offsets)) {
    inputs.push_back(shifted(picture, dx, dy, {picture->layout.width, picture->layout.height}, {}));
  }
  const double limit = squared_fuzz(std::numbers::sqrt2 * fuzz);  // each colour brings its own fuzz
  return plan::levels_as(
      plan::point(inputs,
                  [&](std::span<const Pixel> in) {
                    Value bits = 0;
                    for (int i = 0; i < offsets; ++i)
                      bits = bits + if_less(limit, squared_distance(in[0], in[i + 1]), 0, 1 << i);
                    return Pixel{bits};
                  }),
      SampleType::U8);
}

Colour mean_colour(const Blob& blob, int channels) {
  const std::vector<float> levels(blob.colour.begin(), blob.colour.begin() + channels);
  return colour_of(levels);
}

// "4", or "4-9". Without its second number, the range ends at `otherwise`.
std::array<double, 2> parse_range(std::string_view text, std::optional<double> otherwise) {
  std::string_view rest = trim(text);
  const std::optional<double> first = take_number(rest);
  if (first && rest.empty()) return {*first, otherwise.value_or(*first)};
  const std::optional<double> last =
      rest.starts_with('-') ? to_number(rest.substr(1)) : std::nullopt;
  if (!first || !last)
    fail_usage("expected a number or a range such as 4-9, not {}", quoted_text(text));
  return {*first, *last};
}

// Whether a list such as 1,4-6,-1 names each blob.
std::vector<bool> named_by_number(std::string_view list, int count) {
  std::vector<bool> named(count);
  for (const std::string_view word : split(list, ", ")) {
    std::array<double, 2> ends = parse_range(word, std::nullopt);
    for (double& end : ends) end += end < 0 ? count : 0;
    for (int i = 0; i < count; ++i)
      named[i] = named[i] || (i >= std::ranges::min(ends) && i <= std::ranges::max(ends));
  }
  return named;
}

std::vector<bool> named_by_colour(std::string_view list, std::span<const Blob> blobs, int channels,
                                  double fuzz) {
  const auto pixel_of = [](const Colour& c) { return Pixel{c.red, c.green, c.blue, c.alpha}; };
  std::vector<bool> named(blobs.size());
  for (const std::string_view word : split(list, ";")) {
    const Pixel wanted = pixel_of(parse_colour(word));
    for (std::size_t i = 0; i < blobs.size(); ++i) {
      const Value distance = squared_distance(wanted, pixel_of(mean_colour(blobs[i], channels)));
      named[i] = named[i] || distance.constant() <= squared_fuzz(fuzz);
    }
  }
  return named;
}

// The blobs that are still there, from the largest down unless the defines ask for another order.
std::vector<int> in_listed_order(std::span<const Blob> blobs, std::optional<std::string_view> key,
                                 bool decreasing) {
  constexpr std::array<std::string_view, 5> kKeys{"area", "width", "height", "x", "y"};
  const std::size_t which = key ? parse_keyword(*key, kKeys, "connected-components:sort") : 0;
  const auto measure = [&](int number) {
    const Blob& b = blobs[number];
    const std::array<std::int64_t, 5> measures{b.area, b.box.x.size(), b.box.y.size(),
                                               b.box.x.begin, b.box.y.begin};
    return decreasing || !key ? -measures[which] : measures[which];
  };
  std::vector<int> order = plan::identity_indices(static_cast<int>(blobs.size()));
  std::erase_if(order, [&](int number) { return blobs[number].area == 0; });
  std::ranges::stable_sort(order, {}, measure);
  return order;
}

std::vector<bool> unwanted_blobs(std::span<const Blob> blobs, int channels,
                                 const Settings& settings) {
  const BlobDefines defines{settings.defines()};
  const int count = static_cast<int>(blobs.size());
  std::vector<bool> unwanted(count);
  const auto drop = [&](const std::vector<bool>& named, bool if_named) {
    for (int i = 0; i < count; ++i) unwanted[i] = unwanted[i] || named[i] == if_named;
  };
  if (const auto range = defines.text("area-threshold")) {
    const std::array<double, 2> ends = parse_range(*range, 1e300);
    for (int i = 0; i < count; ++i) {
      const auto area = static_cast<double>(blobs[i].area);
      unwanted[i] = area < ends[0] || area >= ends[1];
    }
  }
  for (const std::string verb : {"keep", "remove"}) {
    for (const std::string& key : {verb, verb + "-ids"}) {
      if (const auto list = defines.text(key))
        drop(named_by_number(*list, count), verb == "remove");
    }
    if (const auto list = defines.text(verb + "-colors"))
      drop(named_by_colour(*list, blobs, channels, settings.fuzz), verb == "remove");
  }
  const std::vector<int> by_area = in_listed_order(blobs, std::nullopt, true);
  if (const auto top = defines.text("keep-top")) {
    for (int i = parse_integer(*top, 0, 1'000'000) + 1; i < count; ++i) unwanted[by_area[i]] = true;
  }
  const auto background = defines.text("background-id");
  unwanted[background ? parse_integer(*background, 0, count - 1) : by_area[0]] = false;
  return unwanted;
}

std::string blob_table(std::span<const Blob> blobs, const Subject& subject) {
  const BlobDefines defines{subject.settings.defines()};
  const bool numbered = !defines.is_on("exclude-ids");
  std::string text;
  if (!defines.is_on("exclude-header")) {
    text =
        fmt::format("Objects ({}bounding-box centroid area mean-color):\n", numbered ? "id: " : "");
  }
  const ColourWriter writer(subject);
  for (const int number : in_listed_order(
           blobs, defines.text("sort"),
           equal_ignoring_case(defines.text("sort-order").value_or(""), "decreasing"))) {
    const Blob& blob = blobs[number];
    const auto area = static_cast<double>(blob.area);
    text += fmt::format("  {}{}x{}{:+}{:+} {:.1f},{:.1f} {:.{}g} {}\n",
                        numbered ? fmt::format("{}: ", number) : "", blob.box.x.size(),
                        blob.box.y.size(), blob.box.x.begin, blob.box.y.begin, blob.sum_x / area,
                        blob.sum_y / area, area, subject.settings.precision,
                        writer.function(mean_colour(blob, subject.picture.layout().channels)));
  }
  return text;
}

// Each pixel gets its blob's mean colour, or else its blob's number as a gray of 16 bits.
NodePtr painted_blobs(const Blobs& blobs, const Layout& layout, bool in_mean_colours) {
  const Band numbers =
      Band::allocate({layout.width, layout.height, 1, SampleType::U16}, {0, layout.height});
  for (int y = 0; y < layout.height; ++y) {
    auto* row = reinterpret_cast<std::uint16_t*>(numbers.view.row(y));
    for (int x = 0; x < layout.width; ++x) row[x] = blobs.number_at(x, y);
  }
  if (!in_mean_colours) return with_channels(plan::input(numbers), layout.channels);
  return plan::point(plan::input(numbers), [&](const Pixel& number) {
    Pixel colour;
    for (int c = 0; c < layout.channels; ++c) {
      auto levels = std::make_shared<std::vector<float>>();
      for (const Blob& blob : blobs.all()) levels->push_back(static_cast<float>(blob.colour[c]));
      colour.push_back(lookup(levels, fma(number[0], plan::kU16PerLevel, 0.5)));
    }
    return colour;
  });
}

// Returns the table of the blobs, if it is asked for.
std::string label_blobs(int offsets, Picture& picture, const Settings& settings, const Job& job) {
  const BlobDefines defines{settings.defines()};
  for (const std::string_view shape :
       split("angle circularity diameter eccentricity major-axis minor-axis perimeter", " ")) {
    if (defines.text(fmt::format("{}-threshold", shape)))
      fail_usage("pixwind does not have connected-components:{}-threshold", shape);
  }
  plan::Evaluator& evaluator = job.evaluator();
  picture.node = evaluator.hold(picture.node);
  const Layout layout = picture.layout();
  const NodePtr levels =
      plan::levels_as(picture.node, layout.type == SampleType::Bit ? SampleType::U8 : layout.type);
  Blobs blobs(
      evaluator.fetch(likeness_links(picture.node, offsets, settings.fuzz), "joining like pixels")
          .view,
      evaluator.fetch(levels, "measuring the components").view);
  const std::vector<bool> unwanted = unwanted_blobs(blobs.all(), layout.channels, settings);
  for (int number = 0; number < std::ssize(unwanted); ++number) {
    if (unwanted[number]) blobs.merge_away(number, offsets);
  }
  std::string table =
      defines.is_on("verbose") ? blob_table(blobs.all(), {picture, settings, job}) : "";
  picture.set_computed(painted_blobs(blobs, layout, defines.is_on("mean-color")));
  picture.depth = 16;
  return table;
}

Action parse_connected_components(Words words) {
  return [offsets = parse_integer(words[0], 1, 8) > 4 ? 4 : 2](Job& job) {
    if (!BlobDefines{job.settings.defines()}.is_on("verbose")) {
      return job.for_each([offsets, &job](Picture& picture, const Settings& settings) {
        label_blobs(offsets, picture, settings, job);
      });
    }
    // The table is printed in the command's order, even if no picture is written.
    for (int i = 0; i < job.size(); ++i)
      write_text("-", label_blobs(offsets, job.peek(i), job.settings, job), job);
  };
}

}  // namespace

void declare_connected_components(Options& options) {
  options.push_back({
      .name = "-connected-components",
      .arguments = "NEIGHBOURS",
      .summary = "Number the areas of one colour, list them, or merge some away",
      .details =
          "NEIGHBOURS is 4 or 8, and -fuzz says which colours are one. Each pixel gets its area's "
          "number\n"
          "as a 16-bit gray; there may be 65536. These defines begin with connected-components:\n"
          "  verbose=true         print each area's box, centre, size and colour; see also sort,\n"
          "                       sort-order, exclude-header and exclude-ids\n"
          "  mean-color=true      give the pixels their area's colour instead\n"
          "  area-threshold=N-M   merge smaller and larger areas into their neighbours; see also\n"
          "                       keep-ids, remove-ids, keep-colors, remove-colors, keep-top, "
          "background-id",
      .differences = "The thresholds on shape, such as circularity-threshold, are refused.\n"
                     "An area that is merged away takes along all that was merged into it, where "
                     "ImageMagick may leave some.",
      .calls =
          [] {
            return Calls{{"{neighbours}", {integer("neighbours", "4 or 8", 8)}}};
          },
      .parse = parse_connected_components,
  });
}

}  // namespace pixwind::ops
