#include <fmt/core.h>
#include <gif_lib.h>

#include <algorithm>
#include <exception>

#include "codecs/common/animation.h"
#include "codecs/common/owner.h"
#include "codecs/common/packing.h"
#include "codecs/gif/format.h"
#include "pixwind/error.h"

namespace pixwind::codecs {
namespace {

struct GifRectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const GifRectangle&) const = default;
};

void close_gif(GifFileType* gif) {
  DGifCloseFile(gif, nullptr);
}

/// Steps through the frames of a file.
class GifFile {
 public:
  explicit GifFile(const ReadContext& input) : input_(input), reader_(input.file) {
    int error = 0;
    gif_.reset(DGifOpen(this, read_bytes, &error));
    if (!gif_) refuse(error);
  }

  const GifFileType* operator->() const { return gif_.get(); }
  bool ended() const { return reader_.remaining() == 0; }

  /// Moves to the pixels of the next frame, if there is one. Its extensions go into `control`, and
  /// into `metadata` unless that is null.
  bool next_frame(Metadata* metadata) {
    control = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
    for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != IMAGE_DESC_RECORD_TYPE;) {
      while (reader_.peek() == 0) reader_.get();  // some writers leave a spare terminator
      if (ended()) return false;
      check(DGifGetRecordType(gif_.get(), &type));
      if (type == TERMINATE_RECORD_TYPE) return false;
      if (type == EXTENSION_RECORD_TYPE) read_extension(metadata);
    }
    check(DGifGetImageHeader(gif_.get()));
    const GifImageDesc& image = gif_->Image;
    frame = {image.Left, image.Top, image.Width, image.Height};
    input_.check_size(frame.width, frame.height);
    return true;
  }

  void skip_pixels() {
    for (int size = 0; (size = reader_.get()) > 0;) reader_.skip(size);
  }

  void read_line(std::uint8_t* indices) { check(DGifGetLine(gif_.get(), indices, frame.width)); }

  GraphicsControlBlock control{};
  GifRectangle frame;

 private:
  static int read_bytes(GifFileType* gif, GifByteType* to, int size) noexcept {
    auto& self = *static_cast<GifFile*>(gif->UserData);
    try {
      return static_cast<int>(self.reader_.read_some(to, size));
    } catch (...) {
      self.thrown_ = std::current_exception();
      return 0;
    }
  }

  [[noreturn]] void refuse(int error) const {
    if (thrown_) std::rethrow_exception(thrown_);
    const char* cause = ended() ? "it ends too soon" : GifErrorString(error);
    input_.refuse(
        fmt::format("cannot decode this GIF: {}", cause != nullptr ? cause : "it is damaged"));
  }

  void check(int status) const {
    if (status != GIF_OK) refuse(gif_->Error);
  }

  void read_extension(Metadata* metadata) {
    constexpr std::string_view kProfileLabel = "ICCRGBG1012";
    int code = 0;
    GifByteType* block = nullptr;  // a length, and then that many bytes
    check(DGifGetExtension(gif_.get(), &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
      DGifExtensionToGCB(block[0], block + 1, &control);
    Bytes contents;
    while (block != nullptr) {
      if (metadata != nullptr) append(contents, {block + 1, block[0]});
      input_.check_metadata(std::ssize(contents));
      check(DGifGetExtensionNext(gif_.get(), &block));
    }
    if (metadata == nullptr) return;
    if (code == COMMENT_EXT_FUNC_CODE) metadata->comment = text_of(contents);
    if (code == APPLICATION_EXT_FUNC_CODE && text_of(contents).starts_with(kProfileLabel)) {
      metadata->icc.assign(contents.begin() + kProfileLabel.size(), contents.end());
    }
  }

  const ReadContext& input_;
  io::Reader reader_;
  std::exception_ptr thrown_;
  Owner<GifFileType, close_gif> gif_;
};

class GifPlayer final : public Player {
 public:
  GifPlayer(const ReadContext& input, const GifRectangle& canvas)
      : input_(input),
        file_(input),
        canvas_(canvas),
        pixels_(std::size_t{1} * canvas.width * canvas.height) {}

  const std::uint8_t* next_frame() override {
    if (file_.control.DisposalMode == DISPOSE_PREVIOUS) pixels_.swap(previous_);
    if (file_.control.DisposalMode == DISPOSE_BACKGROUND) {  // transparent, as in every browser
      for (int y = 0; y < file_.frame.height; ++y)
        std::ranges::fill(under_frame(y), Palette::Colour{});
    }
    input_.check_unchanged(file_.next_frame(nullptr));
    if (file_.control.DisposalMode == DISPOSE_PREVIOUS) previous_ = pixels_;
    paint();
    return reinterpret_cast<const std::uint8_t*>(pixels_.data());
  }

 private:
  /// The part of the canvas that row `y` of the frame covers.
  std::span<Palette::Colour> under_frame(int y) {
    const std::int64_t left = file_.frame.x - canvas_.x;
    const std::int64_t top = file_.frame.y - canvas_.y + y;
    if (left < 0 || left >= canvas_.width || top < 0 || top >= canvas_.height) return {};
    return std::span(pixels_).subspan(
        top * canvas_.width + left,
        std::min<std::int64_t>(file_.frame.width, canvas_.width - left));
  }

  void paint() {
    const ColorMapObject* map =
        file_->Image.ColorMap != nullptr ? file_->Image.ColorMap : file_->SColorMap;
    if (map == nullptr) input_.refuse("cannot decode this GIF: a frame has no palette");
    std::array<Palette::Colour, 256> colours;
    for (int i = 0; i < 256; ++i) {
      const GifColorType colour = i < map->ColorCount ? map->Colors[i] : GifColorType{};
      colours[i] = {colour.Red, colour.Green, colour.Blue, 255};
      if (i == file_.control.TransparentColor) colours[i][3] = 0;
    }
    Bytes indices(file_.frame.width);
    const auto paint_rows = [&](int first, int step) {
      for (int y = first; y < file_.frame.height; y += step) {
        file_.read_line(indices.data());
        const std::uint8_t* index = indices.data();
        for (Palette::Colour& pixel : under_frame(y)) {
          const Palette::Colour colour = colours[*index++];
          if (colour[3] != 0 || pixel[3] == 0) pixel = colour;
        }
      }
    };
    if (!file_->Image.Interlace) return paint_rows(0, 1);
    paint_rows(0, 8);
    for (int step = 8; step > 1; step /= 2) paint_rows(step / 2, step);
  }

  const ReadContext& input_;
  GifFile file_;
  const GifRectangle canvas_;
  std::vector<Palette::Colour> pixels_;
  std::vector<Palette::Colour> previous_;
};

/// Junk in the place of the trailer is common, and spoils none of the frames before it.
bool has_another_frame(const ReadContext& input, GifFile& file) {
  try {
    return file.next_frame(nullptr);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Format) throw;
  }
  input.warn("what follows its last whole frame is damaged, and was left out");
  return false;
}

}  // namespace

std::vector<Page> scan_gif(const SharedReadContext& input) {
  GifFile file(*input);
  PictureInfo first;
  first.metadata.palette_class = true;
  first.metadata.origin = {FileFormat::Gif, ColourSpace::Rgb, Compression::Lzw};
  if (!file.next_frame(&first.metadata)) return {};
  const GifRectangle first_frame = file.frame;
  GifRectangle canvas{0, 0, std::max(file->SWidth, first_frame.x + first_frame.width),
                      std::max(file->SHeight, first_frame.y + first_frame.height)};

  // A frame has alpha if some of the canvas may still be bare, or has been cleared since.
  const bool first_has_holes = file.control.TransparentColor != NO_TRANSPARENT_COLOR;
  bool bare = first_has_holes || first_frame != canvas;
  std::vector<bool> has_alpha;
  bool more = true;
  while (more && std::ssize(has_alpha) <= input->last_wanted) {
    input->check_pages(has_alpha.size() + 1);
    has_alpha.push_back(bare);
    const int disposal = file.control.DisposalMode;
    bare = bare || disposal == DISPOSE_BACKGROUND ||
           (disposal == DISPOSE_PREVIOUS && has_alpha.size() == 1);
    file.skip_pixels();
    more = has_another_frame(*input, file);
  }
  if (!more && has_alpha.size() == 1) {  // a still picture is its own canvas, as in ImageMagick
    canvas = first_frame;
    has_alpha[0] = first_has_holes;
  }
  input->check_size(canvas.width, canvas.height);
  input->check_memory(metadata_size(first.metadata) * std::ssize(has_alpha));

  std::vector<PictureInfo> frames(has_alpha.size(), first);
  const std::vector<HeaderFacts> facts = kGifFormat.describe(input->file);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (i < facts.size()) frames[i].metadata.origin.background = facts[i].background;
    frames[i].layout = {canvas.width, canvas.height, has_alpha[i] ? 4 : 3, SampleType::U8};
  }
  return animation_pages(input, std::move(frames),
                         [input, canvas] { return std::make_unique<GifPlayer>(*input, canvas); });
}

}  // namespace pixwind::codecs
