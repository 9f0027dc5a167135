#pragma once

#include <map>

#include "ops/fx/expression.h"
#include "ops/fx/functions.h"
#include "ops/fx/syntax.h"
#include "ops/tone/moments.h"

namespace pixwind::ops::fx {

/// Whether a picture has something of this name, such as w, page.x or mean; whether it is only the
/// part before a dot; and whether finding it takes the pixels.
bool is_attribute(std::string_view name);
bool is_attribute_group(std::string_view name);
bool is_statistic(std::string_view name);

/// What an expression reads of its pictures. For one value they are read on the host. For a whole
/// picture, each place that is read becomes an input of a point program.
class Operands {
 public:
  enum class Purpose { OneValue, WholePicture };

  Operands(const ExpressionScope& scope, Purpose purpose);

  Term column();
  Term row();
  Term random();

  /// A component of the pixel that lies (x, y) from the own one, or else at (x, y).
  Term sample(int picture, bool is_relative, const Term& x, const Term& y, Component component);

  /// Without a channel, a statistic is of all together.
  double attribute(int picture, std::string_view name, std::optional<Component> channel);

  /// How many instructions the point program has so far.
  int program_length() const { return builder_.size(); }

  /// The picture whose selected channels have these values, in the order of its channels.
  plan::NodePtr finish(std::span<const std::optional<Term>> channels);

 private:
  /// A place that has been read, and the levels there.
  struct Reading {
    int picture;
    bool is_relative;
    Term x;
    Term y;
    plan::Pixel levels;
  };

  plan::Pixel read_on_host(int picture, double x, double y);
  plan::NodePtr moved(int picture, bool is_relative, const Term& x, const Term& y);
  plan::NodePtr at_one_place(int picture, double x, double y) const;
  plan::Pixel add_input(const plan::NodePtr& picture);

  const ExpressionScope& scope_;
  const bool is_whole_;
  plan::PointBuilder builder_;
  std::vector<plan::NodePtr> inputs_;
  std::vector<Reading> readings_;
  std::map<int, std::vector<Moments>> moments_;
  std::optional<std::uint32_t> random_key_;
};

}  // namespace pixwind::ops::fx
