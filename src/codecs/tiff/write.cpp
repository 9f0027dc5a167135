#include <tiff.h>

#include <algorithm>

#include "base/integers.h"
#include "codecs/common/packing.h"
#include "codecs/metadata/exif.h"
#include "codecs/metadata/ifd.h"
#include "codecs/tiff/format.h"
#include "codecs/tiff/strips.h"
#include "core/buffer.h"
#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

struct WrittenTiffPage {
  TiffDirectory fields;
  std::vector<std::uint64_t> strip_offsets;
  std::vector<std::uint64_t> strip_sizes;
};

/// The directories go after all the pixels, when the size is known that decides between TIFF and
/// BigTIFF.
struct WrittenTiffPages final : FileState {
  Bytes directories(std::uint64_t base, bool big) const {
    const TiffType type = big ? TiffType::Long8 : TiffType::Long;
    Bytes bytes;
    for (const WrittenTiffPage& page : pages) {
      TiffDirectory fields = page.fields;
      fields.push_back(tiff_numbers(TIFFTAG_STRIPOFFSETS, type, page.strip_offsets));
      fields.push_back(tiff_numbers(TIFFTAG_STRIPBYTECOUNTS, type, page.strip_sizes));
      append(bytes, serialise_directory(fields, base + bytes.size(), big, &page != &pages.back()));
    }
    return bytes;
  }

  std::vector<WrittenTiffPage> pages;
};

void add_tiff_numbers(TiffDirectory& fields, int tag, TiffType type, std::uint64_t value,
                      int copies = 1) {
  fields.push_back(tiff_numbers(tag, type, std::vector<std::uint64_t>(copies, value)));
}

void add_tiff_metadata(TiffDirectory& fields, const Metadata& metadata) {
  const auto add_bytes = [&](std::uint16_t tag, TiffType type, const Bytes& value) {
    if (!value.empty()) fields.push_back({tag, type, value});
  };
  add_bytes(TIFFTAG_ICCPROFILE, TiffType::Undefined, metadata.icc);
  add_bytes(TIFFTAG_XMLPACKET, TiffType::Byte, metadata.xmp);
  if (const std::string& text = metadata.comment; !text.empty()) {
    add_bytes(TIFFTAG_IMAGEDESCRIPTION, TiffType::Ascii,
              Bytes(text.data(), text.data() + text.size() + 1));
  }
  if (metadata.orientation != 0) {
    add_tiff_numbers(fields, TIFFTAG_ORIENTATION, TiffType::Short, metadata.orientation);
  }
  if (metadata.resolution) {
    const auto [x, y, unit] = *metadata.resolution;
    for (const auto& [tag, value] : {std::pair{TIFFTAG_XRESOLUTION, x}, {TIFFTAG_YRESOLUTION, y}}) {
      const auto [numerator, denominator] = as_fraction(value);
      fields.push_back(tiff_numbers(tag, TiffType::Rational, {numerator, denominator}));
    }
    add_tiff_numbers(fields, TIFFTAG_RESOLUTIONUNIT, TiffType::Short, unit_code(unit));
  }
  for (TiffField& field :
       read_descriptive_fields({metadata.exif, "EXIF"}, 0, std::ssize(metadata.exif))) {
    fields.push_back(std::move(field));
  }
}

TiffDirectory describe_tiff_page(const WriteContext& to, const TiffCoding& coding) {
  TiffDirectory fields;
  const Layout& layout = coding.layout;
  const auto add_short = [&](int tag, int value, int copies = 1) {
    add_tiff_numbers(fields, tag, TiffType::Short, value, copies);
  };
  add_tiff_numbers(fields, TIFFTAG_IMAGEWIDTH, TiffType::Long, layout.width);
  add_tiff_numbers(fields, TIFFTAG_IMAGELENGTH, TiffType::Long, layout.height);
  add_tiff_numbers(fields, TIFFTAG_ROWSPERSTRIP, TiffType::Long, coding.strip_rows);
  add_short(TIFFTAG_BITSPERSAMPLE, coding.bits, layout.channels);
  add_short(TIFFTAG_SAMPLESPERPIXEL, layout.channels);
  add_short(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  add_short(TIFFTAG_COMPRESSION, coding.scheme);
  add_short(TIFFTAG_PHOTOMETRIC, coding.photometric);
  if (coding.differenced) add_short(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  if (layout.has_alpha()) add_short(TIFFTAG_EXTRASAMPLES, EXTRASAMPLE_UNASSALPHA);
  if (coding.bits == 32) add_short(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP, layout.channels);
  if (coding.photometric == PHOTOMETRIC_YCBCR) {
    add_short(TIFFTAG_YCBCRSUBSAMPLING, 2, 2);
    fields.push_back(tiff_numbers(TIFFTAG_REFERENCEBLACKWHITE, TiffType::Rational,
                                  {0, 1, 255, 1, 128, 1, 255, 1, 128, 1, 255, 1}));
  }
  if (to.pages > 1 && to.pages <= 0xffff) {
    add_tiff_numbers(fields, TIFFTAG_SUBFILETYPE, TiffType::Long, FILETYPE_PAGE);
    fields.push_back(
        tiff_numbers(TIFFTAG_PAGENUMBER, TiffType::Short,
                     {static_cast<std::uint64_t>(to.page), static_cast<std::uint64_t>(to.pages)}));
  }
  add_tiff_metadata(fields, to.picture.metadata);
  return fields;
}

/// Gathers rows into a batch of strips, and compresses those in parallel.
class TiffEncoder final : public RowSink {
 public:
  explicit TiffEncoder(const WriteContext& to)
      : to_(to),
        coding_(to),
        threads_(coding_.compression == Compression::None ? 1 : to.settings.threads),
        strips_(std::min(ceil_div(coding_.layout.height, coding_.strip_rows),
                         threads_ > 1 ? 4 * threads_ : 1)),
        batch_rows_(static_cast<int>(strips_.size()) * coding_.strip_rows),
        batch_(batch_rows_ * coding_.row_bytes),
        page_{describe_tiff_page(to, coding_)} {
    if (to.page == 0) {
      to.state = std::make_unique<WrittenTiffPages>();
      to.file.allow_random_access();
      to.file.write(tiff_header(true, 0));  // room for either kind
    }
  }

  void write(const ImageView& rows) override {
    for (int y = 0; y < rows.layout.height; ++y) {
      std::uint8_t* const packed = batch_.as<std::uint8_t>() + rows_waiting_++ * coding_.row_bytes;
      if (coding_.bits == 1) {
        copy_bits(as_u8(rows.row(y)), coding_.photometric == PHOTOMETRIC_MINISBLACK,
                  rows.layout.width, packed);
      } else {
        std::memcpy(packed, rows.row(y), coding_.row_bytes);
      }
      if (rows_waiting_ == batch_rows_) write_batch();
    }
  }

  void finish() override {
    write_batch();
    auto& written = static_cast<WrittenTiffPages&>(*to_.state);
    written.pages.push_back(std::move(page_));
    if (to_.page < to_.pages - 1) return;

    const std::int64_t base = round_up(to_.file.size(), 2);
    Bytes directories = written.directories(base, false);
    const bool big = to_.variant == "tiff64" || base + directories.size() > 0xffffffff;
    if (big) directories = written.directories(base, true);
    to_.file.write_at(base, directories);
    to_.file.write_at(0, tiff_header(big, base));
  }

 private:
  std::span<std::uint8_t> strip_rows(int index) const {
    const int first = index * coding_.strip_rows;
    return {batch_.as<std::uint8_t>() + first * coding_.row_bytes,
            std::min(coding_.strip_rows, rows_waiting_ - first) * coding_.row_bytes};
  }

  void write_batch() {
    const int count = ceil_div(rows_waiting_, coding_.strip_rows);
    const bool raw = coding_.compression == Compression::None;
    parallel_for(raw ? 0 : count, threads_, [&](int index, int /*slot*/) {
      coding_.encode(strip_rows(index), strips_[index]);
    });
    for (int index = 0; index < count; ++index) {
      const ByteSpan strip = raw ? strip_rows(index) : std::span(strips_[index]);
      page_.strip_offsets.push_back(to_.file.size());
      page_.strip_sizes.push_back(strip.size());
      to_.file.write(strip);
    }
    rows_waiting_ = 0;
  }

  const WriteContext& to_;
  const TiffCoding coding_;
  const int threads_;
  std::vector<Bytes> strips_;
  const int batch_rows_;
  const Buffer batch_;
  WrittenTiffPage page_;
  int rows_waiting_ = 0;
};

}  // namespace

std::unique_ptr<RowSink> write_tiff(const WriteContext& to) {
  return std::make_unique<TiffEncoder>(to);
}

}  // namespace pixwind::codecs
