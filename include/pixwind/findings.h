#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What `-clean-page` and the single repairs found on a scanned page, and what they did about it.
namespace pixwind {

/// The repairs, in the order in which they are made.
enum class Repair {
  Invert,    ///< Light letters on a dark ground became dark.
  Sheet,     ///< The sheet was cut out of a photograph, and its perspective undone.
  Borders,   ///< Black borders or the scanner's bed became paper.
  Light,     ///< Shadows and stains were evened out.
  Contrast,  ///< Pale ink was darkened.
  Strokes,   ///< Dotted or broken strokes were joined.
  Upright,   ///< The page was turned by quarters.
  Enlarge,   ///< Small text was enlarged.
  Spread,    ///< The halves of a two-page spread were straightened one by one.
  Curves,    ///< Curved or converging lines were straightened.
  Skew,      ///< The page was turned by a small angle.
  Rules,     ///< Rules that ran through text were removed.
  Dust,      ///< Specks were removed.
};

/// By the values of Repair: the names that `-define clean:NAME=false`, JSON and Python use.
inline constexpr std::array<std::string_view, 13> kRepairNames{
    "invert",  "sheet",  "borders", "light", "contrast", "strokes", "upright",
    "enlarge", "spread", "curves",  "skew",  "rules",    "dust"};

enum class PageTones { Bilevel, Gray, Colour };

inline constexpr std::array<std::string_view, 3> kPageTonesNames{"bilevel", "gray", "colour"};

/// An angle that was measured, whether or not the page was then turned by it.
struct PageAngle {
  double degrees = 0;     ///< The clockwise turn that puts the page right.
  double confidence = 0;  ///< From 0 to 1. No page is turned on less than a half.
};

struct PageFindings {
  int page = 0;        ///< Its place among the results, from 0.
  std::string source;  ///< The picture that it was made from, as messages name it.

  std::vector<Repair> repairs;  ///< What was done.

  /// Why a person should look at this page. For most pages it is empty.
  std::vector<std::string> doubts;

  PageAngle orientation;                ///< 0, 90, 180 or 270 degrees.
  PageAngle skew;                       ///< Of a spread, that of its left half.
  std::optional<PageAngle> right_skew;  ///< That of a spread's right half.

  double scale = 1;        ///< By which it was enlarged.
  int text_height_px = 0;  ///< Of the result's small letters; 0 if no text was found.
  bool has_pictures = false;
  PageTones tones = PageTones::Gray;  ///< Of the result.

  /// With `-define clean:preview=SIDE`: the bytes of two JPEG files, at most SIDE pixels a side.
  std::vector<std::uint8_t> preview_before;
  std::vector<std::uint8_t> preview_after;

  bool needs_review() const { return !doubts.empty(); }
};

}  // namespace pixwind
