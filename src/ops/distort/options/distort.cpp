#include "base/text.h"
#include "ops/arguments/text_file.h"
#include "ops/distort/distortion.h"
#include "ops/job/option.h"

namespace pixwind::ops {
namespace {

struct DistortionMethod {
  std::string_view name;
  Distortion (*make)(const DistortionRequest&);  // null for Resize
};

constexpr DistortionMethod kDistortionMethods[] = {
    {"Affine", affine},
    {"AffineProjection", affine_projection},
    {"Arc", arc},
    {"Barrel", barrel},
    {"BarrelInverse", barrel_inverse},
    {"Bilinear", bilinear_forward},
    {"BilinearForward", bilinear_forward},
    {"BilinearReverse", bilinear_reverse},
    {"DePolar", depolar},
    {"Perspective", perspective},
    {"PerspectiveProjection", perspective_projection},
    {"Polar", polar},
    {"Polynomial", polynomial_fit},
    {"Resize", nullptr},
    {"RigidAffine", rigid_affine},
    {"ScaleRotateTranslate", scale_rotate_translate},
    {"Shepards", shepards},
    {"SRT", scale_rotate_translate},
};

std::vector<double> distortion_numbers(std::string_view text) {
  std::vector<double> numbers = parse_list(text);
  for (const double number : numbers) in_range(number, -1e9, 1e9, "a number");
  return numbers;
}

Action parse_distort(bool fits, Words words) {
  const auto make = parse_choice(words[0], kDistortionMethods, "method").make;
  if (make == nullptr) {
    return each_picture(
        [request = SizeRequest(words[1])](Picture& picture, const Settings& settings) {
          distort_to_size(picture, request.resolve(size_of(picture), settings.limits()), settings);
        });
  }
  const auto with = [=](const std::vector<double>& numbers) {
    return each_picture([=](Picture& picture, const Settings& settings) {
      distort(picture, make({numbers, size_of(picture), picture.page, fits, settings.defines()}),
              settings);
    });
  };
  if (!words[1].starts_with('@')) return with(distortion_numbers(words[1]));
  return [with, path = words[1].substr(1)](Job& job) {
    with(distortion_numbers(read_text_file(path, job.settings.limits())))(job);
  };
}

}  // namespace

void declare_distort(Options& options) {
  options.push_back({
      .name = "-distort",
      .arguments = "METHOD NUMBERS",
      .summary = "Move the pixels by a geometric map, and keep the size",
      .details =
          "POINTS are pairs U,V X,Y, each of a place in the picture and the place that it moves "
          "to.\n"
          "  SRT                     [X,Y] [SCALE[,SCALE_Y]] ANGLE [NEW_X,NEW_Y]\n"
          "  Affine, RigidAffine     POINTS\n"
          "  AffineProjection        SX,RX,RY,SY,TX,TY\n"
          "  Perspective             POINTS, four or more; -mattecolor lies beyond the horizon\n"
          "  PerspectiveProjection   SX,RY,TX,RX,SY,TY,PX,PY\n"
          "  BilinearForward, BilinearReverse, Shepards   POINTS\n"
          "  Polynomial              ORDER POINTS\n"
          "  Barrel, BarrelInverse   A B C [D [X,Y]]\n"
          "  Arc                     ANGLE [TURN [TOP_RADIUS [BOTTOM_RADIUS]]]\n"
          "  Polar, DePolar          OUTER[,INNER [X,Y [FROM,TO]]]\n"
          "  Resize                  SIZE, as for -resize\n"
          "@FILE reads the numbers, with 1000 pairs at most. Each pixel is an elliptical weighted "
          "average\n"
          "(EWA) by -filter, Robidoux by default; -filter Point uses -interpolate, and is "
          "quicker.\n"
          "-virtual-pixel says what lies around the picture. The defines are "
          "distort:viewport=WxH+X+Y,\n"
          "distort:scale and shepards:power.",
      .differences = "Where the scale varies, a pixel averages no more than a shrinking by 64 "
                     "would, and the horizon "
                     "is always smooth.\n"
                     "Polynomial averages over the true ellipse, where ImageMagick's derivatives "
                     "lack factors.\n"
                     "Cylinder2Plane and Plane2Cylinder are refused.",
      .choices = names_of(kDistortionMethods),
      .parse = std::bind_front(parse_distort, false),
  });
  options.push_back({
      .name = "+distort",
      .arguments = "METHOD NUMBERS",
      .summary = "Distort into a size that holds the whole result",
      .details = "The result's place on the canvas becomes its offset. See -distort.",
      .choices = names_of(kDistortionMethods),
      .call_name = "distort_to_fit",
      .parse = std::bind_front(parse_distort, true),
  });
  options.push_back({
      .name = "-interpolate",
      .arguments = "METHOD",
      .kind = Kind::Setting,
      .summary = "Choose how -fx, -swirl, -clut and the like read between pixels",
      .details = fmt::format("METHOD is one of {}.\nThe default is Bilinear.",
                             join(names_of(interpolations()), ", ")),
      .differences = "Average9, Average16, Background and Mesh are refused.",
      .choices = names_of(interpolations()),
      .parse =
          [](Words words) {
            return assign(&Settings::interpolation,
                          &parse_choice(words[0], interpolations(), "method"));
          },
  });
  options.push_back(resetting("+interpolate", "Go back to Bilinear", &Settings::interpolation));
}

}  // namespace pixwind::ops
