#include "codecs/header_facts.h"

#include <algorithm>
#include <set>

#include "codecs/common/bytes.h"

namespace pixwind::codecs {
namespace {

/// A file's integers and text, by position. Bytes outside the file read as 0.
class HeaderReader {
 public:
  HeaderReader(const io::InputFile& file, Endian order)
      : endian(order), reader_(file), size_(file.size()) {}

  bool holds(std::uint64_t at) const { return at < size_; }

  std::string text(std::uint64_t at, std::size_t length) {
    std::string bytes(length, '\0');
    if (!holds(at)) return bytes;
    reader_.seek(static_cast<std::int64_t>(at));
    reader_.read_some(bytes.data(), length);
    return bytes;
  }

  std::uint64_t integer(std::uint64_t at, int size) {
    return load_integer(bytes_of(text(at, size)).data(), size, endian);
  }

  int small(std::uint64_t at, int size) { return static_cast<int>(integer(at, size) & 0xffffff); }

  Endian endian;

 private:
  io::Reader reader_;
  std::uint64_t size_;
};

void add_profile(HeaderFacts& facts, std::string name) {
  if (std::ranges::count(facts.other_profiles, name) == 0) {
    facts.other_profiles.push_back(std::move(name));
  }
}

// Red, green and blue lie `step` bytes apart, and have `size` bytes and `bits` bits each.
std::array<double, 4> colour_at(HeaderReader& file, std::uint64_t at, int step, int size = 1,
                                int bits = 8) {
  const double top = (1 << std::clamp(bits, 1, 16)) - 1;
  const auto level = [&](int c) {
    return std::min(255 * file.small(at + c * step, size) / top, 255.0);
  };
  return {level(0), level(1), level(2), 255};
}

HeaderFacts png_facts(HeaderReader file) {
  HeaderFacts facts{.bits = file.small(24, 1), .interlaced = file.integer(28, 1) != 0};
  const int colour_type = file.small(25, 1);
  facts.rgb_palette = colour_type == 3;
  if (colour_type == 0 && facts.bits <= 8) facts.colours = 1 << facts.bits;
  bool names_its_space = false;
  std::uint64_t palette = 0;
  for (std::uint64_t at = 8; file.holds(at); at += 12 + file.integer(at, 4)) {
    const std::string type = file.text(at + 4, 4);
    if (type == "IDAT") break;
    if (type == "PLTE" && facts.rgb_palette) facts.colours = file.small(at, 4) / 3;
    if (type == "PLTE") palette = at + 8;
    if (type == "bKGD" && !facts.rgb_palette) {
      facts.background = colour_at(file, at + 8, (colour_type & 2) != 0 ? 2 : 0, 2, facts.bits);
    } else if (type == "bKGD" && file.small(at + 8, 1) < facts.colours) {
      facts.background = colour_at(file, palette + 3 * file.integer(at + 8, 1), 1);
    }
    if (type == "gAMA") facts.linear = file.integer(at + 8, 4) > 75'000;
    if (type == "sRGB" || type == "iCCP") names_its_space = true;
  }
  facts.linear = facts.linear && !names_its_space;
  return facts;
}

HeaderFacts jpeg_facts(HeaderReader file) {
  constexpr int kStartOfScan = 0xda;
  constexpr int kPhotoshop = 0xed;
  HeaderFacts facts;
  for (std::uint64_t at = 2; file.integer(at, 1) == 0xff;) {
    const int marker = file.small(at + 1, 1);
    const int length = file.small(at + 2, 2);
    if (marker == kStartOfScan) break;
    if (marker == 0xc2 || marker == 0xca) facts.interlaced = true;
    if (marker == 0xe2 && file.text(at + 4, 11) == "ICC_PROFILE") add_profile(facts, "icc");
    if (marker == kPhotoshop && file.text(at + 4, 10) == "Photoshop ") {
      add_profile(facts, "8bim");
      if (file.text(at, length).find("8BIM\x04\x04") != std::string::npos)
        add_profile(facts, "iptc");
    }
    at += marker == 0xff ? 1 : 2 + length;
  }
  return facts;
}

HeaderFacts bmp_facts(HeaderReader file) {
  const int header_bytes = file.small(14, 4);
  const bool os2 = header_bytes == 12;
  const int bits = file.small(os2 ? 24 : 28, 2);
  HeaderFacts facts{.variant = os2 ? "BMP2" : header_bytes == 40 ? "BMP3" : ""};
  if (bits > 8) return facts;
  const int listed = os2 ? 0 : file.small(46, 4);
  return {facts.variant, bits, listed != 0 ? listed : 1 << bits, true};
}

std::vector<HeaderFacts> gif_facts(HeaderReader file) {
  const auto table_size = [](int flags) { return (flags & 0x80) != 0 ? 2 << (flags & 7) : 0; };
  const int global = table_size(file.small(10, 1));
  const int index = file.small(11, 1);
  std::optional<std::array<double, 4>> background;
  if (index < global) background = colour_at(file, 13 + 3 * index, 1);
  std::vector<HeaderFacts> frames;
  for (std::uint64_t at = 13 + 3 * global; file.holds(at); ++at) {
    const int block = file.small(at, 1);
    if (block == ',') {
      const int flags = file.small(at + 9, 1);
      frames.push_back({.colours = table_size(flags) != 0 ? table_size(flags) : global,
                        .rgb_palette = true,
                        .interlaced = (flags & 0x40) != 0,
                        .background = background});
      at += 11 + 3 * table_size(flags);
    } else if (block == '!') {
      if (background && file.small(at + 1, 1) == 0xf9) {  // it may make that colour transparent
        const bool hides = (file.small(at + 3, 1) & 1) != 0 && file.small(at + 6, 1) == index;
        background->back() = hides ? 0 : 255;
      }
      at += 2;
    } else {
      break;
    }
    while (const int length = file.small(at, 1)) at += 1 + length;
  }
  return frames;
}

std::vector<HeaderFacts> tiff_facts(HeaderReader file) {
  constexpr int kBitsPerSample = 258;
  constexpr int kPhotometric = 262;
  constexpr int kIptc = 33723;
  constexpr int kPhotoshop = 34377;
  constexpr int kIcc = 34675;
  constexpr int kLayers = 37724;
  if (file.text(0, 1) == "M") file.endian = Endian::Big;
  const bool big = file.integer(2, 2) == 43;
  const int word = big ? 8 : 4;
  std::vector<HeaderFacts> pages;
  std::set<std::uint64_t> seen;
  std::uint64_t bytes_read = 0;  // bounds the work, since directories may overlap
  for (std::uint64_t at = file.integer(word, word);
       at != 0 && file.holds(at) && seen.insert(at).second; at = file.integer(at, word)) {
    HeaderFacts& facts = pages.emplace_back(HeaderFacts{big ? "TIFF64" : ""});
    int bits = 1;
    const int count = file.small(at, big ? 8 : 2);
    at += big ? 8 : 2;
    for (int i = 0; i < count; ++i, at += 4 + 2 * word) {
      if (!file.holds(bytes_read += 4 + 2 * word)) return pages;
      const int tag = file.small(at, 2);
      const std::uint64_t value = at + 4 + word;
      if (tag == kBitsPerSample) {
        const bool inside = file.integer(at + 4, word) <= word / 2U;
        bits = file.small(inside ? value : file.integer(value, word), 2);
      }
      if (tag == kPhotometric) facts.rgb_palette = file.integer(value, 2) == 3;
      if (tag == kIcc) add_profile(facts, "icc");
      if (tag == kIptc) add_profile(facts, "iptc");
      if (tag == kPhotoshop) add_profile(facts, "8bim");
      if (tag == kLayers) add_profile(facts, "tiff:37724");
    }
    facts.bits = bits;
    if (facts.rgb_palette) facts.colours = 1 << std::min(bits, 16);
  }
  return pages;
}

}  // namespace

std::vector<HeaderFacts> read_header_facts(const io::InputFile& file, FileFormat format) {
  std::vector<HeaderFacts> pages;
  if (format == FileFormat::Png) pages = {png_facts({file, Endian::Big})};
  if (format == FileFormat::Jpeg) pages = {jpeg_facts({file, Endian::Big})};
  if (format == FileFormat::Bmp) pages = {bmp_facts({file, Endian::Little})};
  if (format == FileFormat::Gif) pages = gif_facts({file, Endian::Little});
  if (format == FileFormat::Tiff) pages = tiff_facts({file, Endian::Little});
  if (pages.empty()) pages.emplace_back();
  return pages;
}

}  // namespace pixwind::codecs
