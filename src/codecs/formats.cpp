#include "codecs/formats.h"

#include <algorithm>

#include "base/text.h"

namespace pixwind::codecs {
namespace {

using namespace std::string_view_literals;

constexpr Format kFormats[] = {
    {FileFormat::Jpeg, "JPEG", "jpg jpeg jpe jfif pjpeg", scan_jpeg, write_jpeg, 65500},
    {FileFormat::Png, "PNG", "png png8 png24 png32 png48 png64", scan_png, write_png},
    {FileFormat::Tiff, "TIFF", "tif tiff tiff64", scan_tiff, write_tiff, kLargestSide, true},
    {FileFormat::Webp, "WEBP", "webp", scan_webp, write_webp, 16383},
    {FileFormat::Bmp, "BMP", "bmp bmp3", scan_bmp, write_bmp},
    {FileFormat::Gif, "GIF", "gif", scan_gif, nullptr},
    {FileFormat::Pbm, "PBM", "pbm", scan_pnm, write_pnm, kLargestSide, true},
    {FileFormat::Pgm, "PGM", "pgm", scan_pnm, write_pnm, kLargestSide, true},
    {FileFormat::Ppm, "PPM", "ppm pnm", scan_pnm, write_pnm, kLargestSide, true},
    {FileFormat::Pam, "PAM", "pam", scan_pnm, write_pnm, kLargestSide, true},
    {FileFormat::Pfm, "PFM", "pfm", scan_pnm, write_pnm, kLargestSide, true},
};

bool lists_word(std::string_view list, std::string_view word) {
  return std::ranges::any_of(
      split(list, " "), [&](std::string_view listed) { return equal_ignoring_case(listed, word); });
}

bool has_at(std::string_view head, std::size_t offset, std::string_view text) {
  return head.size() >= offset && head.substr(offset).starts_with(text);
}

/// The values that ask for a palette or for fewer than 8 bits leave the samples as they are.
Layout with_png_defines(Layout layout, const Defines& defines) {
  constexpr int kChannelsOfType[] = {1, 0, 3, 0, 2, 0, 4};
  const int type = static_cast<int>(defines.number("png:color-type", 0, 6).value_or(3));
  if (kChannelsOfType[type] != 0) layout.channels = kChannelsOfType[type];
  if (const std::optional<double> bits = defines.number("png:bit-depth", 1, 16)) {
    layout.type = *bits > 8 ? SampleType::U16 : SampleType::U8;
  }
  return layout;
}

FileFormat format_by_signature(std::string_view head) {
  if (head.starts_with("\xff\xd8\xff")) return FileFormat::Jpeg;
  if (head.starts_with("\x89PNG\r\n\x1a\n")) return FileFormat::Png;
  for (const std::string_view signature : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (head.starts_with(signature)) return FileFormat::Tiff;
  }
  if (head.starts_with("RIFF") && has_at(head, 8, "WEBP")) return FileFormat::Webp;
  if (head.starts_with("GIF87a") || head.starts_with("GIF89a")) return FileFormat::Gif;
  if (head.starts_with("BM") && has_at(head, 15, "\0\0\0"sv)) return FileFormat::Bmp;
  if (head.size() >= 3 && head[0] == 'P' && "1234567Ff"sv.find(head[1]) != head.npos &&
      " \t\r\n#"sv.find(head[2]) != head.npos) {
    return FileFormat::Pam;  // one reader serves the whole family
  }
  return FileFormat::None;
}

}  // namespace

const Format* find_format(FileFormat id) {
  const auto* found = std::ranges::find(kFormats, id, &Format::id);
  return found != std::end(kFormats) ? found : nullptr;
}

const Format* find_format(std::string_view word) {
  for (const Format& format : kFormats) {
    if (lists_word(format.words, word)) return &format;
  }
  return nullptr;
}

const Format* detect_format(ByteSpan head) {
  return find_format(format_by_signature(text_of(head)));
}

std::string_view detect_foreign_format(ByteSpan head) {
  const std::string_view text = text_of(head);
  const auto holds = [&](std::string_view part, std::size_t within) {
    return text.substr(0, within).find(part) != text.npos;
  };
  if (has_at(text, 4, "ftyp")) {
    constexpr std::size_t kBrands = 48;
    if (holds("avif", kBrands) || holds("avis", kBrands)) return "AVIF";
    if (holds("hei", kBrands) || holds("hev", kBrands) || holds("mif1", kBrands)) return "HEIC";
  }
  if (text.starts_with("%PDF-")) return "PDF";
  if (text.starts_with("%!PS")) return "PostScript";
  if (text.starts_with("8BPS")) return "PSD";
  if (text.starts_with("\xff\x0a") || has_at(text, 4, "JXL ")) return "JPEG XL";
  if (text.starts_with("\xff\x4f\xff\x51") || has_at(text, 4, "jP  ")) return "JPEG 2000";
  if (holds("<svg", text.size()) || holds("DOCTYPE svg", text.size())) return "SVG";
  return {};
}

bool is_foreign_format(std::string_view word) {
  return lists_word("heic heif avif pdf svg ps eps psd jxl jp2", word);
}

std::string_view format_name(FileFormat format) {
  const Format* found = find_format(format);
  return found != nullptr ? found->name : "";
}

std::optional<bool> defined_flag(const Defines& defines, std::string_view key) {
  const std::optional<std::string_view> text = defines.text(key);
  if (!text) return std::nullopt;
  return !lists_word("false off no 0", *text);
}

bool is_png8(std::string_view variant, const FileSettings& settings) {
  return variant.size() > 3 ? variant == "png8" : settings.defines.text("png:format") == "png8";
}

bool is_bilevel(const PictureInfo& picture) {
  return picture.layout.channels == 1 &&
         (picture.depth == 1 || picture.layout.type == SampleType::Bit);
}

Layout layout_in(FileFormat format, const PictureInfo& picture, const FileSettings& settings) {
  Layout layout = picture.layout;
  layout.type = picture.depth <= 8 ? SampleType::U8 : SampleType::U16;
  const Layout bits{layout.width, layout.height, 1, SampleType::Bit};
  const bool bilevel = is_bilevel(picture);
  switch (format) {
    case FileFormat::Jpeg:
      return {layout.width, layout.height, layout.colour_channels(), SampleType::U8};
    case FileFormat::Png:
      layout = with_png_defines(layout, settings.defines);
      return bilevel && layout.channels == 1 &&
                     settings.defines.number("png:bit-depth", 1, 16).value_or(1) == 1
                 ? bits
                 : layout;
    case FileFormat::Webp:
      return {layout.width, layout.height, layout.has_alpha() ? 4 : 3, SampleType::U8};
    case FileFormat::Bmp:
      if (bilevel) return bits;
      return {layout.width, layout.height, layout.has_alpha() ? 4 : layout.channels,
              SampleType::U8};
    case FileFormat::Pbm: return bits;
    case FileFormat::Pgm: return {layout.width, layout.height, 1, layout.type};
    case FileFormat::Ppm: return {layout.width, layout.height, 3, layout.type};
    case FileFormat::Pfm:
      return {layout.width, layout.height, layout.colour_channels(), SampleType::F32};
    case FileFormat::Tiff:
      if (settings.compression == Compression::Group3 ||
          settings.compression == Compression::Group4) {
        return bits;
      }
      if (settings.compression == Compression::Jpeg) {
        return layout_in(FileFormat::Jpeg, picture, settings);
      }
      if (picture.depth > 16) layout.type = SampleType::F32;
      return bilevel ? bits : layout;
    default: return layout;
  }
}

}  // namespace pixwind::codecs
