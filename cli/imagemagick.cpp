#include "imagemagick.h"

#include <algorithm>

#include "base/text.h"
#include "catalogue.h"
#include "platform/file.h"
#include "platform/process.h"
#include "platform/system.h"
#include "platform/temporary.h"

namespace pixwind::cli {
namespace {

bool is_imagemagick(const std::string& path) {
  return system::is_other_program(path, "pixwind");
}

// Version 7 has `magick`, which takes any verb. Version 6 has only a program for each.
std::vector<std::string> words_in_folder(const std::string& folder, std::string_view verb) {
  const std::string magick = folder + "/magick";
  const std::string tool = folder + "/" + std::string(verb.empty() ? "convert" : verb);
  if (verb.empty() && is_imagemagick(magick)) return {magick};
  if (is_imagemagick(tool)) return {tool};
  if (is_imagemagick(magick)) return {magick, std::string(verb)};
  return {};
}

std::vector<std::string> words_on_path(std::string_view verb) {
  for (const std::string& folder : system::program_folders()) {
    if (auto words = words_in_folder(folder, verb); !words.empty()) return words;
  }
  return {};
}

std::vector<std::string> words_of_program(const std::string& program, std::string_view verb) {
  const std::size_t slash = program.rfind('/');
  const std::string name = program.substr(slash + 1);
  for (const std::string& folder : slash == std::string::npos
                                       ? system::program_folders()
                                       : std::vector{program.substr(0, slash)}) {
    const std::string path = std::string(folder).append("/").append(name);
    if (!is_imagemagick(path)) continue;
    const std::string_view own_verb = magick_verb(name);
    if (own_verb == verb || (own_verb == "convert" && verb.empty())) return {path};
    return own_verb.empty() ? std::vector{path, std::string(verb)} : words_in_folder(folder, verb);
  }
  return {};
}

}  // namespace

std::vector<std::string> find_fallback(std::string_view verb, bool through_link) {
  const std::optional<std::string> named = system::environment("PIXWIND_FALLBACK");
  if (named == "off") return {};
  if (named) return words_of_program(*named, verb);
  return through_link ? words_on_path(verb) : std::vector<std::string>();
}

SiteFiles find_site_files(bool through_link) {
  SiteFiles files;
  const auto add = [&](const std::string& folder) {
    if (std::ranges::count(files.folders, folder) == 0 && io::exists(folder)) {
      files.folders.push_back(folder);
    }
  };
  const std::string listed = system::environment("MAGICK_CONFIGURE_PATH").value_or("");
  for (const std::string_view folder : split(listed, ":")) add(std::string(folder));

  std::vector<std::string> prefixes{"", "/usr", "/usr/local"};
  if (const auto home = system::environment("MAGICK_HOME")) {
    prefixes.push_back(*home);
    add(*home);
  }
  if (const auto words = through_link ? words_on_path("") : std::vector<std::string>();
      !words.empty()) {
    prefixes.push_back(io::folder_of(io::folder_of(io::canonical_path(words[0]))));
  }
  for (const std::string& prefix : prefixes) {
    for (const char* folder : {"/share/ImageMagick-6", "/etc/ImageMagick-6", "/share/ImageMagick-7",
                               "/etc/ImageMagick-7", "/etc/ImageMagick"}) {
      add(prefix + folder);
    }
  }
  if (const auto home = system::environment("XDG_CONFIG_HOME")) add(*home + "/ImageMagick");
  if (const auto home = system::environment("HOME")) {
    add(*home + "/.config/ImageMagick");
    add(*home + "/.magick");
  }

  if (const std::optional<std::string> named = system::environment("PIXWIND_POLICY")) {
    if (*named != "off") files.policies = {*named};
  } else if (through_link) {
    for (const std::string& folder : files.folders) {
      if (io::exists(folder + "/policy.xml")) files.policies.push_back(folder + "/policy.xml");
    }
  }
  return files;
}

}  // namespace pixwind::cli
