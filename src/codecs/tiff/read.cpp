#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unsupported.h"
#include "codecs/metadata/resolution.h"
#include "codecs/tiff/format.h"
#include "codecs/tiff/page.h"
#include "codecs/tiff/tags.h"

namespace pixwind::codecs {
namespace {

Compression compression_of_tiff(int scheme) {
  switch (scheme) {
    case COMPRESSION_NONE: return Compression::None;
    case COMPRESSION_PACKBITS: return Compression::Rle;
    case COMPRESSION_LZW: return Compression::Lzw;
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE: return Compression::Zip;
    case COMPRESSION_CCITTRLE:
    case COMPRESSION_CCITTFAX3: return Compression::Group3;
    case COMPRESSION_CCITTFAX4: return Compression::Group4;
    case COMPRESSION_OJPEG:
    case COMPRESSION_JPEG: return Compression::Jpeg;
    case COMPRESSION_WEBP: return Compression::Webp;
    default: return Compression::Other;
  }
}

/// Describes the directory at which a handle stands.
class TiffPageScanner {
 public:
  /// `held_bytes` counts what the file's pages hold while they wait.
  TiffPageScanner(const SharedReadContext& input, const TiffHandle& tiff, std::int64_t& held_bytes)
      : input_(input),
        tiff_(tiff),
        held_bytes_(held_bytes),
        scheme_(short_field(TIFFTAG_COMPRESSION, COMPRESSION_NONE)) {}

  Page scan() && {
    read_metadata();
    hold(metadata_size(info_.metadata));
    read_storage();
    read_model();
    read_alpha();
    input_->check_memory(tiff_rows_memory(storage_));
    choose_layout();
    page_.start = [input = input_, storage = storage_,
                   colours = std::move(colours_)](const PictureInfo& info) {
      return make_tiff_decoder(*input, storage, colours, info.layout);
    };
    return std::move(page_);
  }

 private:
  using Model = TiffColours::Model;

  // A page with more is a spectral cube, and each plane may need a descriptor.
  static constexpr int kMostSamples = 64;

  int short_field(ttag_t tag, int absent) const { return tiff_.field<std::uint16_t>(tag, absent); }
  std::int64_t long_field(ttag_t tag, std::uint32_t absent) const {
    return tiff_.field(tag, absent);
  }

  void hold(std::int64_t bytes) const { input_->check_memory(held_bytes_ += bytes); }

  [[noreturn]] void unsupported(const std::string& kind) const {
    input_->refuse(fmt::format("pixwind does not read TIFF files with {}", kind));
  }

  void read_storage() {
    const std::int64_t width = long_field(TIFFTAG_IMAGEWIDTH, 0);
    const std::int64_t height = long_field(TIFFTAG_IMAGELENGTH, 0);
    input_->check_size(width, height);
    if (TIFFIsCODECConfigured(scheme_) == 0) unsupported(fmt::format("compression {}", scheme_));
    storage_.directory = TIFFCurrentDirOffset(tiff_.get());
    storage_.width = static_cast<int>(width);
    storage_.height = static_cast<int>(height);
    storage_.samples = short_field(TIFFTAG_SAMPLESPERPIXEL, 1);
    storage_.bits = short_field(TIFFTAG_BITSPERSAMPLE, 1);
    if (storage_.samples < 1 || storage_.samples > kMostSamples) {
      unsupported(fmt::format("{} samples a pixel", storage_.samples));
    }
    if (short_field(TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE)
      storage_.planes = storage_.samples;
    storage_.compressed = scheme_ != COMPRESSION_NONE;

    const int format = short_field(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    if (format > SAMPLEFORMAT_VOID) unsupported("complex samples");
    if (format == SAMPLEFORMAT_INT) input_->warn("its signed samples are read as unsigned");
    colours_.floats = format == SAMPLEFORMAT_IEEEFP;
    const int bits = storage_.bits;
    if (colours_.floats ? bits != 16 && bits != 24 && bits != 32 && bits != 64
                        : bits < 1 || bits > 32) {
      unsupported(fmt::format("{}-bit {}", bits, colours_.floats ? "floats" : "integers"));
    }

    storage_.tiled = TIFFIsTiled(tiff_.get()) != 0;
    const std::int64_t block_width = storage_.tiled ? long_field(TIFFTAG_TILEWIDTH, 0) : width;
    const std::int64_t block_height =
        storage_.tiled ? long_field(TIFFTAG_TILELENGTH, 0)
                       : std::min(long_field(TIFFTAG_ROWSPERSTRIP, height), height);
    input_->check_size(block_width, block_height);
    storage_.block_width = static_cast<int>(block_width);
    storage_.block_height = static_cast<int>(block_height);
    if (storage_.tiled && block_width * (storage_.samples / storage_.planes) * bits % 8 != 0) {
      unsupported("tiles that end inside a byte");
    }
  }

  void read_model() {
    const Compression compression = info_.metadata.origin.compression;
    const bool fax = compression == Compression::Group3 || compression == Compression::Group4;
    const int photometric =
        short_field(TIFFTAG_PHOTOMETRIC, fax                     ? PHOTOMETRIC_MINISWHITE
                                         : storage_.samples >= 3 ? PHOTOMETRIC_RGB
                                                                 : PHOTOMETRIC_MINISBLACK);
    switch (photometric) {
      case PHOTOMETRIC_MINISWHITE: colours_.model = Model::InverseGray; break;
      case PHOTOMETRIC_MINISBLACK:
      case PHOTOMETRIC_MASK: colours_.model = Model::Gray; break;
      case PHOTOMETRIC_PALETTE: colours_.model = Model::Palette; break;
      case PHOTOMETRIC_RGB: colours_.model = Model::Rgb; break;
      case PHOTOMETRIC_SEPARATED:
        if (short_field(TIFFTAG_INKSET, INKSET_CMYK) != INKSET_CMYK)
          unsupported("inks other than CMYK");
        colours_.model = Model::Cmyk;
        break;
      case PHOTOMETRIC_CIELAB: colours_.model = Model::Lab; break;
      case PHOTOMETRIC_ICCLAB: colours_.model = Model::UnsignedLab; break;
      case PHOTOMETRIC_YCBCR:
        colours_.model = storage_.samples == 1 ? Model::Gray : Model::Rgb;
        storage_.jpeg_to_rgb =
            scheme_ == COMPRESSION_JPEG && storage_.planes == 1 && storage_.samples == 3;
        storage_.rendered = !storage_.jpeg_to_rgb && storage_.samples > 1;
        break;
      default: unsupported(fmt::format("photometric interpretation {}", photometric));
    }
    if (storage_.samples < colours_.colour_samples()) {
      input_->refuse("cannot decode this TIFF: it has too few samples for its colour space");
    }
    if (storage_.rendered) {
      if (storage_.bits != 8) unsupported(fmt::format("{}-bit YCbCr", storage_.bits));
      storage_.samples = 4;
      storage_.planes = 1;
    }
  }

  void read_alpha() {
    // OpenCV writes RGBA without the tag that says what the fourth sample is.
    if (!names_extra_samples_ && !storage_.rendered && colours_.model == Model::Rgb &&
        storage_.samples == 4) {
      colours_.alpha_sample = 3;
    }
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    if (storage_.rendered || TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) != 1)
      return;
    for (int i = 0; i < count && colours_.alpha_sample < 0; ++i) {
      const int place = storage_.samples - count + i;
      if (place < colours_.colour_samples() || kinds[i] == EXTRASAMPLE_UNSPECIFIED) continue;
      colours_.alpha_sample = place;
      colours_.premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA && colours_.model < Model::Lab;
    }
  }

  void choose_layout() {
    const bool wide = colours_.floats || storage_.bits > 16;
    const Model model = colours_.model;
    if (wide && (model == Model::Palette || model >= Model::Cmyk)) {
      unsupported("a palette, CMYK or Lab in floats or more than 16 bits");
    }
    info_.layout = {storage_.width, storage_.height,
                    (model < Model::Palette ? 1 : 3) + (colours_.alpha_sample >= 0 ? 1 : 0),
                    wide                ? SampleType::F32
                    : storage_.bits > 8 ? SampleType::U16
                                        : SampleType::U8};
    info_.depth = wide                   ? 32
                  : model >= Model::Cmyk ? 8 * sample_bytes(info_.layout.type)
                                         : storage_.bits;
    if (model == Model::Palette) read_palette();
    if (model == Model::Cmyk) {
      // A picture has four channels at most, so inks with alpha become sRGB.
      info_.cmyk = colours_.keeps_inks = input_->settings.like_magick && colours_.alpha_sample < 0;
      if (info_.cmyk) info_.layout.channels = 4;
      if (!info_.cmyk) colours_.cmyk_profile.swap(info_.metadata.icc);
    }
    if (info_.depth == 1 && storage_.samples == 1 && info_.layout.channels == 1) {
      info_.layout.type = SampleType::Bit;
    }
    if (model >= Model::Lab) {
      info_.metadata.icc.clear();
      page_.extras = "its Lab colours, which became sRGB";
    }
    if (storage_.samples > colours_.colour_samples() + (colours_.alpha_sample >= 0 ? 1 : 0) &&
        !storage_.rendered) {
      page_.unread = "its further channels";
    }
    info_.metadata.origin.colour_space = model >= Model::Lab         ? ColourSpace::Lab
                                         : model == Model::Cmyk      ? ColourSpace::Cmyk
                                         : info_.layout.channels < 3 ? ColourSpace::Gray
                                                                     : ColourSpace::Rgb;
  }

  void read_palette() {
    if (colours_.alpha_sample >= 0) unsupported("both a palette and alpha");
    std::array<const std::uint16_t*, 3> maps{};
    if (TIFFGetField(tiff_.get(), TIFFTAG_COLORMAP, &maps[0], &maps[1], &maps[2]) != 1) {
      input_->refuse("cannot decode this TIFF: its palette is missing");
    }
    hold(std::int64_t{sizeof(Palette::Colour)} << storage_.bits);
    std::vector<Palette::Colour> colours(std::size_t{1} << storage_.bits, {0, 0, 0, 255});
    // Some old writers put 8-bit values into the 16-bit entries.
    const bool narrow = std::ranges::all_of(maps, [&](const std::uint16_t* map) {
      return *std::max_element(map, map + colours.size()) < 256;
    });
    for (std::size_t i = 0; i < colours.size(); ++i) {
      for (int c = 0; c < 3; ++c) colours[i][c] = narrow ? maps[c][i] : (maps[c][i] + 128) / 257;
    }
    if (storage_.bits <= 8) info_.metadata.origin.palette = colours;
    colours_.palette = {std::move(colours), storage_.bits, !info_.metadata.icc.empty()};
    info_.layout.channels = colours_.palette.channels();
    info_.layout.type = SampleType::U8;
    info_.depth = colours_.palette.depth();
    info_.metadata.palette_class = true;
  }

  void read_metadata() {
    Metadata& metadata = info_.metadata;
    metadata.origin = {.format = FileFormat::Tiff, .compression = compression_of_tiff(scheme_)};
    // A reader for each page, since pages may share a profile, and a reader's work is bounded.
    IfdReader reader(input_->file);
    const Ifd directory = reader.read(TIFFCurrentDirOffset(tiff_.get()));
    read_tiff_metadata(*input_, reader, directory, page_);
    names_extra_samples_ = directory.find(TIFFTAG_EXTRASAMPLES) != nullptr;
    metadata.orientation = short_field(TIFFTAG_ORIENTATION, 0);

    // libtiff hands the fractions over as floats: 299.9 would come out as 299.899994.
    const auto resolution = [&](ttag_t tag) {
      return std::round(tiff_.field(tag, 0.0F) * 1e4) / 1e4;
    };
    set_resolution(metadata, {resolution(TIFFTAG_XRESOLUTION), resolution(TIFFTAG_YRESOLUTION),
                              unit_of_code(short_field(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH))});
  }

  const SharedReadContext& input_;
  const TiffHandle& tiff_;
  std::int64_t& held_bytes_;
  const int scheme_;
  Page page_;
  PictureInfo& info_ = page_.info;
  bool names_extra_samples_ = false;
  TiffStorage storage_;
  TiffColours colours_;
};

}  // namespace

std::vector<Page> scan_tiff(const SharedReadContext& input) {
  if (is_camera_raw(input->file))
    fail_unsupported(ErrorCode::Format, "{}: pixwind does not read camera raw files",
                     input->file.name());
  std::vector<Page> pages;
  std::int64_t held_bytes = 0;
  TiffHandle tiff(*input, 0);
  for (;;) {
    input->check_pages(pages.size() + 1);
    const bool wanted = std::ssize(pages) >= input->first_wanted;
    try {
      pages.push_back(wanted ? TiffPageScanner(input, tiff, held_bytes).scan() : Page{});
    } catch (const Error& error) {
      if (pages.empty() && TIFFLastDirectory(tiff.get()) != 0) throw;
      input->blame_page(pages.size(), error);
    }

    if (std::ssize(pages) > input->last_wanted || TIFFLastDirectory(tiff.get()) != 0) break;
    if (TIFFReadDirectory(tiff.get()) != 1) {
      tiff.check(true);
      input->warn(
          fmt::format("the pages after page {} are damaged, and were left out", pages.size() - 1));
      pages.front().unread = "its damaged pages";
      break;
    }
  }
  // The file is judged by its first page.
  for (const Page& page : pages) {
    if (!page.unread.empty()) pages.front().unread = page.unread;
  }
  return pages;
}

}  // namespace pixwind::codecs
