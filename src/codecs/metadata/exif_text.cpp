#include "codecs/metadata/exif_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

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
};

class ExifTextReader {
 public:
  explicit ExifTextReader(ByteSpan block)
      : block_(block),
        endian_(text_of(block).starts_with("MM") ? Endian::Big : Endian::Little),
        bytes_left_(2 * std::ssize(block)) {}

  std::vector<ExifField> read() && {
    const std::size_t next = read_directory(load(4, 4), {}, 0);
    read_directory(next, {.prefix = "thumbnail:"}, 1);
    std::vector<ExifField> fields;
    fields.reserve(fields_.size());
    for (auto& [key, field] : fields_) fields.push_back(std::move(field));
    return fields;
  }

 private:
  enum Type {
    Byte = 1,
    Ascii,
    Short,
    Long,
    Rational,
    SByte,
    Undefined,
    SShort,
    SLong,
    SRational,
    Float,
    Double
  };

  struct Kind {
    int tag_base = 0;
    std::string_view prefix;
  };

  /// Bytes outside the block read as 0.
  std::uint64_t load(std::size_t at, int size) const {
    return at + size <= block_.size() ? load_integer(block_.data() + at, size, endian_) : 0;
  }

  /// Returns the offset of the directory after it.
  std::size_t read_directory(std::size_t at, const Kind& kind, int depth) {
    if (at < 8 || depth > 3 || !seen_.insert(at).second) return 0;
    const std::size_t end = at + 2 + 12 * load(at, 2);
    for (at += 2; at < end && at + 12 <= block_.size() && (bytes_left_ -= 12) >= 0; at += 12) {
      const int tag = static_cast<int>(load(at, 2)) + kind.tag_base;
      const auto* known = std::ranges::find(kExifNames, tag, &ExifName::tag);
      if (known == std::end(kExifNames)) continue;
      if (std::optional<std::string> value = read_value(at)) {
        const std::string name = std::string(kind.prefix) + std::string(known->name);
        fields_.try_emplace(to_lower(name), ExifField{name, std::move(*value), depth == 0});
      }
      if (tag == 0x8769) read_directory(load(at + 8, 4), kind, depth + 1);
      if (tag == 0x8825) read_directory(load(at + 8, 4), {kGpsTagBase}, depth + 1);
      if (tag == 0xa005) read_directory(load(at + 8, 4), {.prefix = "thumbnail:"}, depth + 1);
    }
    return load(end, 4);
  }

  std::optional<std::string> read_value(std::size_t field) {
    constexpr int kSizes[] = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8};
    const std::size_t type = load(field + 2, 2);
    if (type < Byte || type > Double) return std::nullopt;
    const std::size_t bytes = load(field + 4, 4) * kSizes[type];
    const std::size_t first = bytes <= 4 ? field + 8 : load(field + 8, 4);
    // Fields may share their bytes, so the total is bounded too.
    if (first + bytes > block_.size() || (bytes_left_ -= static_cast<std::int64_t>(bytes)) < 0) {
      return std::nullopt;
    }
    const std::string_view raw = text_of(block_.subspan(first, bytes));
    if (type == Byte) return dotted(std::string(raw));
    std::string text(raw.substr(0, raw.find('\0')));
    if (type == Ascii || type == Undefined) return type == Ascii ? text : dotted(text);
    text.clear();
    for (std::size_t at = first; at < first + bytes; at += kSizes[type]) {
      text += (at == first ? "" : ", ") + number(static_cast<Type>(type), at);
    }
    return text;
  }

  std::string number(Type type, std::size_t at) const {
    const auto signed_long = [&](std::size_t where) {
      return static_cast<std::int32_t>(load(where, 4));
    };
    switch (type) {
      case SByte: return std::to_string(static_cast<std::int8_t>(load(at, 1)));
      case Short: return std::to_string(load(at, 2));
      case SShort: return std::to_string(static_cast<std::int16_t>(load(at, 2)));
      case SLong: return std::to_string(signed_long(at));
      case Rational: return fmt::format("{}/{}", load(at, 4), load(at + 4, 4));
      case SRational: return fmt::format("{}/{}", signed_long(at), signed_long(at + 4));
      case Float: return fmt::format("{}", std::bit_cast<float>(signed_long(at)));
      case Double: return fmt::format("{}", std::bit_cast<double>(load(at, 8)));
      default: return std::to_string(load(at, 4));
    }
  }

  ByteSpan block_;
  Endian endian_;
  std::int64_t bytes_left_;
  std::set<std::size_t> seen_;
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
