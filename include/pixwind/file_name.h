#pragma once

#include <string>

namespace pixwind {

/// The parts of an input's name, which joined give the name again: "png:", "scan.png" and "[0]".
struct FileName {
  std::string prefix;  ///< A format's word and its colon, or nothing.
  std::string path;
  std::string brackets;  ///< The pages, size or region in their brackets, or nothing.
};

/// The name of a file that exists has no syntax, so this looks at the disk.
FileName split_file_name(const std::string& name);

/// Where picture `number` goes when several are written to a path whose format holds one:
/// "out-0.png" for "out.png". A % in the path is only a character.
std::string numbered_path(const std::string& path, int number);

}  // namespace pixwind
