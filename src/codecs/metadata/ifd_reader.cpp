#include "codecs/metadata/ifd_reader.h"

#include <algorithm>

namespace pixwind::codecs {

TiffTypeSize size_of_type(TiffType type) {
  constexpr TiffTypeSize kSizes[] = {{0, 0}, {1, 1}, {1, 1}, {2, 2}, {4, 4}, {8, 4}, {1, 1},
                                     {1, 1}, {2, 2}, {4, 4}, {8, 4}, {4, 4}, {8, 8}, {4, 4},
                                     {0, 0}, {0, 0}, {8, 8}, {8, 8}, {8, 8}};
  const auto index = static_cast<std::size_t>(type);
  return kSizes[index < std::size(kSizes) ? index : 0];
}

const IfdEntry* Ifd::find(int tag) const {
  const auto found = std::ranges::find(entries, tag, &IfdEntry::tag);
  return found != entries.end() ? &*found : nullptr;
}

IfdReader::IfdReader(const io::InputFile& file) : file_(file), size_(file.size()) {
  read_header();
}

IfdReader::IfdReader(ByteSpan block) : block_(block), size_(block.size()) {
  read_header();
}

void IfdReader::read_header() {
  constexpr int kBigTiffVersion = 43;
  if (load(0, 1) == 'M') endian_ = Endian::Big;
  if (load(2, 2) == kBigTiffVersion) word_ = 8;
  budget_ = 2 * static_cast<std::int64_t>(size_);  // a few fields may share their bytes
}

Ifd IfdReader::read(std::uint64_t offset) {
  Ifd directory;
  const int count_bytes = is_big_tiff() ? 8 : 2;
  const int entry_bytes = 4 + 2 * word_;
  if (offset < 8 || !holds(offset, count_bytes) || !seen_.insert(offset).second) return directory;
  std::uint64_t at = offset + count_bytes;
  constexpr std::uint64_t kMostTags = 0xffff;
  for (std::uint64_t left = std::min(load(offset, count_bytes), kMostTags); left > 0;
       --left, at += entry_bytes) {
    if (!holds(at, entry_bytes) || (budget_ -= entry_bytes) < 0) return directory;
    IfdEntry entry{static_cast<int>(load(at, 2)), static_cast<TiffType>(load(at + 2, 2)), at,
                   at + 4 + word_};
    const std::uint64_t bytes =
        std::min(load(at + 4, word_), size_ + 1) * size_of_type(entry.type).value;
    if (std::cmp_greater(bytes, word_)) entry.value_position = load(entry.value_position, word_);
    if (holds(entry.value_position, bytes)) entry.value_bytes = bytes;
    directory.entries.push_back(entry);
  }
  directory.next = load(at, word_);
  return directory;
}

std::uint64_t IfdReader::integer(const IfdEntry* entry, std::uint64_t index) {
  if (entry == nullptr) return 0;
  const int size = size_of_type(entry->type).part;
  return index * size < entry->value_bytes ? load(entry->value_position + index * size, size) : 0;
}

double IfdReader::rational(const IfdEntry* entry) {
  if (entry == nullptr || entry->type != TiffType::Rational || integer(entry, 1) == 0) return 0;
  return static_cast<double>(integer(entry, 0)) / static_cast<double>(integer(entry, 1));
}

Bytes IfdReader::stored_bytes(const IfdEntry* entry) {
  if (entry == nullptr || std::cmp_greater(entry->value_bytes, budget_)) return {};
  Bytes bytes(entry->value_bytes);
  budget_ -= std::ssize(bytes);
  if (!bytes.empty()) fetch(entry->value_position, bytes);
  return bytes;
}

Bytes IfdReader::little_endian_bytes(const IfdEntry& entry) {
  Bytes bytes = stored_bytes(&entry);
  const int size = size_of_type(entry.type).part;
  for (auto part = bytes.begin(); endian_ == Endian::Big && part != bytes.end(); part += size) {
    std::reverse(part, part + size);
  }
  return bytes;
}

std::uint64_t IfdReader::load(std::uint64_t at, int size) {
  if (!holds(at, size)) return 0;
  std::uint8_t bytes[8];
  fetch(at, std::span(bytes, size));
  return load_integer(bytes, size, endian_);
}

void IfdReader::fetch(std::uint64_t at, std::span<std::uint8_t> to) {
  if (file_) {
    file_->seek(static_cast<std::int64_t>(at));
    file_->read(to.data(), to.size());
  } else {
    std::ranges::copy(block_.subspan(at, to.size()), to.begin());
  }
}

}  // namespace pixwind::codecs
