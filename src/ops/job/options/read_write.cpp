#include "ops/files/outputs.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

Option writing_now(std::string_view name) {
  return {.name = name,
          .arguments = "FILE",
          .summary = "Write the list as it is now, and go on",
          .details =
              "FILE is any output, such as a.png, info:, null: or mpr:NAME, which keeps the "
              "list to be read\nas mpr:NAME later. Writing a file holds the list's pictures "
              "in memory.",
          .differences =
              "The file appears when the whole command has succeeded, or when the "
              "command reads it back.",
          .parse = [](Words words) { return std::bind_front(write_and_keep, words[0]); }};
}

}  // namespace

void declare_read_write(Options& options) {
  options.push_back({.name = "-read",
                     .arguments = "FILE",
                     .kind = Kind::Input,
                     .summary = "Read a file, even if its name looks like an option",
                     .call_name = "read_file"});
  options.push_back(called("write_copy", writing_now("-write")));
  options.push_back(called("write_and_restore", writing_now("+write")));
  options.push_back({
      .name = "-size",
      .arguments = "WxH",
      .kind = Kind::Setting,
      .summary = "Set the size of the pictures that xc:, gradient:, label: and the like make",
      .call_name = "canvas_size",
      .calls =
          [] {
            return Calls{{"{width}x{height}",
                          {integer("width", "In pixels"), integer("height", "In pixels")}}};
          },
      .parse = [](Words words) { return assign(&Settings::size, Region(words[0])); },
  });
  options.push_back(resetting("+size", "Make canvases of one pixel again", &Settings::size));
}

}  // namespace pixwind::ops
