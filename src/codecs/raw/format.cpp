#include "codecs/raw/format.h"

#include "base/fail.h"

namespace pixwind::codecs {
namespace {

// As in the usual build of ImageMagick.
constexpr int kDefaultRawDepth = 16;

class RawDecoder final : public Decoder {
 public:
  RawDecoder(const ReadContext& input, const RawCoding& coding, std::int64_t position)
      : reader_(input.file), coding_(coding) {
    reader_.seek(position);
  }

  void read(int /*y*/, const MutableImageView& rows) override {
    stored_.resize(coding_.row_bytes(rows.layout.width));
    for (int y = 0; y < rows.layout.height; ++y) {
      reader_.read(stored_.data(), stored_.size());
      coding_.unpack(stored_, rows.layout.width, rows.row(y));
    }
  }

 private:
  io::Reader reader_;
  const RawCoding coding_;
  Bytes stored_;
};

class RawEncoder final : public RowSink {
 public:
  explicit RawEncoder(const WriteContext& to)
      : file_(to.file), coding_(to.format, to.picture.depth, to.settings) {}

  void write(const ImageView& rows) override {
    for (int y = 0; y < rows.layout.height; ++y) {
      coding_.pack(rows.row(y), rows.layout.width, stored_);
      file_.write(stored_);
    }
  }

  void finish() override {}

 private:
  io::OutputFile& file_;
  const RawCoding coding_;
  Bytes stored_;
};

/// The file holds as many pictures as it has room for.
template <FileFormat kId>
std::vector<Page> scan_raw(const SharedReadContext& input) {
  const FileSettings& settings = input->settings;
  const auto [width, height] = settings.size.value_or(std::array{0, 0});
  if (width == 0 || height == 0)
    fail_usage("{}: raw samples need -size WxH before them", input->file.name());
  input->check_size(width, height);
  const RawCoding coding(kId, settings.depth.value_or(kDefaultRawDepth), settings);
  const auto start =
      static_cast<std::int64_t>(settings.defines.number("raw:offset", 0, 1e15).value_or(0));
  const std::int64_t each = coding.row_bytes(width) * height;
  const std::int64_t bytes = input->file.size() - start;
  if (bytes < each || bytes % each != 0) {
    const std::string fault =
        fmt::format("has {} bytes, where a picture of {}x{} at -depth {} takes {}", bytes, width,
                    height, coding.bits, each);
    bytes < each ? input->refuse(fault) : input->warn(fault + "; the rest was left out");
  }
  const std::int64_t count = std::min(bytes / each - 1, std::int64_t{input->last_wanted}) + 1;
  input->check_pages(count);
  PictureInfo info{coding.layout(width, height), coding.bits};
  info.metadata.origin = {kId, coding.channels == 1 ? ColourSpace::Gray : ColourSpace::Rgb};
  std::vector<Page> pages;
  for (std::int64_t index = 0; index < count; ++index) {
    pages.push_back({info, [=, position = start + index * each](const PictureInfo&) {
                       return std::make_unique<RawDecoder>(*input, coding, position);
                     }});
  }
  return pages;
}

template <FileFormat kId>
constexpr Format raw_format(std::string_view name, std::string_view word,
                            std::string_view samples) {
  return {
      .id = kId,
      .name = name,
      .words = word,
      .reads = samples,
      .writes = "The same",
      .defines = "quantum:format raw:offset",
      .holds = {.pages = true,
                .alpha = kId == FileFormat::Rgba || kId == FileFormat::Bgra,
                .deepest = kId == FileFormat::Mono ? 1 : 32},
      .chosen_by_name = true,
      .scan = scan_raw<kId>,
      .layout =
          [](const PictureInfo& picture, std::string_view, const FileSettings& settings) {
            return RawCoding(kId, picture.depth, settings)
                .layout(picture.layout.width, picture.layout.height);
          },
      .write = [](const WriteContext& to) -> std::unique_ptr<RowSink> {
        return std::make_unique<RawEncoder>(to);
      },
  };
}

}  // namespace

constinit const Format kGrayFormat =
    raw_format<FileFormat::Gray>("GRAY", "gray", "Raw gray samples");
constinit const Format kRgbFormat =
    raw_format<FileFormat::Rgb>("RGB", "rgb", "Raw red, green and blue");
constinit const Format kRgbaFormat =
    raw_format<FileFormat::Rgba>("RGBA", "rgba", "Raw red, green, blue and alpha");
constinit const Format kBgrFormat =
    raw_format<FileFormat::Bgr>("BGR", "bgr", "Raw blue, green and red");
constinit const Format kBgraFormat =
    raw_format<FileFormat::Bgra>("BGRA", "bgra", "Raw blue, green, red and alpha");
constinit const Format kMonoFormat =
    raw_format<FileFormat::Mono>("MONO", "mono", "Raw bits, the lowest first; 1 is black");

}  // namespace pixwind::codecs
