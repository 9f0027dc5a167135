#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ops/describe/description.h"

namespace pixwind::ops {

class ComputedEscape;

/// Text with ImageMagick's escapes, such as `%w` and `%[EXIF:Make]`. It is parsed once, so what an
/// escape gives is never read as one.
class Escapes {
 public:
  /// As in ImageMagick, blanks at the start are dropped. Throws ErrorCode::Usage for an escape that
  /// pixwind lacks.
  explicit Escapes(std::string_view text);

  /// A file's name, in which only `%[filename:KEY]` is an escape.
  static Escapes of_file_name(std::string_view name);

  /// Where the text goes, which decides what a file's own texts may not put into it: control
  /// characters, and besides those a way out of a folder, or the syntax of an argument.
  enum class Use { Text, FileName, Argument };

  /// A property that the picture lacks gives no text, and a warning.
  std::string expand(const Subject& subject, Use use = Use::Text) const;

  /// Whether it may read other pictures of the list than its subject.
  bool names_pictures() const;

  /// The table of escapes, for --help.
  static std::string help();

 private:
  struct Piece {
    std::string text;
    bool is_key = false;
    std::shared_ptr<const ComputedEscape> computed;
  };

  Escapes() = default;
  void add_key(std::string_view key);

  std::vector<Piece> pieces_;
};

/// Has `take` given each picture from `first` on its expansion of `text`.
void set_text(Job& job, int first, const Escapes& text,
              const std::function<void(Picture&, std::string)>& take,
              Escapes::Use use = Escapes::Use::Text);

/// The `-format` text, or else ImageMagick's line, for each picture of the list. Unless told to
/// `keep` them, it releases the pictures as it goes.
std::string describe_list(Job& job, Reading reading, bool keep);

}  // namespace pixwind::ops
