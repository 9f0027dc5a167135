#pragma once

#include <map>

#include "codecs/stored.h"
#include "ops/job/channels.h"
#include "ops/job/settings.h"

namespace pixwind {
struct PageFindings;
}  // namespace pixwind

namespace pixwind::ops {

struct ColourModel;
struct Inks;

/// A picture in the list: a recipe for its pixels, and what is known of it without them.
struct Picture {
  plan::NodePtr node;
  int depth = 8;
  Metadata metadata;
  ChannelMask mask;
  bool linear = false;  ///< Whether the values are linear light, and not sRGB-encoded.

  /// What its three colour channels mean, as HSL or Lab; null for red, green and blue.
  const ColourModel* space = nullptr;

  /// How often noise was added, so that one seed never gives the same layer twice.
  int noise_layers = 0;

  /// The file's orientation. Unlike the metadata's, it outlasts `-strip`, as in ImageMagick.
  int orientation = 0;

  /// The canvas, and the picture's place on it. An operator that changes the size must keep it
  /// true.
  Canvas page;

  /// The argument of `-geometry`, which says where `-composite` puts it.
  std::optional<std::string> placement;

  /// The box of `-region`, outside which operators leave it as it is.
  std::optional<Box> region;

  /// Where it was read from, if anywhere.
  std::shared_ptr<const codecs::StoredPicture> stored;

  /// Until an operator converts it, it is described in the colour space of that file.
  bool in_stored_space = true;

  /// Whether its one colour channel stands for three equal ones, as after `-threshold`. They come
  /// back when channels are chosen or separated.
  bool has_folded_colours = false;

  bool stripped = false;                ///< After `-strip`, the page is not written.
  bool without_other_profiles = false;  ///< Those that the file has, and the metadata does not.

  /// What `-set` gave it, by keys in lower case.
  std::map<std::string, std::string> properties;

  /// What operators found in it and did about that, for --explain.
  std::vector<std::string> findings;

  /// The same as typed values, from the operators that repair scans.
  std::shared_ptr<const PageFindings> page_findings;

  /// The separations of a picture that is still CMYK. `node` then shows them roughly, in RGB.
  std::shared_ptr<const Inks> inks;

  bool has_named_profile = false;  ///< Whether its ICC profile is one that `-profile` gave it.

  /// For messages.
  std::string name() const;

  /// The page, with the picture's size where it has no canvas.
  Canvas whole_page() const;

  const Layout& layout() const { return node->layout; }
  Selection selection() const { return mask.select(layout()); }

  /// Takes pixels with new values, which no palette and no small depth holds any more.
  void set_computed(plan::NodePtr computed);

  /// The same, for the operators that ImageMagick applies to a palette, which so stays one.
  void set_recoloured(plan::NodePtr recoloured);

  /// Undoes `has_folded_colours`.
  void unfold_colours();

  /// Forgets the EXIF, the XMP and the comment.
  void drop_descriptions();
};

inline Size size_of(const Picture& picture) {
  return {picture.layout().width, picture.layout().height};
}

Picture picture_of(plan::NodePtr node, int depth, const Metadata& metadata = {});
Picture picture_of(std::unique_ptr<RowSource> stream);

/// Applies the settings that hold for pictures as they are read.
void apply_read_settings(Picture& picture, const Settings& settings);

/// Applies `-units` and `-density`.
void apply_resolution(Picture& picture, const Settings& settings);

/// Gives a picture the colour or alpha that its virtual pixels have. ImageMagick does so before
/// every operator and before writing, whether or not they look outside the picture.
void widen_for_border(Picture& picture, const Settings& settings);

/// What is written for a picture: its layout, with the type that holds its depth.
PictureInfo result_info(Picture& picture, const Settings& settings);

/// The picture's pixels in `layout`, which has its size.
plan::NodePtr result_pixels(const Picture& picture, const Layout& layout);

}  // namespace pixwind::ops
