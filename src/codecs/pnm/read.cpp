#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/integers.h"
#include "base/text.h"
#include "codecs/common/packing.h"
#include "codecs/metadata/icc.h"
#include "codecs/pnm/format.h"

namespace pixwind::codecs {
namespace {

struct PnmHeader {
  FileFormat format = FileFormat::None;
  bool plain = false;  // samples in decimal text
  bool cmyk = false;
  Layout layout;
  unsigned top = 1;        // the value of white
  double float_scale = 1;  // negative for little-endian
  std::int64_t data_start = 0;

  std::int64_t stored_row_bytes() const {
    if (format == FileFormat::Pbm) return ceil_div(layout.width, 8);
    return std::int64_t{layout.width} * (layout.channels + (cmyk ? 1 : 0)) *
           sample_bytes(layout.type);
  }
};

/// The words of a header or of a plain file's samples.
class PnmScanner {
 public:
  PnmScanner(const ReadContext& input, io::Reader& reader) : input_(input), reader_(reader) {}

  static bool is_blank(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  void skip_blanks() {
    for (int c = reader_.peek(); is_blank(c) || c == '#'; c = reader_.peek()) {
      if (reader_.get() == '#') skip_comment();
    }
  }

  /// Takes the one blank after the word as well: binary samples start right behind it.
  std::string word() {
    constexpr std::size_t kLongest = 64;
    skip_blanks();
    reader_.require(1);
    std::string text;
    int c = reader_.get();
    for (; c >= 0 && !is_blank(c) && c != '#'; c = reader_.get()) {
      if (text.size() == kLongest) refuse("a word is too long");
      text.push_back(static_cast<char>(c));
    }
    if (c == '#') skip_comment();
    return text;
  }

  std::int64_t number() {
    const std::string text = word();
    if (text.size() > 18 || text.find_first_not_of("0123456789") != text.npos) {
      refuse(fmt::format("expected a number, not {}", quoted_text(text)));
    }
    std::int64_t value = 0;
    for (const char digit : text) value = 10 * value + (digit - '0');
    return value;
  }

  /// A plain PBM needs no blanks between its samples.
  bool bit() {
    skip_blanks();
    reader_.require(1);
    const int c = reader_.get();
    if (c != '0' && c != '1') refuse("a sample is neither 0 nor 1");
    return c == '1';
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    input_.refuse(fmt::format("cannot decode this PNM: {}", cause));
  }

  /// Where to keep comments, if anywhere.
  std::string* comment = nullptr;

 private:
  void skip_comment() {
    if (comment != nullptr && !comment->empty()) comment->push_back('\n');
    for (int c = reader_.get(); c >= 0 && c != '\n' && c != '\r'; c = reader_.get()) {
      if (comment == nullptr) continue;
      comment->push_back(static_cast<char>(c));
      input_.check_metadata(std::ssize(*comment));
    }
  }

  const ReadContext& input_;
  io::Reader& reader_;
};

PnmHeader read_pnm_header(const ReadContext& input, io::Reader& reader, std::string& comment) {
  PnmScanner scanner(input, reader);
  scanner.comment = &comment;
  const std::string magic = scanner.word();
  const char kind = magic.size() == 2 && magic[0] == 'P' ? magic[1] : '?';
  PnmHeader header;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
  std::int64_t top = 1;
  if (kind == '7') {
    header.format = FileFormat::Pam;
    for (std::string key; (key = scanner.word()) != "ENDHDR";) {
      if (key == "WIDTH") width = scanner.number();
      if (key == "HEIGHT") height = scanner.number();
      if (key == "DEPTH") channels = scanner.number();
      if (key == "MAXVAL") top = scanner.number();
      if (key == "TUPLTYPE") header.cmyk = scanner.word().starts_with("CMYK");
    }
  } else if (kind == 'F' || kind == 'f') {
    header.format = FileFormat::Pfm;
    width = scanner.number();
    height = scanner.number();
    header.float_scale = to_number(scanner.word()).value_or(0);
    if (header.float_scale == 0) scanner.refuse("its scale is not a number other than 0");
  } else if (kind >= '1' && kind <= '6') {
    constexpr FileFormat kKinds[] = {FileFormat::Pbm, FileFormat::Pgm, FileFormat::Ppm};
    header.format = kKinds[(kind - '1') % 3];
    header.plain = kind <= '3';
    width = scanner.number();
    height = scanner.number();
    if (header.format != FileFormat::Pbm) top = scanner.number();
  } else {
    scanner.refuse("a picture does not start with P1 to P7, PF or Pf");
  }
  input.check_size(width, height);
  if (top < 1 || top > 65535) scanner.refuse("its largest value is not 1 to 65535");
  if (header.cmyk) --channels;
  if (channels < (header.cmyk ? 3 : 1) || channels > 4) scanner.refuse("its depth is not 1 to 4");
  header.top = top;
  header.layout = {static_cast<int>(width), static_cast<int>(height), static_cast<int>(channels),
                   header.format == FileFormat::Pfm   ? SampleType::F32
                   : header.format == FileFormat::Pbm ? SampleType::Bit
                   : top > 255                        ? SampleType::U16
                                                      : SampleType::U8};
  header.data_start = reader.position();
  return header;
}

class PnmDecoder final : public Decoder {
 public:
  PnmDecoder(const ReadContext& input, const PnmHeader& header)
      : header_(header), reader_(input.file), scanner_(input, reader_) {
    reader_.seek(header.data_start);
    if (header.cmyk || header.format == FileFormat::Pbm) stored_.resize(header.stored_row_bytes());
  }

  void read(int y, const MutableImageView& rows) override {
    const Layout& layout = header_.layout;
    const bool as_they_are =
        header_.top == 255 && !header_.plain && !header_.cmyk && layout.type == SampleType::U8;
    if (as_they_are && rows.stride_bytes == layout.row_bytes()) {
      return reader_.read(rows.data, rows.stride_bytes * rows.layout.height);
    }
    for (int i = 0; i < rows.layout.height; ++i) {
      std::uint8_t* row = as_u8(rows.row(i));
      if (header_.format == FileFormat::Pfm) {
        read_floats(y + i, row);
      } else if (header_.format == FileFormat::Pbm) {
        read_bits(row);
      } else {
        std::uint8_t* samples = header_.cmyk ? stored_.data() : row;
        if (layout.type == SampleType::U8) {
          read_integers(samples, 255);
        } else {
          read_integers(reinterpret_cast<std::uint16_t*>(samples), 65535);
        }
        if (header_.cmyk) {
          SrgbConverter::from_cmyk({}, layout.type, layout.has_alpha())
              .convert(reinterpret_cast<std::byte*>(samples), rows.row(i), layout.width);
        }
      }
    }
  }

 private:
  void read_bits(std::uint8_t* row) {
    if (header_.plain) {
      auto* const bits = reinterpret_cast<std::byte*>(stored_.data());
      for (int x = 0; x < header_.layout.width; ++x) set_pixel(bits, x, scanner_.bit());
    } else {
      reader_.read(stored_.data(), stored_.size());
    }
    copy_bits(stored_.data(), false, header_.layout.width, row);
  }

  template <class Sample>
  void read_integers(Sample* row, unsigned full_range) {
    const std::size_t count = header_.stored_row_bytes() / sizeof(Sample);
    if (header_.plain) {
      std::generate_n(row, count,
                      [&] { return std::min<std::int64_t>(scanner_.number(), header_.top); });
    } else {
      auto* const bytes = reinterpret_cast<std::uint8_t*>(row);
      reader_.read(bytes, count * sizeof(Sample));
      if (sizeof(Sample) == 2) copy_big_endian(bytes, count, bytes);
    }
    rescale_samples(row, count, header_.top, full_range);
  }

  /// A PFM's rows run from the bottom.
  void read_floats(int y, std::uint8_t* row) {
    const std::int64_t bytes = header_.stored_row_bytes();
    reader_.seek(header_.data_start + (header_.layout.height - 1 - y) * bytes);
    reader_.read(row, bytes);
    if (header_.float_scale > 0) {
      for (std::int64_t at = 0; at < bytes; at += 4) std::reverse(row + at, row + at + 4);
    }
    const std::span samples(reinterpret_cast<float*>(row), bytes / 4);
    const auto scale = static_cast<float>(std::min(std::abs(header_.float_scale), 1e38));
    if (scale != 1) {
      for (float& sample : samples) sample *= scale;
    }
    make_finite(samples.data(), samples.size());
  }

  const PnmHeader header_;
  io::Reader reader_;
  PnmScanner scanner_;
  Bytes stored_;
};

/// Goes on to the first byte that is no digit, blank or part of a comment.
void skip_plain_samples(io::Reader& reader) {
  bool in_comment = false;
  for (int c = reader.peek(); c >= 0; reader.get(), c = reader.peek()) {
    in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
    if (!in_comment && !PnmScanner::is_blank(c) && (c < '0' || c > '9')) return;
  }
}

}  // namespace

std::vector<Page> scan_pnm(const SharedReadContext& input) {
  std::vector<Page> pages;
  io::Reader reader(input->file);
  for (;;) {
    input->check_pages(pages.size() + 1);
    PictureInfo info;
    const PnmHeader header = read_pnm_header(*input, reader, info.metadata.comment);
    info.layout = header.layout;
    info.depth =
        header.format == FileFormat::Pfm ? 32 : static_cast<int>(std::bit_width(header.top));
    info.metadata.origin = {header.format, header.cmyk                  ? ColourSpace::Cmyk
                                           : header.layout.channels < 3 ? ColourSpace::Gray
                                                                        : ColourSpace::Rgb};
    pages.push_back({std::move(info), [input, header](const PictureInfo&) {
                       return std::make_unique<PnmDecoder>(*input, header);
                     }});
    // A plain picture has a character at least for each sample.
    const std::int64_t bytes =
        header.layout.height * (header.plain ? header.layout.width : header.stored_row_bytes());
    reader.require(bytes);
    if (std::ssize(pages) > input->last_wanted) break;
    header.plain ? skip_plain_samples(reader) : reader.skip(bytes);
    while (PnmScanner::is_blank(reader.peek())) reader.get();
    if (reader.peek() != 'P') break;
  }
  return pages;
}

}  // namespace pixwind::codecs
