#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/integers.h"
#include "codecs/common/whole_picture.h"
#include "codecs/pdf/format.h"
#include "codecs/pdf/scanned_page.h"
#include "codecs/tiff/format.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

// Under pdf:scan, for the pages that are no scans: what OCR wants.
constexpr double kScanDensity = 300;

/// The sides of a rectangle, whose corners may come in any order.
std::array<double, 4> ordered_corners(const std::array<double, 4>& box) {
  return {std::min(box[0], box[2]), std::min(box[1], box[3]), std::max(box[0], box[2]),
          std::max(box[1], box[3])};
}

PdfPageBox box_of(const PdfDocument::Object& page, bool cropped) {
  constexpr std::array<double, 4> kLetter{0, 0, 612, 792};  // what readers assume
  std::array<double, 4> sides = ordered_corners(page["/MediaBox"].numbers<4>().value_or(kLetter));
  if (const auto crop = page["/CropBox"].numbers<4>(); crop && cropped) {
    const std::array<double, 4> inner = ordered_corners(*crop);
    sides = {std::max(sides[0], inner[0]), std::max(sides[1], inner[1]),
             std::min(sides[2], inner[2]), std::min(sides[3], inner[3])};
  }
  const double degrees = std::fmod(page["/Rotate"].number().value_or(0), 360);
  return {sides[0],
          sides[1],
          sides[2] - sides[0],
          sides[3] - sides[1],
          modulo(std::isfinite(degrees) ? static_cast<int>(degrees / 90) : 0, 4),
          page["/UserUnit"].number().value_or(1)};
}

/// Where nothing is painted the paper is white, which shows once a format drops alpha.
void whiten_bare_pixels(const MutableImageView& picture) {
  for (int y = 0; y < picture.layout.height; ++y) {
    std::uint8_t* pixel = as_u8(picture.row(y));
    for (int x = 0; x < picture.layout.width; ++x, pixel += 4) {
      if (pixel[3] == 0) std::fill_n(pixel, 3, 255);
    }
  }
}

/// As in ImageMagick the page is transparent, unless it stands among scans.
Page drawn_page(const std::shared_ptr<const OpenableInput>& file, int index, const PdfPageBox& box,
                bool cropped, bool among_scans) {
  const ReadContext& input = file->context();
  const Resolution density =
      density_per_inch(input.settings, among_scans ? kScanDensity : kPointsPerInch);
  const double across = density.x * box.unit;
  const double down = density.y * box.unit;
  const bool sideways = box.quarter_turns % 2 == 1;
  PictureInfo info{rendered_layout(
      input, (sideways ? box.height : box.width) * across / kPointsPerInch,
      (sideways ? box.width : box.height) * down / kPointsPerInch, among_scans ? 3 : 4)};
  info.metadata.origin = {FileFormat::Pdf, ColourSpace::Rgb, Compression::Zip};
  info.metadata.resolution = density;
  const std::string number = std::to_string(index + 1);
  std::vector<std::string> words{"pdftocairo",
                                 "-tiff",
                                 "-tiffcompression",
                                 "none",
                                 "-singlefile",
                                 "-f",
                                 number,
                                 "-l",
                                 number,
                                 "-rx",
                                 fmt::format("{:f}", across),
                                 "-ry",
                                 fmt::format("{:f}", down),
                                 "-W",
                                 std::to_string(info.layout.width),
                                 "-H",
                                 std::to_string(info.layout.height)};
  if (!among_scans) words.emplace_back("-transp");
  if (cropped) words.emplace_back("-cropbox");
  words.insert(words.end(), {"/dev/stdin", "-"});
  return {std::move(info), decoding_whole([file, words](const MutableImageView& to) {
            embedded_decoder(file->context(), file->run(words, "poppler-utils"), kTiffFormat,
                             to.layout)
                ->read(0, to);
            if (to.layout.has_alpha()) whiten_bare_pixels(to);
          })};
}

}  // namespace

std::vector<Page> scan_pdf(const SharedReadContext& input) {
  const auto file = std::make_shared<const OpenableInput>(input);
  const PdfDocument document(*file);
  const bool wants_scans = defined_flag(input->settings.defines, "pdf:scan").value_or(false);
  const bool cropped = defined_flag(input->settings.defines, "pdf:use-cropbox").value_or(false);
  const int count = document.page_count();
  check_wanted_pages(*input, count);
  std::vector<Page> pages(count);
  for (int index = input->first_wanted; index < count && index <= input->last_wanted; ++index) {
    check_cancelled();
    const PdfDocument::Object page = document.page(index);
    const PdfPageBox box = box_of(page, cropped);
    try {
      std::optional<Page> scan = wants_scans ? scanned_page(file, page, index, box) : std::nullopt;
      pages[index] = scan ? std::move(*scan) : drawn_page(file, index, box, cropped, wants_scans);
    } catch (const Error& error) {
      input->blame_page(index, error);
    }
    pages[index].unread = "text and drawings, which become pixels";
  }
  return pages;
}

}  // namespace pixwind::codecs
