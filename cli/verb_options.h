#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pixwind::cli {

/// The options that belong to one verb, or mean something else there: see verb_options(). Those of
/// `composite` and `montage` become ordinary options at the end of the line.
class VerbOptions {
 public:
  explicit VerbOptions(std::string_view verb) : verb_(verb) {}

  /// How many words follow the option, if it is the verb's own.
  std::optional<std::size_t> arguments_of(const std::string& name) const;

  /// `argument` is empty if it takes none.
  void take(const std::string& name, const std::string& argument);

  /// The options that do the verb's work on the pictures that were read.
  std::vector<std::string> closing_words() const;

  /// Those of `mogrify -path` and `mogrify -format`.
  std::string folder;
  std::string extension;

 private:
  void define(const std::string& key, const std::string& value);
  void take_montage_mode(const std::string& mode);

  std::string_view verb_;
  std::vector<std::string> settings_;
  std::optional<std::string> geometry_;
  std::string tiles_ = "0x0";
};

}  // namespace pixwind::cli
