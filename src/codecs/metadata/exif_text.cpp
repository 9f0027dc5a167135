#include "codecs/metadata/exif_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "base/text.h"

namespace pixwind::codecs {
namespace {

constexpr int kGpsTagBase = 0x10000;

struct ExifName {
  int tag;
  std::string_view name;
};

constexpr ExifName kExifNames[] = {
#include "codecs/metadata/exif_names.inc"
#include "codecs/metadata/ifd_reader.h"
};

class ExifTextReader {
 public:
  explicit ExifTextReader(ByteSpan block) : reader_(block) {}

  std::vector<ExifField> read() && {
    const std::uint64_t next = read_directory(reader_.first_offset(), {}, 0);
    read_directory(next, {.prefix = "thumbnail:"}, 1);
    std::vector<ExifField> fields;
    fields.reserve(fields_.size());
    for (auto& [key, field] : fields_) fields.push_back(std::move(field));
    return fields;
  }

 private:
  struct Kind {
    int tag_base = 0;
    std::string_view prefix;
  };

  /// Returns the offset of the directory after it.
  std::uint64_t read_directory(std::uint64_t offset, const Kind& kind, int depth) {
    if (depth > 3) return 0;
    const Ifd directory = reader_.read(offset);
    for (const IfdEntry& entry : directory.entries) {
      const int tag = entry.tag + kind.tag_base;
      const auto* known = std::ranges::find(kExifNames, tag, &ExifName::tag);
      if (known == std::end(kExifNames)) continue;
      if (std::optional<std::string> value = read_value(entry)) {
        const std::string name = std::string(kind.prefix) + std::string(known->name);
        fields_.try_emplace(to_lower(name), ExifField{name, std::move(*value), depth == 0});
      }
      const std::uint64_t pointer = reader_.integer(&entry);
      if (tag == 0x8769) read_directory(pointer, kind, depth + 1);
      if (tag == 0x8825) read_directory(pointer, {kGpsTagBase}, depth + 1);
      if (tag == 0xa005) read_directory(pointer, {.prefix = "thumbnail:"}, depth + 1);
    }
    return directory.next;
  }

  std::optional<std::string> read_value(const IfdEntry& entry) {
    const Bytes bytes = reader_.little_endian_bytes(entry);
    const bool is_empty = reader_.load(entry.position + 4, 4) == 0;
    const int size = size_of_type(entry.type).value;
    if (size == 0 || entry.type > TiffType::Double || (bytes.empty() && !is_empty))
      return std::nullopt;
    const std::string_view raw = text_of(bytes);
    if (entry.type == TiffType::Byte) return dotted(std::string(raw));
    std::string text(raw.substr(0, raw.find('\0')));
    if (entry.type == TiffType::Ascii) return text;
    if (entry.type == TiffType::Undefined) return dotted(text);
    text.clear();
    for (std::size_t at = 0; at < bytes.size(); at += size) {
      text += (at == 0 ? "" : ", ") +
              number(entry.type, load_integer(&bytes[at], size, Endian::Little));
    }
    return text;
  }

  /// The low half of a rational's `bits` is its numerator.
  static std::string number(TiffType type, std::uint64_t bits) {
    const auto low = static_cast<std::int32_t>(bits);
    switch (type) {
      case TiffType::SignedByte: return std::to_string(static_cast<std::int8_t>(bits));
      case TiffType::SignedShort: return std::to_string(static_cast<std::int16_t>(bits));
      case TiffType::SignedLong: return std::to_string(low);
      case TiffType::Rational: return fmt::format("{}/{}", bits & 0xffffffff, bits >> 32);
      case TiffType::SignedRational:
        return fmt::format("{}/{}", low, static_cast<std::int32_t>(bits >> 32));
      case TiffType::Float: return fmt::format("{}", std::bit_cast<float>(low));
      case TiffType::Double: return fmt::format("{}", std::bit_cast<double>(bits));
      default: return std::to_string(bits);
    }
  }

  IfdReader reader_;
  std::map<std::string, ExifField> fields_;
};

}  // namespace

std::vector<ExifField> exif_fields(ByteSpan block) {
  return ExifTextReader(block).read();
}

std::string dotted(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c > '~'; }, '.');
  return text;
}

}  // namespace pixwind::codecs
