#include "ops/filter/convolution.h"
#include "ops/job/option.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

Action parse_unsharp(Words words) {
  const Numbers numbers =
      parse_numbers(words[0], "RADIUSxSIGMA+GAIN+THRESHOLD, such as 0x1+1+0.05", 4);
  const Gaussian gaussian = Gaussian::from(numbers);
  const double gain = in_range(numbers.get(2, 1), -1e6, 1e6, "the gain");
  const double least_difference =
      plan::kWhite / 2 * in_range(numbers.get(3, 0.05), -1e6, 1e6, "the threshold");

  return each_picture([=](Picture& picture, const Settings& settings) {
    const plan::NodePtr blurred = Convolution(picture, settings).blurred(gaussian);
    picture.set_computed(plan::point({picture.node, blurred}, [&](std::span<const plan::Pixel> in) {
      plan::Pixel out = in[0];  // an unselected channel is not blurred, so it stays by itself
      for (std::size_t c = 0; c < out.size(); ++c) {
        const plan::Value difference = in[0][c] - in[1][c];
        out[c] = fma(gain, difference, in[0][c]);
        if (least_difference > 0)
          out[c] = if_less(abs(difference), least_difference, in[0][c], out[c]);
      }
      return out;
    }));
  });
}

}  // namespace

void declare_unsharp(Options& options) {
  options.push_back({
      .name = "-unsharp",
      .arguments = "RADIUSxSIGMA+GAIN+THRESHOLD",
      .summary = "Sharpen with an unsharp mask",
      .details = "Adds GAIN (default 1) times the difference from -blur RADIUSxSIGMA, wherever "
                 "twice that\n"
                 "difference reaches THRESHOLD, a fraction of white (default 0.05).",
      .calls =
          [] {
            return Calls{
                {"{radius}x{sigma}{+:gain}{+:threshold}",
                 {real("sigma", "The size of the detail, in pixels"),
                  real("gain", "How much of the detail is added", 1),
                  real("threshold", "The least contrast that is sharpened, from 0 to 1", 0.05),
                  real("radius", "How far the taps reach; 0 lets sigma decide", 0)}}};
          },
      .parse = parse_unsharp,
  });
}

}  // namespace pixwind::ops
