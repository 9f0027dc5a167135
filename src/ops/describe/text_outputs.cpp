#include "ops/describe/text_outputs.h"

#include <algorithm>

#include "base/text.h"
#include "codecs/names.h"
#include "core/site.h"
#include "io/output_file.h"
#include "ops/describe/colour_text.h"
#include "ops/describe/escapes.h"
#include "ops/describe/long_description.h"
#include "ops/describe/pixels.h"
#include "ops/files/inputs.h"
#include "ops/files/outputs.h"

namespace pixwind::ops {
namespace {

constexpr std::array<std::string_view, 4> kDescribingWords{"info", "json", "txt", "histogram"};

// The prefix decides, and without one the extension. The word is empty for any other output.
codecs::OutputName describing_output(const std::string& name) {
  for (const std::string_view word : kDescribingWords) {
    if (const auto path = after_prefix(name, word)) {
      return {path->empty() ? "-" : *path, std::string(word)};
    }
  }
  const codecs::OutputName parsed = codecs::parse_output_name(name);
  return parsed.format == "json" || parsed.format == "txt" ? parsed : codecs::OutputName{};
}

void enumerate_pixels(const Subject& subject, io::OutputFile& file) {
  const ColourWriter writer(subject);
  const Layout layout = subject.picture.layout();
  file.write(fmt::format("# ImageMagick pixel enumeration: {},{},0,{},{}\n", layout.width,
                         layout.height, writer.largest_sample(), writer.space()));
  const auto write_row = [&](int y, std::span<const float> samples) {
    for (std::size_t x = 0; x * layout.channels < samples.size(); ++x) {
      const Colour colour = colour_of(samples.subspan(x * layout.channels, layout.channels));
      file.write(fmt::format("{},{}: {}\n", x, y, writer.in_full(colour, "  ")));
    }
  };
  for_each_row(subject.picture, subject.job.evaluator(), "listing the pixels", write_row);
}

// A bar for each level in each of red, green and blue, the tallest reaching the top.
plan::NodePtr histogram_chart(std::span<const ColourCount> colours) {
  constexpr Layout kChart{256, 200, 3};
  std::vector<std::int64_t> bars(kChart.row_bytes());
  for (const auto& [colour, pixels] : colours) {
    const std::array levels{colour.red, colour.green, colour.blue};
    for (int c = 0; c < 3; ++c) bars[3 * std::lround(levels[c]) + c] += pixels;
  }
  const std::int64_t tallest = std::ranges::max(bars);
  const Band chart = Band::allocate(kChart, {0, kChart.height});
  for (int y = 0; y < kChart.height; ++y) {
    for (std::size_t i = 0; i < bars.size(); ++i) {
      const bool is_inside = 2 * bars[i] * kChart.height >= (2 * (kChart.height - y) - 1) * tallest;
      chart.view.row(y)[i] = static_cast<std::byte>(is_inside ? 255 : 0);
    }
  }
  return plan::input(chart);
}

// The chart goes to `name`, with the list of colours as its comment.
void write_histograms(const std::string& name, Job& job) {
  Job::List kept;
  for (auto& entry : job.list()) kept.push_back(Job::clone(entry));
  job.for_each([&job](Picture& picture, const Settings& settings) {
    const std::vector<ColourCount> colours = *count_colours(picture, job.evaluator());
    Picture chart = picture_of(histogram_chart(colours), 8);
    if (settings.defines().text("histogram:unique-colors") != "false") {
      chart.metadata.comment = ColourWriter({picture, settings, job}).histogram(colours);
    }
    chart.stored = picture.stored;
    picture = std::move(chart);
  });
  write_and_keep(name, job);
  job.list() = std::move(kept);
}

// -depth rounds the samples that are listed, as it does those of a file.
void round_to_depth(Picture& picture, const Settings& settings) {
  if (settings.depth.value_or(32) <= 8)
    picture.node = plan::levels_as(picture.node, SampleType::U8);
}

void write_json_or_pixels(const codecs::OutputName& output, Job& job, bool keep) {
  auto file = std::make_unique<io::OutputFile>(output.path);
  for (int i = 0; i < job.size(); ++i) {
    Picture& picture = job.peek(i);
    if (!keep) round_to_depth(picture, job.settings);
    const Subject subject{picture, job.settings, job, i, job.size()};
    if (output.format == "txt") {
      enumerate_pixels(subject, *file);
    } else {
      file->write((i == 0 ? "[" : ",\n") + json_description(subject) +
                  (i + 1 == job.size() ? "]" : ""));
    }
    if (!keep) job.release(i);
  }
  file->close();
  job.uncommitted.add(std::move(file));
}

}  // namespace

bool write_description(const std::string& name, Job& job, bool keep) {
  const codecs::OutputName output = describing_output(name);
  if (output.format.empty()) return false;
  check_coder_policy(output.format, "", Access::Write, name);
  if (output.format == "info") {
    write_text(output.path, describe_list(job, Reading::Whole, keep), job);
  } else if (output.format == "histogram") {
    if (after_prefix(output.path, "histogram"))
      fail_usage("{}: names no output", quoted_text(name));
    write_histograms(output.path, job);
  } else {
    write_json_or_pixels(output, job, keep);
  }
  return true;
}

bool takes_no_encoder(const std::string& name) {
  return !describing_output(name).format.empty() || after_prefix(name, "null") ||
         after_prefix(name, "mpr");
}

}  // namespace pixwind::ops
