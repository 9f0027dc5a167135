#pragma once

#include <optional>
#include <vector>

#include "codecs/codecs.h"
#include "ops/border.h"
#include "ops/channels.h"
#include "ops/colour.h"
#include "plan/measurer.h"

namespace pixwind::ops {

struct FilterKind;

/// A picture in the list: a recipe for its pixels, and what is known of it without them.
struct Picture {
  plan::NodePtr node;
  int depth = 8;
  Metadata metadata;
  ChannelMask mask;
  bool linear = false;  ///< Whether the values are linear light, and not sRGB-encoded.
  int noise_layers =
      0;  ///< How often noise was added, so that one seed never gives the same twice.

  const Layout& layout() const { return node->layout; }
  Selection selection() const { return mask.select(layout()); }

  /// Takes pixels with new values, which no palette and no small depth holds any more.
  void set_computed(plan::NodePtr computed);

  /// The same, for the operators that ImageMagick applies to a palette, which so stays one.
  void set_recoloured(plan::NodePtr recoloured);

  /// Forgets the EXIF, the XMP and the comment.
  void drop_descriptions();
};

struct Settings {
  codecs::FileSettings files;  ///< With the `-define`s and limits, which operators read too.
  const FilterKind* filter = nullptr;  ///< Null for each operator's default.
  VirtualPixel virtual_pixel;
  Colour background = kWhiteColour;
  std::optional<int> depth;
  double attenuate = 1;
  std::optional<std::uint32_t> seed;

  const Defines& defines() const { return files.defines; }
  const Limits& limits() const { return files.limits; }
  Border border() const { return make_border(virtual_pixel, background); }
};

/// The state that a command works on, from left to right.
struct Job {
  std::vector<Picture> pictures;
  Settings settings;

  /// Opens the device when it is first called.
  std::function<plan::Measurer&()> measurer;

  void add(std::unique_ptr<RowSource> stream);
  void add(const Band& whole, const Metadata& metadata);
};

/// Gives a picture the colour or alpha that its virtual pixels have. ImageMagick does so before
/// every operator and before writing, whether or not they look outside the picture.
void widen_for_border(Picture& picture, const Settings& settings);

/// What is written for a picture: its layout, with the type that holds its depth.
PictureInfo result_info(Picture& picture, const Settings& settings);

/// The picture's pixels in `layout`, which has its size.
plan::NodePtr result_pixels(const Picture& picture, const Layout& layout);

}  // namespace pixwind::ops
