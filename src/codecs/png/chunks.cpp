#include "codecs/png/chunks.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "codecs/common/deflate.h"
#include "codecs/metadata/exif.h"
#include "codecs/png/canvas.h"

namespace pixwind::codecs {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kPngXmpKeyword = "XML:com.adobe.xmp";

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
                                              "oFFs", "tEXt", "zTXt", "iTXt"};
      if (std::ranges::find(kWanted, type) == std::end(kWanted)) {
        reader.skip(length + 4);
        continue;
      }
      input_.check_metadata(length);
      const Bytes chunk = reader.read_vector(length + 4);
      const ByteSpan data = ByteSpan(chunk).first(length);
      if (crc_of(data, crc_of(bytes_of(type))) != load_integer(&chunk[length], 4, Endian::Big) ||
          !take(type, data)) {
        input_.warn(fmt::format("its {} chunk is damaged, and was ignored", type));
      }
    }
    if (physical_) set_resolution(metadata_, *physical_);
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
    } else {
      return take_named(type, text_of(data));
    }
    return true;
  }

  bool take_named(std::string_view type, std::string_view rest) {
    const std::string keyword = to_lower(take_until(rest, '\0'));
    const bool raw = keyword.starts_with("raw profile type ");
    const bool xmp = equal_ignoring_case(keyword, kPngXmpKeyword);
    if (type != "iCCP" && keyword != "comment" && !xmp && !raw) return true;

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
    if (raw) contents = decode_raw_profile(text_of(*contents));

    const auto is_raw = [&](std::string_view name) { return raw && keyword.ends_with(name); };
    if (type == "iCCP" || is_raw(" icc") || is_raw(" icm")) {
      metadata_.icc = std::move(*contents);
    } else if (xmp || is_raw(" xmp")) {
      metadata_.xmp = std::move(*contents);
    } else if (!raw) {
      metadata_.comment = text_of(*contents);
    } else if ((is_raw(" exif") || is_raw(" app1")) && metadata_.exif.empty()) {
      adopt_exif(*contents, metadata_);
    }
    return true;
  }

  const ReadContext& input_;
  Metadata metadata_;
  std::optional<Resolution> physical_;
  std::int64_t inflated_bytes_ = 0;
};

void append_png_text(Bytes& to, std::string_view keyword, ByteSpan text, bool unicode) {
  if (text.empty()) return;
  const std::size_t start = begin_png_chunk(to, unicode ? "iTXt" : "tEXt");
  append(to, bytes_of(keyword));
  append(to, bytes_of(unicode ? "\0\0\0\0\0"sv : "\0"sv));  // not compressed, in no language
  append(to, text);
  end_png_chunk(to, start);
}

}  // namespace

Metadata read_png_metadata(const ReadContext& input) {
  return PngMetadataReader(input).read();
}

void append_png_metadata(Bytes& to, const Metadata& metadata) {
  if (!metadata.icc.empty()) {
    const std::size_t start = begin_png_chunk(to, "iCCP");
    append(to, bytes_of("ICC profile\0\0"sv));
    zlib_compress(metadata.icc, 6, to);
    end_png_chunk(to, start);
  }
  if (metadata.resolution) {
    const auto [x, y, unit] = per_metre(*metadata.resolution);
    const std::size_t start = begin_png_chunk(to, "pHYs");
    append_integer(to, 4, Endian::Big, static_cast<std::uint32_t>(x));
    append_integer(to, 4, Endian::Big, static_cast<std::uint32_t>(y));
    to.push_back(unit == ResolutionUnit::None ? 0 : 1);
    end_png_chunk(to, start);
  }
  append_png_page(to, metadata);
  if (!metadata.exif.empty()) append_png_chunk(to, "eXIf", metadata.exif);
  append_png_text(to, kPngXmpKeyword, metadata.xmp, true);
  const ByteSpan comment = bytes_of(metadata.comment);
  append_png_text(to, "Comment", comment,
                  std::ranges::any_of(comment, [](int c) { return c > 127; }));
}

std::size_t begin_png_chunk(Bytes& to, std::string_view type) {
  append_integer(to, 4, Endian::Big, 0);
  append(to, bytes_of(type));
  return to.size() - 8;
}

void end_png_chunk(Bytes& to, std::size_t start) {
  store_integer(&to[start], 4, Endian::Big, to.size() - start - 8);
  append_integer(to, 4, Endian::Big, crc_of(ByteSpan(to).subspan(start + 4)));
}

void append_png_chunk(Bytes& to, std::string_view type, ByteSpan data) {
  const std::size_t start = begin_png_chunk(to, type);
  append(to, data);
  end_png_chunk(to, start);
}

}  // namespace pixwind::codecs
