#include <fmt/core.h>

#include "base/text.h"
#include "codecs/animation/writing.h"
#include "codecs/pdf/format.h"
#include "codecs/pdf/picture_stream.h"

namespace pixwind::codecs {
namespace {

/// Some of a picture's 8-bit channels.
Band channels_of(const ImageView& picture, int first, int count) {
  const Layout& layout = picture.layout;
  Band part = Band::allocate({layout.width, layout.height, count}, {0, layout.height});
  for (int y = 0; y < layout.height; ++y) {
    const std::byte* from = picture.row(y) + first;
    std::byte* to = part.view.row(y);
    for (int x = 0; x < layout.width; ++x, from += layout.channels) {
      for (int c = 0; c < count; ++c) *to++ = from[c];
    }
  }
  return part;
}

/// UTF-8 as a text string: marked as such, which PDF 2.0 allows, unless it is ASCII.
std::string pdf_text(std::string_view text) {
  std::string digits;
  bool is_ascii = true;
  for (const std::uint8_t byte : bytes_of(text)) {
    digits += fmt::format("{:02x}", byte);
    is_ascii = is_ascii && byte < 128;
  }
  return fmt::format("<{}{}>", is_ascii ? "" : "efbbbf", digits);
}

/// A PDF that is being written. Each page's objects go out as it is finished, and only their
/// positions are kept for the table at the end. No library writes a PDF without holding all of it.
class PdfWriter final : public FileState {
 public:
  explicit PdfWriter(const WriteContext& first) : file_(first.file), start_(first.file.size()) {
    file_.write("%PDF-1.5\n%\xe2\xe3\xcf\xd3\n");  // the high bytes mark it as binary
    positions_.emplace_back();                     // the list of pages, which comes last
  }

  void add(const WriteContext& to, const ImageView& picture) {
    const Layout& layout = picture.layout;
    std::string entries = "/ColorSpace " + colour_space(to);
    Band colours;
    if (layout.has_alpha()) {
      const Band alpha = channels_of(picture, layout.channels - 1, 1);
      entries += fmt::format(
          "/SMask {} 0 R", add_picture(to, alpha.view, Compression::Zip, "/ColorSpace/DeviceGray"));
      colours = channels_of(picture, 0, layout.channels - 1);
    }
    const int image = add_picture(to, layout.has_alpha() ? ImageView(colours.view) : picture,
                                  pdf_compression(to), entries);

    const Resolution resolution =
        to.picture.metadata.resolution.value_or(Resolution{kPointsPerInch, kPointsPerInch});
    const double points =
        kPointsPerInch / (resolution.unit == ResolutionUnit::PerCentimetre ? 2.54 : 1);
    const double width = layout.width * points / resolution.x;
    const double height = layout.height * points / resolution.y;
    const int content = add_stream(
        "", bytes_of(fmt::format("{:.4f} 0 0 {:.4f} 0 0 cm /Picture Do", width, height)));
    const int page =
        add_object(fmt::format("<</Type/Page/Parent {} 0 R/MediaBox[0 0 {:.4f} "
                               "{:.4f}]/Resources<</XObject<</Picture {} 0 R>>>>/Contents {} 0 R>>",
                               kPageList, width, height, image, content));
    pages_ += fmt::format("{} 0 R\n", page);
    if (to.page == to.pages - 1) finish(to);
  }

 private:
  static constexpr int kPageList = 1;

  int begin_object(int number = 0) {
    if (number == 0) number = static_cast<int>(positions_.size()) + 1;
    positions_.resize(std::max<std::size_t>(positions_.size(), number));
    positions_[number - 1] = file_.size() - start_;
    file_.write(fmt::format("{} 0 obj\n", number));
    return number;
  }

  int add_object(std::string_view text, int number = 0) {
    number = begin_object(number);
    file_.write(fmt::format("{}\nendobj\n", text));
    return number;
  }

  int add_stream(std::string_view entries, ByteSpan data) {
    const int number = begin_object();
    file_.write(fmt::format("<<{}/Length {}>>\nstream\n", entries, data.size()));
    file_.write(data);
    file_.write("\nendstream\nendobj\n");
    return number;
  }

  int add_picture(const WriteContext& to, const ImageView& pixels, Compression compression,
                  std::string_view entries) {
    const PdfPictureStream stream = encode_pdf_picture(to, pixels, compression);
    return add_stream(
        fmt::format("/Type/XObject/Subtype/Image/Width {}/Height {}/BitsPerComponent {}{}{}",
                    pixels.layout.width, pixels.layout.height, sample_bits(pixels.layout.type),
                    entries, stream.entries),
        stream.data);
  }

  /// Pages that follow each other with one profile share it.
  std::string colour_space(const WriteContext& to) {
    const int channels = to.picture.layout.colour_channels();
    const Bytes& profile = to.picture.metadata.icc;
    if (profile.empty()) return channels == 1 ? "/DeviceGray" : "/DeviceRGB";
    if (profile != profile_) profile_object_ = add_stream(fmt::format("/N {}", channels), profile);
    profile_ = profile;
    return fmt::format("[/ICCBased {} 0 R]", profile_object_);
  }

  void finish(const WriteContext& to) {
    add_object(fmt::format("<</Type/Pages/Count {}/Kids[{}]>>", to.pages, pages_), kPageList);
    const int catalog = add_object(fmt::format("<</Type/Catalog/Pages {} 0 R>>", kPageList));
    std::string facts;
    for (const std::string_view key :
         {"Author", "Creator", "Keywords", "Producer", "Subject", "Title"}) {
      if (const auto text = to.settings.defines.text("pdf:" + to_lower(key))) {
        facts += fmt::format("/{}{}", key, pdf_text(*text));
      }
    }
    const int information = add_object(fmt::format("<<{}>>", facts));
    const std::int64_t table = file_.size() - start_;
    constexpr std::int64_t kLargestPosition = 9'999'999'999;  // an entry has ten digits
    if (table > kLargestPosition) to.refuse("a PDF holds at most 10 GB");
    file_.write(fmt::format("xref\n0 {}\n0000000000 65535 f \n", positions_.size() + 1));
    for (const std::int64_t position : positions_)
      file_.write(fmt::format("{:010} 00000 n \n", position));
    file_.write(fmt::format("trailer\n<</Size {}/Root {} 0 R/Info {} 0 R>>\nstartxref\n{}\n%%EOF\n",
                            positions_.size() + 1, catalog, information, table));
  }

  io::OutputFile& file_;
  const std::int64_t start_;
  std::vector<std::int64_t> positions_;  // of the objects, from number 1 on
  std::string pages_;
  Bytes profile_;
  int profile_object_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_pdf(const WriteContext& to) {
  PdfWriter& writer = state_of<PdfWriter>(to);
  return hold_picture(to, 3, [&](const MutableImageView& picture) { writer.add(to, picture); });
}

}  // namespace pixwind::codecs
