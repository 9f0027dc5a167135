#include "codecs/ico/format.h"

namespace pixwind::codecs {
namespace {

// A cursor is the same, but for its type. Some TGA files start alike, with a count of 0.
bool is_icon(std::string_view head) {
  if (head.size() < kIconHeaderBytes + kIconEntryBytes) return false;
  const auto number = [&](int at, int size) {
    return load_integer(&bytes_of(head)[at], size, Endian::Little);
  };
  const std::uint64_t count = number(4, 2);
  return number(0, 2) == 0 && (number(2, 2) == 1 || number(2, 2) == 2) && count > 0 &&
         number(kIconHeaderBytes + 12, 4) >= kIconHeaderBytes + count * kIconEntryBytes;
}

Layout icon_layout(const PictureInfo& picture, std::string_view /*variant*/,
                   const FileSettings& /*settings*/) {
  return {picture.layout.width, picture.layout.height, 4, SampleType::U8};
}

}  // namespace

const Format kIcoFormat{
    .id = FileFormat::Ico,
    .name = "ICO",
    .words = "ico icon",
    .mime_type = "image/vnd.microsoft.icon",
    .reads = "Every size of an icon or a cursor: bitmaps of 1 to 32 bits, and PNG",
    .writes = "RGBA bitmaps, and PNG from 256 pixels a side",
    .defines = "icon:auto-resize",
    .holds = {.pages = true, .alpha = true, .largest_side = 512},
    .habits = {.size_on_last_page = true},
    .recognise = is_icon,
    .scan = scan_ico,
    .layout = icon_layout,
    .write = write_ico,
};

}  // namespace pixwind::codecs
