#include "codecs/animation/writing.h"
#include "codecs/common/whole_picture.h"
#include "codecs/ico/format.h"

namespace pixwind::codecs {
namespace {

// From this side on, an entry's byte for it is 0, and Windows expects a PNG.
constexpr int kLargeIconSide = 256;

Bytes icon_bitmap(const ImageView& picture) {
  const auto [width, height, channels, type] = picture.layout;
  Bytes bytes;
  for (const int number : {kIconBitmapHeaderBytes, width, 2 * height})
    append_integer(bytes, 4, Endian::Little, number);
  append_integer(bytes, 2, Endian::Little, 1);  // planes
  append_integer(bytes, 2, Endian::Little, 32);
  bytes.resize(kIconBitmapHeaderBytes);
  Bytes mask(icon_row_bytes(width, 1) * height);
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* pixel = as_u8(picture.row(height - 1 - y));
    for (int x = 0; x < width; ++x, pixel += 4) {
      append(bytes, std::array{pixel[2], pixel[1], pixel[0], pixel[3]});
      if (pixel[3] == 0) mask[y * icon_row_bytes(width, 1) + x / 8] |= 0x80 >> x % 8;
    }
  }
  append(bytes, mask);
  return bytes;
}

/// An icon that is being written. The directory comes first, so the pictures wait for the last.
class IconWriter final : public FileState {
 public:
  explicit IconWriter(const WriteContext& first) {
    if (first.pages > 65535) first.refuse("an icon holds at most 65535 pictures");
    for (const int number : {0, 1, first.pages})
      append_integer(directory_, 2, Endian::Little, number);
  }

  void add(const WriteContext& to, const ImageView& picture) {
    const Layout& layout = picture.layout;
    const bool is_large = std::max(layout.width, layout.height) >= kLargeIconSide;
    const Bytes coded =
        is_large ? embedded_file("png32", picture, {}, to.settings) : icon_bitmap(picture);
    for (const int side : {layout.width, layout.height})
      directory_.push_back(side < kLargeIconSide ? side : 0);
    for (const int number : {0, 1, 32})
      append_integer(directory_, 2, Endian::Little, number);  // colours, planes and bits
    append_integer(directory_, 4, Endian::Little, coded.size());
    append_integer(directory_, 4, Endian::Little,
                   kIconHeaderBytes + to.pages * kIconEntryBytes + pictures_.size());
    append(pictures_, coded);
    to.settings.limits.check_memory(std::ssize(pictures_), to.file.name());
    if (pictures_.size() >> 31 != 0) to.refuse("an icon holds at most 2 GiB");
    if (to.page < to.pages - 1) return;
    to.file.write(directory_);
    to.file.write(pictures_);
  }

 private:
  Bytes directory_;
  Bytes pictures_;
};

}  // namespace

std::unique_ptr<RowSink> write_ico(const WriteContext& to) {
  IconWriter& writer = state_of<IconWriter>(to);
  return hold_picture(to, 2, [&](const MutableImageView& picture) { writer.add(to, picture); });
}

}  // namespace pixwind::codecs
