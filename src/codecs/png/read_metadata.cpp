#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "codecs/common/deflate.h"
#include "codecs/metadata/exif.h"
#include "codecs/metadata/photoshop.h"
#include "codecs/metadata/texts.h"
#include "codecs/metadata/xmp.h"
#include "codecs/png/canvas.h"
#include "codecs/png/chunks.h"

namespace pixwind::codecs {
namespace {

/// The text up to the next `end`, which goes off the front of `text` with it.
std::string_view take_until(std::string_view& text, char end) {
  const std::string_view field = text.substr(0, text.find(end));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

/// ImageMagick's and ExifTool's profile in a text chunk: lines of a name, a length and hex digits.
Bytes decode_raw_profile(std::string_view text) {
  for (int line = 0; line < 3; ++line) take_until(text, '\n');
  Bytes bytes;
  for (text = trim(text); text.size() >= 2; text = trim(text.substr(2))) {
    std::uint8_t byte = 0;
    if (std::from_chars(text.data(), text.data() + 2, byte, 16).ptr != text.data() + 2) break;
    bytes.push_back(byte);
  }
  return bytes;
}

class PngMetadataReader {
 public:
  explicit PngMetadataReader(const ReadContext& input) : input_(input) {}

  Metadata read() && {
    io::Reader reader(input_.file);
    reader.seek(kPngSignature.size());
    // A file that is cut short is for the decoder to judge: its pixels may be whole.
    for (std::uint8_t head[8]; reader.read_some(head, 8) == 8;) {
      const auto length = static_cast<std::int64_t>(load_integer(head, 4, Endian::Big));
      const std::string_view type = text_of(head).substr(4);
      if (type == "IEND" || length + 4 > reader.remaining()) break;
      constexpr std::string_view kWanted[] = {"iCCP", "eXIf", "pHYs", "orNT", "caNv",
                                              "oFFs", "tEXt", "zTXt", "iTXt", "gAMA",
                                              "cHRM", "sRGB", "cICP"};
      if (std::ranges::find(kWanted, type) == std::end(kWanted)) {
        reader.skip(length + 4);
        continue;
      }
      input_.check_metadata(stored_bytes_ += length);
      const Bytes chunk = reader.read_vector(length + 4);
      const ByteSpan data = ByteSpan(chunk).first(length);
      if (crc_of(data, crc_of(bytes_of(type))) != load_integer(&chunk[length], 4, Endian::Big) ||
          !take(type, data)) {
        input_.warn(fmt::format("its {} chunk is damaged, and was ignored", type));
      }
    }
    if (physical_) set_resolution(metadata_, *physical_);
    adopt_xmp_orientation(metadata_);
    return std::move(metadata_);
  }

 private:
  /// These return false for a damaged chunk.
  bool take(std::string_view type, ByteSpan data) {
    if (type == "caNv" || type == "oFFs") return read_png_page(type, data, metadata_);
    if (type == "eXIf") {
      adopt_exif(data, metadata_);
    } else if (type == "orNT") {  // ImageMagick's own
      if (data.size() != 1 || data[0] > 8) return false;
      if (metadata_.orientation == 0) metadata_.orientation = data[0];
    } else if (type == "pHYs") {
      if (data.size() != 9) return false;
      const bool metric = data[8] == 1;
      const auto value = [&](int at) {
        return static_cast<double>(load_integer(&data[at], 4, Endian::Big)) / (metric ? 100 : 1);
      };
      physical_ = {value(0), value(4),
                   metric ? ResolutionUnit::PerCentimetre : ResolutionUnit::None};
    } else if (type == "iCCP" || type.ends_with("Xt")) {
      return take_named(type, text_of(data));
    } else {
      return take_colour_tag(type, data);
    }
    return true;
  }

  bool take_colour_tag(std::string_view type, ByteSpan data) {
    ColourTags& tags = metadata_.colour_tags;
    const auto fraction = [&](std::size_t index) {
      return static_cast<double>(load_integer(&data[4 * index], 4, Endian::Big)) /
             kPngFractionScale;
    };
    if (type == "gAMA" && data.size() == 4) {
      if (fraction(0) > 0) tags.gamma = fraction(0);
    } else if (type == "cHRM" && data.size() == 32) {
      std::array<double, 8>& values = tags.chromaticities.emplace();
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = fraction(i);
    } else if (type == "sRGB" && data.size() == 1) {
      tags.srgb_intent = data[0];
    } else if (type == "cICP" && data.size() == 4) {
      tags.cicp = {data[0], data[1], data[2], data[3]};
    } else {
      return false;
    }
    return true;
  }

  bool take_named(std::string_view type, std::string_view rest) {
    const std::string_view keyword = take_until(rest, '\0');
    bool compressed = type != "tEXt";
    if (type == "iTXt") {
      if (rest.size() < 2) return false;
      compressed = rest[0] != 0;
      rest.remove_prefix(2);
      take_until(rest, '\0');  // the language
      take_until(rest, '\0');  // the keyword in it
    } else if (compressed) {
      take_until(rest, '\0');  // the method
    }
    std::optional<Bytes> contents = Bytes(rest.begin(), rest.end());
    if (compressed) {
      // Counted over the file, or many small chunks could each take the time of the whole limit.
      contents = zlib_decompress(bytes_of(rest), input_.settings.limits.metadata_bytes);
      if (!contents) return false;
      input_.check_metadata(inflated_bytes_ += std::ssize(*contents));
    }
    constexpr std::string_view kRaw = "raw profile type ";
    const std::string lower = to_lower(keyword);
    if (type == "iCCP") {
      metadata_.icc = std::move(*contents);
    } else if (equal_ignoring_case(keyword, kPngXmpKeyword)) {
      metadata_.xmp = std::move(*contents);
    } else if (lower.starts_with(kRaw)) {
      take_raw_profile(lower.substr(kRaw.size()), decode_raw_profile(text_of(*contents)));
    } else if (!keyword.empty()) {
      // A keyword may come more than once, as in several languages.
      std::string& text =
          lower == "comment" ? metadata_.comment : metadata_.texts[as_utf8(keyword)];
      text += (text.empty() ? "" : "\n") + as_utf8(text_of(*contents));
    }
    return true;
  }

  void take_raw_profile(const std::string& name, Bytes contents) {
    if (name == "icc" || name == "icm") {
      metadata_.icc = std::move(contents);
    } else if (name == "xmp") {
      metadata_.xmp = std::move(contents);
    } else if (name == "exif" || name == "app1") {
      if (metadata_.exif.empty()) adopt_exif(contents, metadata_);
    } else if (name == "iptc") {
      adopt_iptc(contents, metadata_);
    } else if (name == "8bim") {
      adopt_photoshop(contents, metadata_);
    } else {
      set_profile(metadata_, name, contents);
    }
  }

  const ReadContext& input_;
  Metadata metadata_;
  std::optional<Resolution> physical_;
  std::int64_t stored_bytes_ = 0;
  std::int64_t inflated_bytes_ = 0;
};

}  // namespace

Metadata read_png_metadata(const ReadContext& input) {
  return PngMetadataReader(input).read();
}

}  // namespace pixwind::codecs
