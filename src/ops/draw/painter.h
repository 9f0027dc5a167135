#pragma once

#include "ops/draw/coverage.h"
#include "ops/draw/typesetter.h"

namespace pixwind::ops::draw {

/// All that decides how a shape or a text looks: the settings, and what only `-draw` can set.
struct Style {
  enum class Anchor { Start, Middle, End };
  enum class Decoration { None, Underline, Overline, LineThrough };

  Settings settings;
  Mark::Inside fill_rule = Mark::Inside::EvenOdd;
  double fill_opacity = 1;
  double stroke_opacity = 1;
  std::optional<Anchor> anchor;  ///< Of text; it goes before the gravity.
  Decoration decoration = Decoration::None;
};

/// Draws on a picture. Shapes and texts gather in one layer, which the host rasterises and the
/// device lays over the picture. As in ImageMagick, whole coordinates are the centres of pixels.
class Painter {
 public:
  /// Leaves the picture as it is until flush().
  Painter(Picture& picture, plan::Evaluator& evaluator)
      : picture_(picture), evaluator_(evaluator) {}

  /// Fills a path, with its outline, and then strokes it.
  void draw(Path path, const Style& style);

  /// Gives one pixel the fill.
  void draw_point(Position at, const Style& style);

  /// Writes text, turned by the linear part of `turn`. Without a gravity, `offset` is the start of
  /// the first baseline.
  void write(TextBlock text, Position offset, const Transform& turn, const Style& style);

  /// The picture, with all that has been drawn so far.
  Picture& flush();

  plan::Evaluator& evaluator() const { return evaluator_; }

 private:
  void fill(Mark mark, const Style& style);
  void fill_with_outline(const std::shared_ptr<const Path>& path, const Transform& transform,
                         const Style& style, bool may_be_crisp = true);
  void stroke(const std::shared_ptr<const Path>& path, const Transform& transform, double pixels,
              const Style& style);
  void add(Mark mark);
  plan::NodePtr take_layer(bool is_gray);
  void lay_on_picture(const plan::NodePtr& layer);

  Picture& picture_;
  plan::Evaluator& evaluator_;
  std::vector<Mark> marks_;
  Rect area_;  // that the marks may touch
};

/// `tile` repeated over `size`, from its pixel at the offset of `start`.
plan::NodePtr tiled(const plan::NodePtr& tile, Size size, const Box& start);

}  // namespace pixwind::ops::draw
