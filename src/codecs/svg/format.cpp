#include "codecs/svg/format.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "codecs/animation/canvas.h"
#include "codecs/common/renderer.h"
#include "codecs/common/whole_picture.h"
#include "codecs/png/format.h"

namespace pixwind::codecs {
namespace {

constexpr double kCssPixelsPerInch = 96;

bool is_svg(std::string_view head) {
  if (head.starts_with("\xef\xbb\xbf")) head.remove_prefix(3);
  head = trim(head);
  if (!head.starts_with('<')) return false;
  // A long comment, such as a licence, may hide the root element.
  const std::size_t comment = head.rfind("<!--");
  return head.find("<svg") != head.npos || head.find("DOCTYPE svg") != head.npos ||
         (comment != head.npos && head.find("-->", comment) == head.npos);
}

/// A document that comes through the standard input has no address, so librsvg follows no reference
/// in it but to the data that it holds itself.
Page draw_svg(const OpenableInput& file, const std::vector<std::string>& options) {
  std::vector<std::string> words{"rsvg-convert", "--format=png"};
  words.insert(words.end(), options.begin(), options.end());
  return embedded_page(file.context(), file.run(std::move(words), "librsvg2-bin"), kPngFormat);
}

/// The size of a drawing, and of the picture in whose middle it lies.
struct SvgSizes {
  std::array<double, 2> drawing;
  std::array<double, 2> picture;
};

/// `-size` is a box that the drawing is fitted into; otherwise `-density` scales it.
SvgSizes svg_sizes(std::array<double, 2> own, const FileSettings& settings) {
  const auto [width, height] = settings.size.value_or(std::array{0, 0});
  const double across = width / own[0];
  const double down = height / own[1];
  if (width > 0 && height > 0) {
    const double scale = std::min(across, down);
    return {{own[0] * scale, own[1] * scale}, {1.0 * width, 1.0 * height}};
  }
  const Resolution density = density_per_inch(settings, kCssPixelsPerInch);
  const double scale = std::max(across, down);
  const std::array size{own[0] * (scale > 0 ? scale : density.x / kCssPixelsPerInch),
                        own[1] * (scale > 0 ? scale : density.y / kCssPixelsPerInch)};
  return {size, size};
}

std::vector<Page> scan_svg(const SharedReadContext& input) {
  const auto file = std::make_shared<const OpenableInput>(input);
  std::optional<std::array<double, 2>> own_size = svg_size(read_contents(*input));
  if (!own_size) {
    const Layout drawn = draw_svg(*file, {}).info.layout;
    own_size = {1.0 * drawn.width, 1.0 * drawn.height};
  }
  const SvgSizes sizes = svg_sizes(*own_size, input->settings);
  const auto [red, green, blue, alpha] =
      input->settings.background.value_or(std::array<double, 4>{255, 255, 255, 255});
  PictureInfo info{
      rendered_layout(*input, sizes.picture[0], sizes.picture[1], alpha < 255 ? 4 : 3)};
  info.metadata.origin = {FileFormat::Svg, ColourSpace::Rgb, Compression::Zip};
  info.metadata.resolution = density_per_inch(input->settings, kCssPixelsPerInch);
  const Layout drawing = rendered_layout(*input, sizes.drawing[0], sizes.drawing[1], 4);
  const std::vector options{fmt::format("--width={}", drawing.width),
                            fmt::format("--height={}", drawing.height),
                            fmt::format("--page-width={}", info.layout.width),
                            fmt::format("--page-height={}", info.layout.height),
                            fmt::format("--left={}", (info.layout.width - drawing.width) / 2),
                            fmt::format("--top={}", (info.layout.height - drawing.height) / 2),
                            fmt::format("--background-color=rgba({:.0f},{:.0f},{:.0f},{:.4f})", red,
                                        green, blue, alpha / 255)};
  return {{std::move(info), decoding_whole([file, options](const MutableImageView& to) {
             // The PNG has alpha only if it needs it.
             FrameCanvas canvas(to.layout.width, to.layout.height, SampleType::U8);
             canvas.paint(read_whole(draw_svg(*file, options)).view, 0, 0, {.blends = false});
             canvas.copy_to(0, to);
           })}};
}

}  // namespace

const Format kSvgFormat{
    .id = FileFormat::Svg,
    .name = "SVG",
    .words = "svg rsvg msvg",
    .mime_type = "image/svg+xml",
    .reads = "What librsvg draws, at `-density` or `-size`, on `-background`",
    .holds = {.alpha = true},
    .recognise = is_svg,
    .scan = scan_svg,
};

}  // namespace pixwind::codecs
