#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "codecs/codecs.h"
#include "codecs/metadata/icc.h"
#include "ops/arguments/colour_spec.h"
#include "ops/arguments/region.h"
#include "ops/job/border.h"

namespace pixwind::ops {

struct ComposeMode;
struct DrawSettings;
struct FilterKind;
struct Interpolation;
struct PictureType;

enum class Metric { Ae, Mae, Mse, Rmse, Psnr, Pae };

/// The argument of `-delay`.
struct Delay {
  int ticks = 0;
  std::optional<int> ticks_per_second;
  char bound =
      0;  ///< With '>' it only shortens longer delays, and with '<' lengthens shorter ones.
};

struct AnimationSettings {
  std::optional<Delay> delay;  ///< This and the next are for the pictures that are read later.
  std::optional<Disposal> disposal;
  std::optional<int> loops;  ///< For those that are written.

  /// The length of the list when -delay was last given, to tell that it came too late.
  int pictures_before_delay = 0;
};

/// What earlier options have set for later ones.
struct Settings {
  codecs::FileSettings files;  ///< With the `-define`s and limits, which operators read too.
  const FilterKind* filter = nullptr;            ///< Null for each operator's default.
  const Interpolation* interpolation = nullptr;  ///< Null for Bilinear.
  VirtualPixel virtual_pixel;
  Colour background = kWhiteColour;
  bool background_is_given = false;  ///< If not, a file's own takes its place.
  Colour border_colour{223, 223, 223};
  Colour matte_colour{189, 189, 189};  ///< Of frames.
  Colour fill;
  std::shared_ptr<const DrawSettings> drawing;  ///< Null for the defaults; see drawing_of().
  Gravity gravity;
  const ComposeMode* compose = nullptr;  ///< Null for Over.
  double fuzz = 0;                       ///< In levels.
  std::optional<Region> size;            ///< Of the canvases that `xc:` makes.
  std::optional<Region> page;
  std::optional<std::string> comment;  ///< With its escapes.
  std::optional<std::string> label;    ///< The same.
  const PictureType* type = nullptr;   ///< What pictures are written as; null for what they are.
  std::optional<int> depth;
  std::optional<Resolution> density;  ///< Without a unit.
  std::optional<ResolutionUnit> units;
  codecs::IccOptions icc;
  AnimationSettings animation;
  double attenuate = 1;
  std::optional<std::uint32_t> seed;
  bool respects_parentheses = false;

  std::optional<std::string> format;  ///< What `info:` writes, with its escapes.
  int precision = 6;                  ///< The significant digits of printed numbers.
  std::optional<bool> ping;
  bool verbose = false;
  Metric metric = Metric::Rmse;
  Colour highlight{241, 0, 30, 204};  ///< Of the pixels that differ in a comparison.
  Colour lowlight{255, 255, 255, 204};

  const Defines& defines() const { return files.defines; }
  const Limits& limits() const { return files.limits; }
  Border border() const { return make_border(virtual_pixel, background); }

  /// A limit on threads can only lower their number.
  void set_limits(const Limits& given) {
    files.limits = given;
    files.threads = static_cast<int>(std::clamp<std::int64_t>(given.threads, 1, files.threads));
  }
};

}  // namespace pixwind::ops
