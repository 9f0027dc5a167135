#include "ops/files/format_defines.h"

#include <algorithm>

#include "base/text.h"

namespace pixwind::ops {
namespace {

bool define_lists(const Defines& defines, std::string_view key, std::string_view word) {
  return std::ranges::any_of(
      split(defines.text(key).value_or(""), ", "),
      [&](std::string_view listed) { return equal_ignoring_case(listed, word); });
}

void leave_out_chunks(Picture& picture, const Defines& defines) {
  const auto names = [&](const std::string& key, std::string_view word) {
    return define_lists(defines, key, word) || define_lists(defines, key + "s", word);
  };
  const auto excluded = [&](std::string_view chunk) {
    const std::string out = "png:exclude-chunk";
    const std::string in = "png:include-chunk";
    if (names(in, chunk) || names(in, "all")) return false;
    return names(out, chunk) || names(out, "all") || names(in, "none");
  };
  Metadata& metadata = picture.metadata;
  if (excluded("caNv")) picture.page = {};
  if (excluded("iCCP")) metadata.icc.clear();
  if (excluded("pHYs")) metadata.resolution.reset();
  if (excluded("tEXt")) metadata.comment.clear();
  if (excluded("iTXt") || excluded("zCCP")) metadata.xmp.clear();
  if (excluded("eXIf")) {
    metadata.exif.clear();
    metadata.orientation = 0;
  }
}

}  // namespace

void skip_profiles(Picture& picture, const Defines& defines) {
  const auto skips = [&](std::string_view name) {
    return define_lists(defines, "profile:skip", name) ||
           define_lists(defines, "profile:skip", "*");
  };
  if (skips("icc") || skips("icm")) picture.metadata.icc.clear();
  if (skips("app")) {  // a JPEG's other segments
    picture.metadata.xmp.clear();
    picture.metadata.exif.clear();
    picture.orientation = picture.metadata.orientation = 0;
  }
}

void leave_out_parts(Picture& picture, FileFormat format, const Defines& defines) {
  if (format == FileFormat::Png) leave_out_chunks(picture, defines);
  if (format == FileFormat::Bmp && define_lists(defines, "bmp:format", "bmp3")) {
    picture.node = with_channels(picture.node, picture.layout().colour_channels());
    picture.metadata.icc.clear();
  }
}

}  // namespace pixwind::ops
