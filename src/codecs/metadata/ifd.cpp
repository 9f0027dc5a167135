#include "codecs/metadata/ifd.h"

#include <algorithm>
#include <map>

namespace pixwind::codecs {
namespace {

/// EXIF's, GPS's and the interoperability directory.
bool points_to_directory(int tag) {
  return tag == 0x8769 || tag == 0x8825 || tag == 0xa005;
}

/// Whether a tag of the first directory describes the photograph.
bool is_descriptive(int tag) {
  constexpr int kTags[] = {
      269,    270,    271,    272,             // DocumentName, ImageDescription, Make, Model
      285,    305,    306,    315,             // PageName, Software, DateTime, Artist
      316,    337,    32781,  33432,           // HostComputer, TargetPrinter, ImageID, Copyright
      0x4746, 0x4749,                          // Windows' rating, in stars and in percent
      0x9c9b, 0x9c9c, 0x9c9d, 0x9c9e, 0x9c9f,  // its title, comment, author, keywords and subject
  };
  return std::ranges::count(kTags, tag) > 0;
}

TiffDirectory read_fields(IfdReader& reader, const Ifd& directory, int depth,
                          std::int64_t& bytes_left) {
  TiffDirectory fields;
  for (const IfdEntry& entry : directory.entries) {
    TiffField field{static_cast<std::uint16_t>(entry.tag), entry.type};
    if (points_to_directory(entry.tag)) {
      if (depth < 2)
        field.children =
            read_fields(reader, reader.read(reader.integer(&entry)), depth + 1, bytes_left);
    } else if ((depth > 0 || is_descriptive(entry.tag)) && entry.type <= TiffType::Double &&
               std::cmp_less_equal(entry.value_bytes, bytes_left)) {
      field.value = reader.little_endian_bytes(entry);
      bytes_left -= std::ssize(field.value);
    }
    if (!field.value.empty() || !field.children.empty()) fields.push_back(std::move(field));
  }
  return fields;
}

}  // namespace

TiffField tiff_numbers(int tag, TiffType type, const std::vector<std::uint64_t>& numbers) {
  TiffField field{static_cast<std::uint16_t>(tag), type};
  for (const std::uint64_t number : numbers) {
    append_integer(field.value, size_of_type(type).part, Endian::Little, number);
  }
  return field;
}

TiffDirectory descriptive_fields(IfdReader& reader, const Ifd& directory, std::int64_t most_bytes) {
  return read_fields(reader, directory, 0, most_bytes);
}

TiffDirectory descriptive_fields(ByteSpan exif) {
  IfdReader reader(exif);
  return descriptive_fields(reader, reader.read(reader.first_offset()), std::ssize(exif));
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
