#pragma once

#include "ops/describe/escapes.h"
#include "ops/draw/painter.h"

namespace pixwind::ops::draw {

/// The argument of `-draw`, parsed: a program in ImageMagick's vector language, MVG. The language
/// has no loops, and a drawing is limited in its length and in how deep it nests.
class Drawing {
 public:
  /// Throws ErrorCode::Usage, or ErrorCode::Limit.
  explicit Drawing(std::string_view text);

  /// The inputs that its `image` commands name, in order.
  const std::vector<std::string>& image_names() const { return image_names_; }

  /// `images` are held, one for each of those names.
  void draw_on(const Subject& subject, const std::vector<Picture>& images) const;

  /// What its commands work on.
  struct State {
    const Subject& subject;
    const std::vector<Picture>& images;
    Painter painter;
    Style style;
    std::vector<Style> saved;
  };
  using Step = std::function<void(State&)>;

 private:
  std::vector<Step> steps_;
  std::vector<std::string> image_names_;
};

}  // namespace pixwind::ops::draw
