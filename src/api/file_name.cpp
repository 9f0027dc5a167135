#include "pixwind/file_name.h"

#include "codecs/names.h"

namespace pixwind {

FileName split_file_name(const std::string& name) {
  return codecs::split_input_name(name);
}

std::string numbered_path(const std::string& path, int number) {
  return codecs::OutputName{.path = path, .literal = true}.numbered(number);
}

}  // namespace pixwind
