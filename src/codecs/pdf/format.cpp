#include "codecs/pdf/format.h"

namespace pixwind::codecs {
namespace {

Layout pdf_layout(const PictureInfo& picture, std::string_view /*variant*/,
                  const FileSettings& settings) {
  const std::optional<Compression> asked = settings.compression;
  if (asked == Compression::Group3 || asked == Compression::Group4 ||
      (is_bilevel(picture) && asked != Compression::Jpeg)) {
    return bilevel_layout(picture);
  }
  return {picture.layout.width, picture.layout.height, picture.layout.channels, SampleType::U8};
}

// Readers allow some junk before the signature, but a text that only speaks of it is no PDF.
bool is_pdf(std::string_view head) {
  const std::size_t at = head.find("%PDF-");
  return at == 0 || (at != head.npos && head.find(" obj", at) != head.npos);
}

}  // namespace

const Format kPdfFormat{
    .id = FileFormat::Pdf,
    .name = "PDF",
    .words = "pdf",
    .mime_type = "application/pdf",
    .reads = "Pages, drawn by Poppler at `-density`; scanned pages as they are stored",
    .writes = "A page for each picture: Group 4, JPEG or deflate, with alpha",
    .defines =
        "pdf:scan pdf:use-cropbox pdf:author pdf:creator pdf:keywords pdf:producer "
        "pdf:subject pdf:title",
    .holds = {.pages = true, .alpha = true, .icc = true, .gray_icc = true, .resolution = true},
    .recognise = is_pdf,
    .scan = scan_pdf,
    .layout = pdf_layout,
    .write = write_pdf,
};

}  // namespace pixwind::codecs
