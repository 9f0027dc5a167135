#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/job/option.h"

namespace pixwind::ops {

void declare_virtual_pixel(Options& options) {
  options.push_back({
      .name = "-virtual-pixel",
      .arguments = "METHOD",
      .kind = Kind::Setting,
      .summary = "Choose what blurs and kernels see outside the picture",
      .details = fmt::format("METHOD is one of {}.\n\nThe default is Edge. Transparent gives "
                             "pictures an alpha channel; Background gives them\n"
                             "colour or alpha if -background has it.",
                             join(names_of(virtual_pixel_methods()), ", ")),
      .differences = "CheckerTile, Dither and Random are refused.",
      .choices = names_of(virtual_pixel_methods()),
      .parse =
          [](Words words) {
            const VirtualPixel method = parse_choice(words[0], virtual_pixel_methods(), "method");
            return assign(&Settings::virtual_pixel, method);
          },
  });
  options.push_back(resetting("+virtual-pixel", "Go back to Edge", &Settings::virtual_pixel));
}

}  // namespace pixwind::ops
