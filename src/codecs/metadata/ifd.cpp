#include "codecs/metadata/ifd.h"

#include <algorithm>
#include <map>

namespace pixwind::codecs {
namespace {

/// Of one value, and of the integers that it is made of. 0 for a type that TIFF 6 does not have.
struct TiffTypeSize {
  int value = 0;
  int part = 0;
};

TiffTypeSize size_of_type(TiffType type) {
  constexpr TiffTypeSize kSizes[] = {{0, 0}, {1, 1}, {1, 1}, {2, 2}, {4, 4}, {8, 4}, {1, 1},
                                     {1, 1}, {2, 2}, {4, 4}, {8, 4}, {4, 4}, {8, 8}};
  const auto index = static_cast<std::size_t>(type);
  return type == TiffType::Long8 ? TiffTypeSize{8, 8}
                                 : kSizes[index < std::size(kSizes) ? index : 0];
}

class DescriptiveFieldReader {
 public:
  DescriptiveFieldReader(const io::InputFile& file, std::int64_t most_bytes)
      : reader_(file), file_size_(file.size()), bytes_left_(std::min(most_bytes, file.size())) {
    endian_ = reader_.peek() == 'M' ? Endian::Big : Endian::Little;
    word_ = load(2, 2) == 43 ? 8 : 4;
  }

  std::uint64_t first_offset() { return load(word_, word_); }

  TiffDirectory read(std::uint64_t offset, int depth) {
    TiffDirectory fields;
    const int count_bytes = word_ == 8 ? 8 : 2;
    const int field_bytes = 4 + 2 * word_;
    const std::uint64_t count = offset >= 8 ? load(offset, count_bytes) : 0;
    for (std::uint64_t i = 0; i < count && (bytes_left_ -= field_bytes) >= 0; ++i) {
      const std::uint64_t at = offset + count_bytes + i * field_bytes;
      TiffField field{static_cast<std::uint16_t>(load(at, 2)),
                      static_cast<TiffType>(load(at + 2, 2))};
      if (points_to_directory(field.tag)) {
        const int size = load(at + 2, 2) >= 16 ? word_ : 4;
        if (depth < 2) field.children = read(load(at + 4 + word_, size), depth + 1);
      } else if (depth > 0 || describes(field.tag)) {
        field.value = read_value(at, field.type);
      }
      if (!field.value.empty() || !field.children.empty()) fields.push_back(std::move(field));
    }
    return fields;
  }

 private:
  /// EXIF's, GPS's and the interoperability directory.
  static bool points_to_directory(int tag) {
    return tag == 0x8769 || tag == 0x8825 || tag == 0xa005;
  }

  /// Make, Model, Software, DateTime, Artist and Copyright.
  static bool describes(int tag) {
    return tag == 271 || tag == 272 || tag == 305 || tag == 306 || tag == 315 || tag == 33432;
  }

  bool holds(std::uint64_t at, std::uint64_t size) const {
    return at <= file_size_ && size <= file_size_ - at;
  }

  /// Bytes outside the file read as 0.
  std::uint64_t load(std::uint64_t at, int size) {
    if (!holds(at, size)) return 0;
    std::uint8_t bytes[8];
    reader_.seek(static_cast<std::int64_t>(at));
    reader_.read(bytes, size);
    return load_integer(bytes, size, endian_);
  }

  Bytes read_value(std::uint64_t field, TiffType type) {
    const TiffTypeSize size = size_of_type(type);
    const std::uint64_t count = load(field + 4, word_);
    if (type == TiffType::Long8 || count > file_size_) return {};
    const auto bytes = static_cast<std::int64_t>(count * size.value);
    const std::uint64_t at = bytes <= word_ ? field + 4 + word_ : load(field + 4 + word_, word_);
    if (!holds(at, bytes) || bytes > bytes_left_) return {};
    if (bytes > word_) bytes_left_ -= bytes;
    reader_.seek(static_cast<std::int64_t>(at));
    Bytes value = reader_.read_vector(bytes);
    for (auto part = value.begin(); endian_ == Endian::Big && part != value.end();
         part += size.part) {
      std::reverse(part, part + size.part);
    }
    return value;
  }

  io::Reader reader_;
  const std::uint64_t file_size_;
  std::int64_t bytes_left_;  // bounds the work too, since fields may share their bytes
  Endian endian_;
  int word_;  // the bytes of an offset
};

}  // namespace

TiffField tiff_numbers(int tag, TiffType type, const std::vector<std::uint64_t>& numbers) {
  TiffField field{static_cast<std::uint16_t>(tag), type};
  for (const std::uint64_t number : numbers) {
    append_integer(field.value, size_of_type(type).part, Endian::Little, number);
  }
  return field;
}

TiffDirectory read_descriptive_fields(const io::InputFile& file, std::uint64_t offset,
                                      std::int64_t most_bytes) {
  DescriptiveFieldReader reader(file, most_bytes);
  return reader.read(offset != 0 ? offset : reader.first_offset(), 0);
}

Bytes tiff_header(bool big, std::uint64_t first_directory) {
  Bytes header = big ? Bytes{'I', 'I', 43, 0, 8, 0, 0, 0} : Bytes{'I', 'I', 42, 0};
  append_integer(header, big ? 8 : 4, Endian::Little, first_directory);
  return header;
}

Bytes serialise_directory(const TiffDirectory& fields, std::uint64_t base, bool big, bool chained) {
  std::map<int, const TiffField*> sorted;
  for (const TiffField& field : fields) sorted.emplace(field.tag, &field);

  const int word = big ? 8 : 4;
  Bytes bytes;
  append_integer(bytes, big ? 8 : 2, Endian::Little, sorted.size());
  std::size_t at = bytes.size();
  bytes.resize(at + sorted.size() * (4 + 2 * word) + word);
  const auto put = [&](int size, std::uint64_t value) {
    store_integer(&bytes[at], size, Endian::Little, value);
    at += size;
  };
  for (const auto& [tag, field] : sorted) {
    const bool pointer = !field->children.empty();
    const TiffType type = !pointer ? field->type : big ? TiffType::Long8 : TiffType::Long;
    put(2, tag);
    put(2, static_cast<int>(type));
    put(word, pointer ? 1 : field->value.size() / std::max(size_of_type(type).value, 1));
    const std::uint64_t end = base + bytes.size();
    if (pointer || std::ssize(field->value) > word) {
      put(word, end);
      append(bytes, pointer ? serialise_directory(field->children, end, big, false) : field->value);
      bytes.resize(bytes.size() + bytes.size() % 2);
    } else {
      put(word, load_integer(field->value.data(), std::ssize(field->value), Endian::Little));
    }
  }
  put(word, chained ? base + bytes.size() : 0);
  return bytes;
}

}  // namespace pixwind::codecs
