#include "ops/job/site_names.h"

#include <filesystem>

#include "base/text.h"
#include "codecs/foreign.h"
#include "codecs/formats.h"
#include "codecs/names.h"

namespace pixwind::ops {
namespace {

// Empty unless the name starts with a word that ImageMagick knows, and a colon.
std::string coder_prefix(const std::string& name) {
  const std::size_t colon = name.find(':');
  if (colon == std::string::npos || io::exists(name)) return "";
  std::string word = to_lower(name.substr(0, colon));
  return codecs::is_magick_format(word) ? word : "";
}

void check_word(const std::string& word, Access access, const std::string& name) {
  const codecs::Format* format = codecs::find_format(word);
  check_coder_policy(format != nullptr ? format->name : word, word, access, name);
}

}  // namespace

void check_name_by_policy(const std::string& name, Access access) {
  if (site().rules.empty()) return;
  const std::string prefix = coder_prefix(name);
  const std::string path =
      codecs::parse_input_name(name.substr(prefix.empty() ? 0 : prefix.size() + 1)).path;
  check_path_policy(path, access);
  const std::string extension = to_lower(std::filesystem::path(path).extension().native());
  if (!prefix.empty()) return check_word(prefix, access, name);
  if (!extension.empty()) check_word(extension.substr(1), access, name);
}

void check_prefix_by_policy(const std::string& name, Access access) {
  if (site().rules.empty()) return;
  if (const std::string prefix = coder_prefix(name); !prefix.empty())
    check_word(prefix, access, name);
}

}  // namespace pixwind::ops
