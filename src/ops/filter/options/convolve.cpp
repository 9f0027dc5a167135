#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "ops/filter/convolution.h"
#include "ops/filter/morphology.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

constexpr int kMostRepeats = 1000;

// A kernel is checked, and its file read, when the option is parsed. `-limit` is known only
// later, so the size is checked again then.
std::vector<Kernel> kernels_of(const std::string& text) {
  Limits widest;
  widest.kernel_cells *= 16;
  return parse_kernels(text, widest);
}

// ImageMagick makes up for the skipped cells of a kernel that is one column wide.
Kernel ready(Kernel kernel, const Limits& limits) {
  Kernel::check_size(kernel.width, kernel.height, limits);
  if (kernel.width > 1) return kernel;
  const auto skipped = std::count_if(kernel.cells.begin(), kernel.cells.end(),
                                     [](double c) { return std::isnan(c); });
  const double gain = 1.0 * kernel.height / static_cast<double>(kernel.height - skipped);
  kernel.scale(gain, gain);
  return kernel;
}

Action parse_convolve(Words words) {
  return each_picture([given = kernels_of(words[0])](Picture& picture, const Settings& settings) {
    const Convolution convolution(picture, settings);
    std::vector<Kernel> kernels;
    for (const Kernel& original : given) {
      // Only the first is normalised, and convolve:scale still sees its sums from before that.
      Kernel kernel = original;
      const double sum = kernel.sum();
      if (kernels.empty() && std::fabs(sum) > 1e-12) kernel.scale(1 / sum, 1 / sum);
      kernels.push_back(
          ready(convolution.scaled(kernel, &original), settings.limits()).oriented(false));
    }
    picture.set_computed(convolution.run(kernels));
  });
}

Action repeated_convolution(const std::string& text, bool flipped, int repeats) {
  return each_picture([=, given = kernels_of(text)](Picture& picture, const Settings& settings) {
    const Convolution convolution(picture, settings);
    std::vector<Kernel> kernels;
    for (const Kernel& original : given) {
      Kernel::check_size(original.width, 1.0 * original.height * repeats, settings.limits());
      const Kernel kernel = ready(convolution.scaled(original), settings.limits());
      kernels.insert(kernels.end(), repeats, kernel.oriented(flipped));
    }
    if (!kernels.empty()) picture.set_computed(convolution.run(kernels));
  });
}

std::vector<std::string_view> morphology_methods() {
  std::vector<std::string_view> methods(kMorphologyNames.begin(), kMorphologyNames.end());
  methods.insert(methods.end(), {"Convolve", "Correlate"});
  return methods;
}

Action parse_morphology(Words words) {
  const std::vector<std::string_view> methods = morphology_methods();
  const std::string_view word = words[0];
  const std::size_t colon = word.find(':');
  const std::size_t method = parse_keyword(word.substr(0, colon), methods, "method");
  const bool convolves = method >= kMorphologyNames.size();
  const int repeats =
      colon == std::string_view::npos
          ? 1
          : parse_integer(word.substr(colon + 1), convolves ? 0 : -kMostRepeats, kMostRepeats);
  if (convolves) return repeated_convolution(words[1], methods[method] == "Convolve", repeats);
  return [=, kernels = kernels_of(words[1])](Job& job) {
    job.for_each([=, &job](Picture& picture, const Settings& settings) {
      apply_morphology(picture, static_cast<Morphology>(method), repeats, kernels, settings,
                       [&]() -> plan::Evaluator& { return job.evaluator(); });
    });
  };
}

}  // namespace

void declare_convolve(Options& options) {
  options.push_back({
      .name = "-convolve",
      .arguments = "KERNEL",
      .summary = "Correlate with a kernel, divided by its sum",
      .details = fmt::format(
          "KERNEL is one of:\n"
          "  1,2,1,2,4,2,1,2,1    a square list of values, with commas or blanks between them\n"
          "  WxH+X+Y: VALUES      any size, row by row; the origin +X+Y is optional\n"
          "  NAME or NAME:ARGS    such as Sobel:90, Gaussian:0x2 or Disk:3\n"
          "  @FILE                any of these, from a text file\n"
          "A value of nan or - is skipped. Kernels joined by ; run one after another.\n\n"
          "The names are {}.\n\n"
          "-define convolve:scale=[FACTOR][!|^][,IDENTITY][%] normalises the kernel (! by its sum, "
          "^ its\n"
          "positive and negative cells apart), multiplies it by FACTOR and adds IDENTITY at the "
          "origin.\n"
          "Like -bias, it also acts on the blurs.",
          join(kernel_names(), ", ")),
      .differences = "A kernel with skipped cells is divided by the sum of the others, where "
                     "ImageMagick gives black.\n"
                     "The numbered types of FreiChen are refused.\n"
                     "A kernel's file may have a byte order mark, UTF-16, CRLF and # comments.",
      .calls =
          [] {
            return Calls{
                {"{values}", {{"values", ParameterType::Reals, "A square kernel, row by row"}}}};
          },
      .parse = parse_convolve,
  });
  options.push_back({
      .name = "-morphology",
      .arguments = "METHOD[:N] KERNEL",
      .summary = "Erode, dilate, open, close or convolve with a kernel",
      .details = fmt::format(
          "METHOD is one of {}; or Convolve, which turns the kernel by 180 degrees, or Correlate.\n"
          "Dilate spreads white, and so thins ink. Each step runs N times; -1 repeats an erosion "
          "or\n"
          "a dilation until nothing changes.\n"
          "KERNEL is as for -convolve, but is not divided by its sum. The usual shapes are "
          "Square:R,\n"
          "Rectangle:WxH, Diamond:R, Octagon:R, Disk:R, Plus:R and Cross:R. A rectangle costs the\n"
          "logarithm of its sides, any other shape its area.",
          join(kMorphologyNames, ", ")),
      .differences =
          "-define morphology:compose is refused, and so are HitAndMiss, Thinning, Thicken, "
          "Distance and the Intensity methods.\n"
          "Repeats go on while any sample changes; ImageMagick may stop a pixel short.",
      .choices = morphology_methods(),
      .calls =
          [] {
            return Calls{{"{method}:{iterations} {kernel}",
                          {choice("method", "What to do"),
                           {"kernel", ParameterType::Text, "Such as Disk:3, or as for -convolve"},
                           integer("iterations", "How often; -1 is until nothing changes", 1)}}};
          },
      .parse = parse_morphology,
  });
  options.push_back({
      .name = "-bias",
      .arguments = "VALUE",
      .kind = Kind::Setting,
      .summary = "Add a value to the result of each convolution",
      .details = "VALUE is out of 65535, or a percentage. 50% shows negative results as dark gray.",
      .calls =
          [] {
            return Calls{{"{percent}%", {real("percent", "The value, as a share of white")}}};
          },
      .parse =
          [](Words words) {
            parse_bias(words[0]);
            return set(
                [text = words[0]](Settings& s) { s.files.defines.set("convolve:bias", text); });
          },
  });
  options.push_back({
      .name = "+bias",
      .kind = Kind::Setting,
      .summary = "Add no bias",
      .parse =
          [](Words) { return set([](Settings& s) { s.files.defines.erase("convolve:bias"); }); },
  });
}

}  // namespace pixwind::ops
