#include "codecs/formats.h"

#include <algorithm>

#include "base/text.h"
#include "codecs/apng/format.h"
#include "codecs/bmp/format.h"
#include "codecs/gif/format.h"
#include "codecs/heif/format.h"
#include "codecs/ico/format.h"
#include "codecs/jp2/format.h"
#include "codecs/jpeg/format.h"
#include "codecs/jxl/format.h"
#include "codecs/pdf/format.h"
#include "codecs/png/format.h"
#include "codecs/pnm/format.h"
#include "codecs/raw/format.h"
#include "codecs/svg/format.h"
#include "codecs/tga/format.h"
#include "codecs/tiff/format.h"
#include "codecs/webp/format.h"

namespace pixwind::codecs {
namespace {

// A file goes to the first that recognises it, so formats with a weak signature belong at the end.
constexpr const Format* kFormats[] = {
    &kJpegFormat, &kPngFormat,  &kApngFormat, &kTiffFormat, &kWebpFormat, &kBmpFormat,
    &kGifFormat,  &kPbmFormat,  &kPgmFormat,  &kPpmFormat,  &kPamFormat,  &kPfmFormat,
    &kAvifFormat, &kHeicFormat, &kJxlFormat,  &kJp2Format,  &kPdfFormat,  &kSvgFormat,
    &kIcoFormat,  &kTgaFormat,  &kGrayFormat, &kRgbFormat,  &kRgbaFormat, &kBgrFormat,
    &kBgraFormat, &kMonoFormat,
};

std::string as_alternatives(std::span<const std::string_view> words) {
  return join(words.first(words.size() - 1), ", ") + " or " + std::string(words.back());
}

}  // namespace

std::span<const Format* const> all_formats() {
  return kFormats;
}

const Format& format_of(FileFormat id) {
  static constexpr Format kNoFormat;
  const auto* found = std::ranges::find(kFormats, id, &Format::id);
  return found != std::end(kFormats) ? **found : kNoFormat;
}

const Format* find_format(std::string_view word) {
  const std::string lower = to_lower(word);
  for (const Format* format : kFormats) {
    if (std::ranges::count(split(format->words, " "), lower) > 0) return format;
  }
  return nullptr;
}

const Format* detect_format(ByteSpan head) {
  for (const Format* format : kFormats) {
    if (format->recognise != nullptr && format->recognise(text_of(head))) return format;
  }
  return nullptr;
}

std::string names_of_formats() {
  std::vector<std::string_view> names;
  for (const Format* format : kFormats) {
    if (format->recognise != nullptr) names.push_back(format->name);
  }
  return as_alternatives(names);
}

std::string words_of_written_formats() {
  std::vector<std::string_view> words;
  for (const Format* format : kFormats) {
    if (format->write != nullptr) words.push_back(split(format->words, " ").front());
  }
  return as_alternatives(words);
}

}  // namespace pixwind::codecs
