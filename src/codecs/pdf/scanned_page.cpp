#include "codecs/pdf/scanned_page.h"

#include <algorithm>
#include <cmath>

#include "codecs/common/whole_picture.h"
#include "codecs/formats.h"
#include "codecs/pdf/content.h"
#include "codecs/pdf/format.h"

namespace pixwind::codecs {
namespace {

using PdfObject = PdfDocument::Object;

// A page's text from OCR takes some 50 kB. The bound keeps a stream from inflating without end.
constexpr double kMostContentBytes = 256 << 10;
constexpr int kMostForms = 16;

// By this share of the page, a picture may miss the page's edges, or reach over them.
constexpr double kPageEdgeSlack = 0.03;

/// Collects what a page paints, through its forms.
class PageSurvey {
 public:
  explicit PageSurvey(const PdfObject& page) {
    follow(page["/Contents"].items(), page["/Resources"], {});
    for (const PdfObject& note : page["/Annots"].items()) {
      has_more = has_more || note["/Subtype"].name() != "/Link";
    }
  }

  std::optional<PdfObject> picture;
  PdfMatrix placement{};
  bool has_marks_under = false;
  bool has_more = false;  ///< Anything over the picture, or that could not be followed.

 private:
  void follow(const std::vector<PdfObject>& streams, const PdfObject& resources,
              const PdfPaintState& start) {
    std::string content;
    for (const PdfObject& stream : streams) {
      const bool is_small =
          (stored_bytes_ += stream["/Length"].number().value_or(0)) <= kMostContentBytes;
      const std::optional<Bytes> data =
          is_small && stream["/Filter"].items().size() < 2 ? stream.data(true) : std::nullopt;
      has_more = has_more || !data;
      if (!data) return;
      content.append(text_of(*data)).push_back('\n');
    }
    const auto mark = [&] { (picture ? has_more : has_marks_under) = true; };
    const auto paint = [&](const std::string& name, PdfPaintState state) {
      if (has_more) return;
      const PdfObject object = resources["/XObject"][name];
      if (object["/Subtype"].name() == "/Form" && ++forms_ <= kMostForms) {
        state.matrix =
            chained(object["/Matrix"].numbers<6>().value_or(kIdentityMatrix), state.matrix);
        return follow({object}, object["/Resources"].is_null() ? resources : object["/Resources"],
                      state);
      }
      has_more = picture || object["/Subtype"].name() != "/Image";
      picture = object;
      placement = state.matrix;
    };
    if (!follow_pdf_content(content, start, {mark, paint})) has_more = true;
  }

  double stored_bytes_ = 0;
  int forms_ = 0;
};

/// How a stored picture lies on the page as that is shown.
struct PdfPlacement {
  bool transposed = false;
  bool mirrored_across = false;  ///< These two after it has been transposed.
  bool mirrored_down = false;
  double width = 0;  ///< In points.
  double height = 0;
  bool fills_page = false;
};

/// Nothing if it is tilted, or if the page cuts it off.
std::optional<PdfPlacement> placement_on(const PdfPageBox& box, const PdfMatrix& painted) {
  // From the picture's corner, with y down, to the page as a unit square, with y down.
  PdfMatrix map = chained(chained({1, 0, 0, -1, 0, 1}, painted),
                          {1, 0, 0, -1, -box.left, box.bottom + box.height});
  map = chained(map, {1 / box.width, 0, 0, 1 / box.height, 0, 0});
  for (int turn = 0; turn < box.quarter_turns; ++turn) map = chained(map, {0, 1, -1, 0, 1, 0});
  const bool transposed = std::abs(map[1]) > std::abs(map[0]);
  const std::array<double, 2> extents{map[transposed ? 2 : 0], map[transposed ? 1 : 3]};
  constexpr double kMostTilt = 1e-4;
  if (!(std::abs(map[transposed ? 0 : 2]) + std::abs(map[transposed ? 3 : 1]) < kMostTilt))
    return std::nullopt;
  bool fills_page = true;
  for (int axis = 0; axis < 2; ++axis) {
    const double low = map[4 + axis] + std::min(extents[axis], 0.0);
    const double high = low + std::abs(extents[axis]);
    if (!(low >= -kPageEdgeSlack && high <= 1 + kPageEdgeSlack && high > low)) return std::nullopt;
    fills_page = fills_page && low <= kPageEdgeSlack && high >= 1 - kPageEdgeSlack;
  }
  const bool sideways = box.quarter_turns % 2 == 1;
  return PdfPlacement{transposed,
                      extents[0] < 0,
                      extents[1] < 0,
                      std::abs(extents[0]) * (sideways ? box.height : box.width) * box.unit,
                      std::abs(extents[1]) * (sideways ? box.width : box.height) * box.unit,
                      fills_page};
}

/// Copies the first channels of each pixel to where the page shows it.
void copy_as_placed(const ImageView& from, const PdfPlacement& place, const MutableImageView& to) {
  const bool moves = place.transposed || place.mirrored_across || place.mirrored_down;
  if (!moves && from.layout == to.layout) return copy_rows(from, to);
  const int from_bytes = from.layout.pixel_bytes();
  const int to_bytes = to.layout.pixel_bytes();
  const bool is_packed = to.layout.type == SampleType::Bit;
  for (int y = 0; y < to.layout.height; ++y) {
    std::uint8_t* const row = as_u8(to.row(y));
    if (is_packed) std::fill_n(row, to.layout.row_bytes(), 0);
    for (int x = 0; x < to.layout.width; ++x) {
      int column = place.mirrored_across ? to.layout.width - 1 - x : x;
      int line = place.mirrored_down ? to.layout.height - 1 - y : y;
      if (place.transposed) std::swap(column, line);
      if (is_packed) {
        row[x / 8] |= is_white(from.row(line), column) ? 0x80 >> x % 8 : 0;
      } else {
        for (int c = 0; c < to_bytes; ++c)
          row[x * to_bytes + c] = as_u8(from.row(line))[column * from_bytes + c];
      }
    }
  }
}

/// 1 for gray and 3 for RGB, or 0 for a space whose samples are neither.
int plain_channels(const PdfObject& picture) {
  const std::vector<PdfObject> space = picture["/ColorSpace"].items();
  const std::string name = space.empty() ? "" : space[0].name();
  if (name == "/ICCBased" && space.size() > 1) {
    const double channels = space[1]["/N"].number().value_or(0);
    return channels == 1 ? 1 : channels == 3 ? 3 : 0;
  }
  return name == "/DeviceGray" || name == "/CalGray" ? 1
         : name == "/DeviceRGB" || name == "/CalRGB" ? 3
                                                     : 0;
}

/// The picture as a file that pixwind reads: a JPEG as it is stored, and any other through Poppler.
Bytes extract_picture(const OpenableInput& file, int index,
                      std::optional<std::array<int, 2>> jpeg) {
  const ReadContext& input = file.context();
  if (jpeg) {
    std::optional<Bytes> data = PdfDocument(file).find(*jpeg).data(false);
    if (!data) input.refuse("cannot read this PDF: its picture is damaged");
    return std::move(*data);
  }
  const system::ScratchFolder folder;
  const std::string number = std::to_string(index + 1);
  file.run({"pdfimages", "-f", number, "-l", number, "/dev/stdin", folder.path() + "/p"},
           "poppler-utils");
  for (const char* name : {"/p-000.pbm", "/p-000.ppm"}) {
    if (!io::exists(folder.path() + name)) continue;
    return read_contents({{folder.path() + name, input.settings.limits}, input.settings});
  }
  input.refuse("pdfimages found no picture on it");
}

Band decode_extracted(const ReadContext& input, Bytes contents, const Layout& expected) {
  const Format* format = detect_format(contents);
  if (format == nullptr || format->id == FileFormat::Pdf)
    input.refuse("cannot read this PDF: its picture is damaged");
  const Page page = embedded_page(input, std::move(contents), *format);
  Layout found = page.info.layout;
  found.channels = std::min(found.channels, expected.channels);
  if (found != expected)
    input.refuse("its picture is not what the PDF says; read it without pdf:scan");
  return read_whole(page);
}

}  // namespace

std::optional<Page> scanned_page(const std::shared_ptr<const OpenableInput>& file,
                                 const PdfObject& page, int index, const PdfPageBox& box) {
  const PageSurvey survey(page);
  if (!survey.picture || survey.has_more) return std::nullopt;
  const PdfObject& picture = *survey.picture;
  const std::optional<PdfPlacement> place = placement_on(box, survey.placement);
  const bool is_stencil = picture["/ImageMask"].is_true();
  if (!place || !picture["/SMask"].is_null() || !picture["/Mask"].is_null() ||
      (survey.has_marks_under && (is_stencil || !place->fills_page))) {
    return std::nullopt;
  }

  const ReadContext& input = file->context();
  const int channels = plain_channels(picture);
  const bool is_bilevel =
      is_stencil || (picture["/BitsPerComponent"].number() == 1 && channels != 3);
  Layout stored =
      rendered_layout(input, picture["/Width"].number().value_or(0),
                      picture["/Height"].number().value_or(0), is_bilevel || channels == 1 ? 1 : 3);
  if (is_bilevel) stored.type = SampleType::Bit;
  const std::vector<PdfObject> filters = picture["/Filter"].items();
  const bool is_jpeg = filters.size() == 1 && filters[0].name() == "/DCTDecode";
  std::optional<std::array<int, 2>> jpeg;
  if (is_jpeg && channels != 0 && picture["/Decode"].is_null()) jpeg = picture.reference();

  PictureInfo info{stored, is_bilevel ? 1 : 8};
  if (place->transposed) std::swap(info.layout.width, info.layout.height);
  const auto per_inch = [](int pixels, double points) {
    return std::round(10 * kPointsPerInch * pixels / points) / 10;  // sizes in points are rounded
  };
  info.metadata.resolution = {per_inch(info.layout.width, place->width),
                              per_inch(info.layout.height, place->height), ResolutionUnit::PerInch};
  info.metadata.origin = {FileFormat::Pdf,
                          stored.channels == 1 ? ColourSpace::Gray : ColourSpace::Rgb,
                          is_jpeg      ? Compression::Jpeg
                          : is_bilevel ? Compression::Group4
                                       : Compression::Zip};
  return Page{std::move(info), decoding_whole([=, place = *place](const MutableImageView& to) {
                const Band pixels =
                    decode_extracted(file->context(), extract_picture(*file, index, jpeg), stored);
                copy_as_placed(pixels.view, place, to);
              })};
}

}  // namespace pixwind::codecs
