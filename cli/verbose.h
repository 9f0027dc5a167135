#pragma once

#include <string>
#include <vector>

/// The lines of `-verbose`, in ImageMagick's shapes. They are made from the files once those are
/// written, so a stream gets none, and a file that was replaced is described as it now is.
namespace pixwind::cli {

/// A line for each picture of an input that is a file, but not of a PDF or an SVG.
std::string lines_of_input(const std::string& input);

struct Conversion {
  std::vector<std::string> inputs;  ///< One or more.
  std::vector<std::string> outputs;
  double seconds = 0;
  bool is_comparison = false;  ///< Its picture is a new one, with no canvas and no type.
};

/// A line for each output. It has the input's format, and the input's size too if that differs.
std::string lines_of(const Conversion& conversion);

}  // namespace pixwind::cli
