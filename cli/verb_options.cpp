#include "verb_options.h"

#include "base/fail.h"
#include "base/text.h"
#include "catalogue.h"

namespace pixwind::cli {

std::optional<std::size_t> VerbOptions::arguments_of(const std::string& name) const {
  for (const OptionInfo& option : verb_options(verb_)) {
    if (option.name == name) return option.arguments.size();
  }
  return std::nullopt;
}

void VerbOptions::take(const std::string& name, const std::string& argument) {
  if (name == "-path") {
    folder = argument;
  } else if (name == "-format") {
    extension = argument.substr(argument.starts_with('.') ? 1 : 0);
  } else if (name == "-geometry") {
    geometry_ = argument;
  } else if (verb_ == "composite" && name == "-tile") {
    define("compose:tile", "true");
  } else if (verb_ == "composite") {
    settings_.insert(settings_.end(),
                     {"-compose", name == "-watermark" ? "Modulate" : name.substr(1)});
    define("compose:args", argument);
  } else if (name == "-tile") {
    tiles_ = argument;
  } else if (name == "-mode") {
    take_montage_mode(to_lower(argument));
  } else if (name[0] == '+') {
    settings_.insert(settings_.end(), {"+define", "montage:" + name.substr(1)});
  } else {
    define(name == "-borderwidth" ? "montage:border" : "montage:" + name.substr(1), argument);
  }
}

std::vector<std::string> VerbOptions::closing_words() const {
  std::vector<std::string> words = settings_;
  if (verb_ == "montage") {
    words.insert(words.end(), {"-montage", tiles_, geometry_.value_or("120x120+4+3>")});
  }
  if (verb_ != "composite") return words;
  // Unlike the operator, the tool places a resized picture by its true size.
  std::string placement = geometry_.value_or("+0+0");
  const std::size_t offset = placement.find_first_of("+-");
  if (offset != 0 && offset != std::string::npos) {
    words.insert(words.end(), {"(", "-clone", "0", "-resize", placement.substr(0, offset), ")",
                               "-swap", "0,-1", "+delete"});
    placement.erase(0, offset);
  }
  words.insert(words.end(), {"-geometry", placement, "-swap", "0,1", "-composite"});
  return words;
}

void VerbOptions::define(const std::string& key, const std::string& value) {
  settings_.insert(settings_.end(), {"-define", key + "=" + value});
}

void VerbOptions::take_montage_mode(const std::string& mode) {
  if (mode == "frame") {
    define("montage:frame", "15x15+3+3");
    return define("montage:shadow", "");
  }
  if (mode != "unframe" && mode != "concatenate") {
    fail_usage("-mode {}: expected Frame, Unframe or Concatenate", quoted_text(mode));
  }
  for (const char* key : {"montage:frame", "montage:shadow", "montage:border"}) {
    settings_.insert(settings_.end(), {"+define", key});
  }
  if (mode != "concatenate") return;
  geometry_ = "+0+0";
  settings_.insert(settings_.end(), {"-gravity", "NorthWest"});
}

}  // namespace pixwind::cli
