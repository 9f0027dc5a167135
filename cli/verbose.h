#pragma once

#include <string>
#include <vector>

/// The lines of `-verbose`, in ImageMagick's shapes. They are made from the files once those are
/// written, so there is none for a stream or a made picture.
namespace pixwind::cli {

/// A line for each picture of a file that was read.
std::string lines_of_input(const std::string& path);

struct Conversion {
  std::string input;
  std::vector<std::string> outputs;
  double seconds = 0;
  bool is_comparison = false;  ///< Its picture is a new one, with no canvas and no type.
};

/// A line for each output. It has the input's format, and the input's size too if that differs.
std::string lines_of(const Conversion& conversion);

}  // namespace pixwind::cli
