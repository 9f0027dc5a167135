#pragma once

#include "ops/describe/description.h"
#include "ops/describe/statistics.h"

namespace pixwind::ops {

/// Writes a picture's colours in ImageMagick's forms.
class ColourWriter {
 public:
  explicit ColourWriter(const Subject& subject);

  /// "srgba(255,0,0,0.5)". A sample that is no whole level is a percentage.
  std::string function(const Colour& colour) const;

  /// "FF000080", with as many digits as the picture's depth needs.
  std::string hexadecimal(const Colour& colour) const;

  /// "(255,0,0,128)", the hexadecimal after a #, and a name or else the function, with `gap`
  /// between them.
  std::string in_full(const Colour& colour, std::string_view gap) const;

  /// A line for each colour, with its count.
  std::string histogram(std::span<const ColourCount> colours) const;

  /// "srgba"
  const std::string& space() const { return space_; }

  /// 255 or 65535.
  int largest_sample() const { return is_deep_ ? 65535 : 255; }

 private:
  std::vector<double> samples_of(const Colour& colour) const;
  int whole(double level) const;

  Layout layout_;
  std::string space_;
  bool is_deep_;
  int precision_;
};

}  // namespace pixwind::ops
